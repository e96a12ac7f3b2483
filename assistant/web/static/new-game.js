// The path to a new game. Nothing reaches the table until its last step.

import { composer, drafts, remove } from "./fields.js";
import { pickSheet, pickSong } from "./library.js";
import { failed, link, order, post, request, toast } from "./link.js";
import { ask, button, capital, choosing, dock, h, hint, once, redraw, stepper, tile } from "./parts.js";

const blank = () => ({
  at: 0,
  game: null,
  players: [],
  readyMade: true,
  songs: new Map(),
  sheets: new Map(),
  rules: {},
  guided: false,
  way: 0,
});
let form = blank();

function set(changes) {
  form = { ...form, ...changes };
  if ("at" in changes) scrollTo(0, 0);
  redraw();
}

function games(table, options) {
  const choose = (game) =>
    set({
      at: 1,
      game,
      rules: { ...game.rules },
      way: 0,
      players: form.players.length ? form.players : Object.keys(table.state.players ?? {}),
    });
  const poster = (game) =>
    tile(
      game.title,
      game.about,
      once(() => choose(game)),
      { class: "tile poster", "data-game": game.name },
    );
  return h("div", { class: "tiles" }, options.games.map(poster));
}

function addPlayers(text) {
  const names = text
    .split(",")
    .map((name) => name.trim())
    .filter(Boolean);
  set({ players: [...new Set([...form.players, ...names])] });
  return true;
}

function players() {
  const { players, game } = form;
  const earlier = (at) =>
    set({ players: [...players.slice(0, at - 1), players[at], players[at - 1], ...players.slice(at + 1)] });
  const seat = (name, at) =>
    h(
      "li",
      { class: "line", key: name },
      h("span", { class: "words" }, name),
      at > 0 && button("↑", () => earlier(at), { class: "quiet", "aria-label": `Move up: ${name}` }),
      remove(name, () => set({ players: players.filter((other) => other !== name) })),
    );
  const kinds = (ready) => (ready ? "Ready-made" : "Our own");
  return [
    hint(`${game.seats[0]} to ${game.seats[1]} players, clockwise round the table.`),
    h("ol", { class: "seating" }, players.map(seat)),
    composer("player", "A player's name", "Add", addPlayers),
    game.ready_made && [
      h("h3", {}, "Characters"),
      choosing("Characters", [true, false], form.readyMade, (readyMade) => set({ readyMade }), kinds),
    ],
    game.ready_made &&
      hint(
        form.readyMade
          ? "Each player is dealt a character, with a sheet and a tune."
          : "Each player brings a page of music: on paper, as a file or as a photograph.",
      ),
  ];
}

/** Shared with the game in progress. `of` says what each player has, and how to change it. */
export function songsAndSheets(names, of) {
  const slot = (name, what, title, pick) =>
    button([h("small", {}, what), h("span", { class: "words" }, title)], () => pick(name), {
      class: "tile",
      "aria-label": `${name}'s ${what.toLowerCase()}: ${title}`,
    });
  const player = (name) =>
    h(
      "li",
      { key: name },
      h("h3", {}, name),
      h(
        "div",
        { class: "pair" },
        slot(name, "Song", of.song(name) ?? "Choose one", of.pickSong),
        of.sheet && slot(name, "Sheet", of.sheet(name) ?? "On paper", of.pickSheet),
      ),
    );
  return h("ul", {}, names.map(player));
}

const music = () => [
  hint("All of this is optional, and can be changed later."),
  songsAndSheets(form.players, {
    song: (name) => form.songs.get(name)?.title,
    pickSong: (name) => pickSong(name, (song) => (form.songs.set(name, song), true)),
    sheet: form.game.ready_made && ((name) => form.sheets.get(name)?.title ?? (form.readyMade ? "Ready-made" : null)),
    pickSheet: (name) => pickSheet(name, { then: (sheet) => form.sheets.set(name, sheet) }),
  }),
];

