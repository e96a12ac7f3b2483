// The Table tab: the standings, and everything that belongs to no one game.

import { composer, editable } from "./fields.js";
import { order, post } from "./link.js";
import { ask, button, h, hint, lead, moves, offered, offers, orderTo, pressing, row, section, send } from "./parts.js";

export function standings({ board, seat }) {
  const [head, ...rows] = board.standings;
  if (!head) return null;
  const remarks = !head.at(-1);
  const figures = (cells) => cells.slice(1, remarks ? -1 : undefined);
  const line = (cells) =>
    h(
      "tr",
      { class: cells[0] === seat && "mine" },
      h("th", { scope: "row" }, cells[0], remarks && cells.at(-1) && h("small", {}, cells.at(-1))),
      figures(cells).map((cell) => h("td", {}, cell)),
    );
  const titles = [head[0], ...figures(head)].map((cell) => h("th", { scope: "col" }, cell));
  return h(
    "table",
    { class: "standings", key: "standings" },
    h("thead", {}, h("tr", {}, titles)),
    h("tbody", {}, rows.map(line)),
  );
}

function volume(table, label, of) {
  const step = (sign, word) => {
    const offer = offers(table, "volume").find((each) => each.label === `${label} ${word}`);
    return button(sign, () => send(offer), { "aria-label": `${label} ${word}`, disabled: !offer });
  };
  return h(
    "div",
    { class: "line" },
    h("span", {}, label),
    step("−", "softer"),
    h("output", { "aria-label": `${label} volume` }, table.volume[of]),
    step("+", "louder"),
  );
}

function undo(table) {
  // The question keeps the order of the moment that it was asked, so two who undo together undo once.
  const offer = offered(table, "undo");
  return offer && button("Undo", () => ask(offer.asks, null, [["Undo it", () => send(offer)]]));
}

function seat({ seat }) {
  const leave = () =>
    ask(`Leave ${seat}'s seat?`, "Nothing is lost, and any phone can then take it.", [
      ["Leave the seat", () => post("leave", {})],
    ]);
  const name = editable("name", "Your name", seat, (name) => order(orderTo("Rename", { player: seat, name }, "game")));
  return seat && section("This phone's seat", h("div", { class: "line" }, name, button("Leave the seat", leave)));
}

export function tableTab(table) {
  const pace = (offer) => pressing(offer, { "aria-pressed": offer.order.fields.pace === table.pace });
  const { music } = table.state;
  return h(
    "div",
    { class: "columns" },
    h(
      "div",
      {},
      table.board.spotlight.map(lead),
      standings(table),
      row(undo(table), moves(table, "history")),
      section(
        "Tell Maestro",
        composer("command", "Type a command", "Send", (say) => order({ say, against: table.stamps.game })),
        hint("For instance: ", table.hints.map((each) => `“${each}”`).join(", ")),
      ),
    ),
    h(
      "div",
      {},
      section(
        "Clock",
        row(moves(table, "clock")),
        h("div", { class: "choices", role: "group", "aria-label": "Length" }, offers(table, "pace").map(pace)),
      ),
      section(
        "Sound",
        music && hint("Playing: ", [music.song, music.mood].filter(Boolean).join(", ")),
        volume(table, "Music", "music"),
        volume(table, "Voice", "voice"),
        row(moves(table, "music")),
      ),
      seat(table),
      section(
        "A late arrival",
        composer("late", "Their name", "Seat", (player) => order(orderTo("Join", { player }, "game"))),
      ),
    ),
  );
}
