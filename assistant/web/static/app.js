// The shell: joins the table, and draws the heading, the tabs and whichever page is chosen.

import { stayAwake } from "./awake.js";
import { byId, patch } from "./dom.js";
import { composer, drafts, isWriting } from "./fields.js";
import { follow, link, post } from "./link.js";
import { button, drawDialog, h, hint, icon, lead, once, pressing, redraw, row, send, tile } from "./parts.js";
import { setUp } from "./setup.js";
import { tableTab } from "./table.js";

const ICONS = {
  Play: "M9 18V5l11-2v13M9 18a3 3 0 1 1-6 0 3 3 0 0 1 6 0Zm11-2a3 3 0 1 1-6 0 3 3 0 0 1 6 0Z",
  Story: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1Zm0 0v14",
  Table: "M17 12a5 5 0 1 1-10 0 5 5 0 0 1 10 0ZM9 2.5h6M9 21.5h6M2.5 9v6M21.5 9v6",
  "Set-up": "M4 6h16M4 12h16M4 18h16M9 3.5v5M15 9.5v5M8 15.5v5",
};

const pages = new Map();
let [tab, watching, gameId, called] = ["Play", false, null, null];

/** A game's script and style, or null while they load. */
function pageOf({ page, state }) {
  const folder = `/pages/${state.game}/`;
  if (!pages.has(state.game)) {
    pages.set(state.game, null);
    const styled =
      page &&
      new Promise((onload) =>
        document.head.append(
          Object.assign(document.createElement("link"), {
            rel: "stylesheet",
            href: `${folder}page.css`,
            onload,
            onerror: onload,
          }),
        ),
      );
    // A browser never tries a failed import again, short of a reload.
    Promise.all([import(page ? `${folder}page.js` : "./plain.js"), styled]).then(
      ([module]) => (pages.set(state.game, module), redraw()),
      () => setTimeout(() => location.reload(), 5000),
    );
  }
  return pages.get(state.game);
}

function joining() {
  return [
    lead("What is this table's code?"),
    h(
      "section",
      { class: "paper code" },
      composer(
        "code",
        "Table code",
        "Join",
        async (code) => (await post("join", { code })) && (follow(), true),
        "Six letters",
      ),
    ),
    hint("It is on the table's screen. Or ask: “Maestro, what's the table code?”"),
  ];
}

function seats(table) {
  const take = ({ name, taken }) =>
    tile(
      name,
      taken && "On another phone",
      once(() => post("seat", { name })),
    );
  return [
    lead("Who are you?"),
    h("div", { class: "tiles" }, table.seats.map(take)),
    row(button("No seat: this is for the whole table", () => ((watching = true), redraw()), { class: "quiet" })),
  ];
}

function play(table, page) {
  if (table.seat) return page.play(table);
  if (!watching) return seats(table);
  return [button("Take a seat", () => ((watching = false), redraw()), { class: "quiet" }), page.play(table)];
}

function choose(name) {
  tab = name;
  scrollTo(0, 0);
}

/** When the game wants this player's eyes, the page turns to it, unless they are busy typing. */
function heed(table, page) {
  const call = page?.urgent?.(table) || null;
  const busy = isWriting() || document.activeElement.matches("input") || byId("dialog").open;
  if (call && call !== called && !busy && tab !== "Set-up") choose("Play");
  if (call && call !== called && table.seat && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(60);
  called = call;
}

const asking = ({ text, words, answers }) => [
  h("p", { class: "words" }, text),
  words && composer("dictation", "Your answer", "Send", (said) => send(words, { text: said })),
  row(answers.map((answer) => pressing(answer))),
];

function drawTable(table) {
  const playing = table.seats.length > 0;
  const page = playing && pageOf(table);
  if (table.state.id !== gameId) {
    if (gameId) drafts.clear();
    gameId = table.state.id;
    choose("Play");
  }
  heed(table, page);
  const views = { Play: () => play(table, page), Story: page?.story, Table: tableTab, "Set-up": setUp };
  const shown = playing ? tab : "Set-up";
  const item = (name) =>
    button(
      [icon(ICONS[name]), h("span", {}, name === "Play" ? (table.seat ?? name) : name)],
      () => (choose(name), redraw()),
      {
        key: name,
        "aria-current": name === shown && "page",
        class: name === "Play" && called && shown !== name && "calling",
      },
    );
  document.documentElement.dataset.game = playing ? table.state.game : "";
  document.querySelector("[name=theme-color]").content = getComputedStyle(document.documentElement).getPropertyValue(
    "--night",
  );
  byId("heading").textContent = table.board.heading;
  patch(byId("said"), table.said);
  patch(byId("page"), (page || !playing) && h("div", { key: shown }, views[shown](table)));
  patch(
    byId("tabs"),
    page &&
      Object.keys(views)
        .filter((name) => views[name])
        .map(item),
  );
  const { question } = table;
  patch(byId("question"), question && asking(question));
}

function draw() {
  const focused = document.activeElement;
  patch(byId("link"), link.state === "cut off" && "Cut off from the table. Trying again…");
  document.body.classList.toggle("cut-off", link.state === "cut off");
  if (link.state === "turned away") {
    patch(byId("page"), joining());
    patch(byId("tabs"));
  } else if (link.table) drawTable(link.table);
  drawDialog();
  // A button that has done its work is gone, and the keyboard would be thrown back to the top of the document.
  if (!focused.isConnected && !byId("dialog").open) byId("page").focus({ preventScroll: true });
  tick();
}

function tick() {
  const { table, receivedAt } = link;
  const clock = table?.state.clock;
  const left = clock && Math.ceil(Math.max(0, clock.left - (clock.running * (Date.now() - receivedAt)) / 1000));
  const colour = ["red", "amber"].find((name) => left <= table?.warnings[name]) ?? "green";
  patch(byId("clock"), clock && `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  byId("clock").className = clock?.running || !left ? colour : "paused";
}

// Drawing waits for the handler that asked for it, so it never runs inside itself.
let due = false;
function schedule() {
  if (!due) queueMicrotask(() => ((due = false), draw()));
  due = true;
}
addEventListener("redraw", schedule);
addEventListener("tab", ({ detail }) => (choose(detail), schedule()));
addEventListener("resize", schedule);
byId("said").onclick = ({ currentTarget }) => currentTarget.classList.toggle("whole");
setInterval(tick, 250);
stayAwake();
if (location.hash) {
  await post("join", { code: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname);
}
follow();