const toggle = (label, about, checked, change) =>
  h(
    "label",
    { class: "line" },
    h("span", {}, label, about && h("small", {}, about)),
    h("input", { type: "checkbox", role: "switch", checked, onchange: ({ target }) => change(target.checked) }),
  );

function houseRule({ name, label, about, choices, least, most }) {
  const value = form.rules[name];
  const change = (to) => set({ rules: { ...form.rules, [name]: to } });
  if (choices)
    return h(
      "div",
      { class: "rule" },
      h("p", {}, label, about && h("small", {}, about)),
      choosing(label, choices, value, change, (each) => capital(String(each))),
    );
  return typeof value === "boolean" ? toggle(label, about, value, change) : stepper(label, value, least, most, change);
}

const houseRules = () => [
  toggle("Teach us as we play", "Each rule is explained when it first matters.", form.guided, (guided) =>
    set({ guided }),
  ),
  form.game.choices.map(houseRule),
];
const ways = () =>
  h(
    "div",
    { class: "tiles" },
    form.game.ways.map(({ label, about }, way) =>
      tile(label, about, () => set({ way }), { "aria-pressed": way === form.way }),
    ),
  );

const startOrder = () => ({
  start: {
    game: form.game.name,
    players: form.players,
    house_rules: form.rules,
    ready_made: form.game.ready_made && form.readyMade,
    guided: form.guided,
  },
  against: link.table.stamps.game,
});

async function start() {
  const { game, players, songs, sheets, way } = form;
  if (!(await order(startOrder()))) return;
  form = blank();
  if (game.ways[way]?.order) await order(game.ways[way].order);
  for (const player of players) {
    if (songs.has(player)) await order({ song: { player, song: songs.get(player).file } });
    if (sheets.has(player) && game.ready_made) await post("sheet", { player, file: sheets.get(player).file });
  }
}

/** The names are put to the table before going on, so that a refusal comes beside its cause. */
async function advance() {
  addPlayers(drafts.get("player") ?? "");
  drafts.delete("player");
  const verdict = await request("plan", { start: { ...startOrder().start, ready_made: false } });
  toast(failed(verdict) ? verdict.said : "");
  if (!failed(verdict)) set({ at: form.at + 1 });
}

let spoken = null;

/** Takes up what has been said aloud in the lobby, for as long as nobody has touched the form. */
function followLobby({ seats, state }, options) {
  if (form.game && form !== spoken) return;
  const game = !seats.length && options.games.find(({ name }) => name === state.game);
  if (!game) form = blank();
  else form = spoken = { ...blank(), at: 1, game, rules: { ...game.rules }, players: Object.keys(state.players) };
}

export function newGame(table, options, besides) {
  followLobby(table, options);
  const steps = [
    ["What shall we play?", games],
    ["Who is playing?", players],
    [form.game?.ready_made ? "Songs and sheets" : "Songs", music],
    ["House rules", houseRules],
    form.game?.ways.length > 0 && ["One last choice", ways],
  ].filter(Boolean);
  const [title, view] = steps[form.at];
  const inPlay = table.seats.length > 0 && table.state.waiting?.for !== "nothing";
  const finish = () =>
    inPlay ? ask("Start a new game?", "The one on the table is kept.", [["Start it", start]]) : start();
  const last = form.at === steps.length - 1;
  return [
    h(
      "div",
      { class: "path", role: "img", "aria-label": `Step ${form.at + 1} of ${steps.length}` },
      steps.map((_, at) => h("i", { class: at <= form.at && "done" })),
    ),
    h("h2", { class: "lead" }, title),
    h("div", { key: title }, view(table, options)),
    form === spoken && besides,
    form.at
      ? dock(
          button("Back", () => set({ at: form.at - 1 })),
          button(last ? `Start ${form.game.title}` : "Next", once(last ? finish : advance), { class: "main" }),
        )
      : besides,
  ];
}
