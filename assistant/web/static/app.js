// Joins the table, follows it, and shows the page that is asked for.

import { asking, button, h, order, post, row, saying, toast } from "./parts.js";
import { setUp } from "./setup.js";

const pages = {};
const element = (id) => document.getElementById(id);
let table, receivedAt, drawn;
let tab = "Play";

function seats() {
  const take = ({ name, taken }) =>
    button(taken ? `${name} (on another phone)` : name, () => post("api/seat", { name }), { class: "wide" });
  return [h("h2", {}, "Tap your seat"), table.seats.map(take), h("p", { class: "dim" }, "A tablet for everyone needs no seat: choose Table.")];
}

function standings() {
  const [head = [], ...rows] = table.board.standings;
  return [
    [...table.board.details, ...table.board.spotlight].map((detail) => h("p", { class: "detail" }, detail)),
    h("table", {}, h("tr", {}, head.map((cell) => h("th", {}, cell))), rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))))),
    h("h2", {}, "You can say"),
    h("p", { class: "dim" }, table.hints.join(" · ")),
    asking("Type a command", "Send", (say) => order({ say })),
    row(saying("undo"), saying("why"), saying("repeat")),
  ];
}

function draw(always) {
  const playing = table.seats.length > 0;
  const shown = playing ? tab : "Set-up";
  // Redrawing would empty a field that is being typed in, so a page is drawn only when its own facts change.
  const { clock, ...state } = table.state;
  const facts = JSON.stringify([shown, table.asking, table.seats, shown === "Set-up" ? [state.sheets, table.volume] : [state, table.mine]]);
  if (!always && (facts === drawn || document.activeElement.matches("input:not([type]), select"))) return;
  drawn = facts;
  const play = () => (table.seat ? pages[table.state.game].play(table) : seats());
  const question = table.asking && row(saying("yes", "Yes", { class: "main" }), saying("no"));
  element("page").replaceChildren(h("div", {}, question, { Play: play, Table: standings, "Set-up": () => setUp(table) }[shown]()));
  const choose = (name) => button(name === "Play" ? (table.seat ?? "Seat") : name, () => ((tab = name), draw(true)), { "aria-current": name === shown && "page" });
  element("tabs").replaceChildren(...(playing ? ["Play", "Table", "Set-up"].map(choose) : []));
}

function tick() {
  const clock = table?.state.clock;
  const left = clock && Math.ceil(Math.max(0, clock.left - clock.running * (performance.now() - receivedAt) / 1000));
  element("clock").textContent = clock ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "";
  const colour = ["red", "amber"].find((name) => left <= table?.warnings[name]) ?? "green";
  element("clock").className = `${colour} ${clock?.running || !left ? "" : "paused"}`;
}

function follow() {
  const events = new EventSource("api/events");
  let lost = false;
  events.onmessage = async (message) => {
    [table, receivedAt] = [JSON.parse(message.data), performance.now()];
    const { game } = table.state;
    if (game && !pages[game]) {
      document.head.append(h("link", { rel: "stylesheet", href: `pages/${game}/page.css` }));
      pages[game] = await import(`./pages/${game}/page.js`);
    }
    if (lost) toast("");
    lost = false;
    element("heading").textContent = table.board.heading;
    if (element("said").textContent !== table.said) element("said").textContent = table.said;
    tick();
    draw(false);
  };
  events.onerror = () => {
    lost = events.readyState !== EventSource.CLOSED;
    if (lost) return toast("Looking for the table…");
    element("page").replaceChildren(
      h("p", {}, "The code is on the table's screen. Or ask: “Maestro, what's the table code?”"),
      asking("Table code", "Join", async (code) => (await post("api/join", { code })) && follow()),
    );
  };
}

addEventListener("redraw", () => draw(true));
setInterval(tick, 250);
if (location.hash) {
  await post("api/join", { code: location.hash.slice(1) });
  history.replaceState(null, "", location.pathname);
}
follow();
