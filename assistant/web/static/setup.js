// The Set-up tab: a short list of things to do, each on a page of its own.

import { checkup } from "./checkup.js";
import { pickSheet, pickSong } from "./library.js";
import { link, order, remote } from "./link.js";
import { newGame, songsAndSheets } from "./new-game.js";
import { ask, button, h, hint, listed, redraw, row, section, tile } from "./parts.js";

const GAMES_AT_ONCE = 6;
const [fetchOptions, fetchStored] = [remote(), remote()];
let [open, openFor, shownGames] = [null, null, GAMES_AT_ONCE];

function go(name) {
  open = name;
  scrollTo(0, 0);
  redraw();
}

function music(table, options) {
  const players = table.seats.map(({ name }) => name);
  return songsAndSheets(players, {
    song: (name) => options.songs[name],
    pickSong: (name) => pickSong(name, ({ file }) => order({ song: { player: name, song: file } })),
    sheet: table.state.sheets && ((name) => table.state.sheets[name]),
    pickSheet: (name) => pickSheet(name, { give: true }),
  });
}

const printing = (table, options) => [
  h(
    "div",
    { class: "tiles" },
    options.printouts.map(({ title, game, path }) =>
      h("a", { class: "tile", href: path, target: "_blank" }, h("strong", {}, title), h("small", {}, game)),
    ),
  ),
  hint("Each opens as a page, to print or share from the browser."),
];

function storedGame({ id, game, title, began, players, story, progress, opens }) {
  const when = new Date(began).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const who = listed(players);
  const reopen = () =>
    ask(
      "Open this game?",
      `${title} with ${who}, from ${when}.${link.table.seats.length ? " The game on the table is kept." : ""}`,
      [["Open it", () => order({ open: { number: id } })]],
    );
  return h(
    "li",
    { class: "stored", key: id, "data-game": game },
    h("small", {}, `${title} · ${when}`),
    h("h3", {}, who),
    story && h("p", { class: "words" }, story),
    hint(id === link.table.state.id ? `On the table now: ${progress}` : progress),
    opens &&
      row(
        h(
          "a",
          { class: "button", href: `/games/${id}`, target: "_blank", "aria-label": `Case file of game ${id}` },
          "Case file",
        ),
        id !== link.table.state.id && button("Open", reopen, { "aria-label": `Open game ${id}` }),
      ),
  );
}

function stored(table) {
  const found = fetchStored(`games/${shownGames}`, table.stamps.step);
  if (!found?.games) return hint(found?.said ?? "Looking through the files…");
  return [
    h("ul", { class: "tiles" }, found.games.map(storedGame)),
    found.more && row(button("Older games", () => ((shownGames += GAMES_AT_ONCE), redraw()))),
  ];
}

export function setUp(table) {
  const options = fetchOptions("options?files=0", table.stamps.moment);
  if (!options?.games) return null;
  if (openFor !== table.stamps.game) [open, openFor] = [null, table.stamps.game];
  const playing = table.seats.length > 0;
  const topics = [
    playing && [table.state.sheets ? "Songs and sheets" : "Songs", "What each player brings", music],
    ["Print", "Sheets, and what to say", printing],
    options.checkup && ["Sound check", "Microphone, loudspeaker and health", checkup],
    options.earlier.length > 0 && ["Earlier games", "Read a case file, or play on", stored],
    playing && ["New game", "This one is kept", newGame],
  ].filter(Boolean);
  const [title, , view] = topics.find(([name]) => name === open) ?? [];
  if (view) return [button("‹ Set-up", () => go(null), { class: "quiet" }), section(title, view(table, options))];
  const list = h(
    "div",
    { class: "tiles", key: "topics" },
    topics.map(([name, about]) => tile(name, about, () => go(name))),
  );
  return playing ? list : newGame(table, options, section("Also", list));
}
