// A phone at MacGuffin. Each wait has one thing to do, under the thumb; the sheet and the character lie below it.

import { composer, drafts, field } from "/fields.js";
import { order } from "/link.js";
import {
  button,
  capital,
  composed,
  dock,
  folded,
  h,
  hint,
  lead,
  listed,
  mainMoves,
  moves,
  offers,
  orderTo,
  paper,
  redraw,
  row,
} from "/parts.js";
import { follow } from "./choice.js";
import { invitation, isMending, mending } from "./mending.js";
import { reveal } from "./reveal.js";
import { lockIn, ownStaff, runningTotal, sheet } from "./sheet.js";
import { answer, character } from "./story.js";

export { story } from "./story.js";

const BARE_NOTES = { tiebreak: "A tie. One bare note, in secret.", bid: "Bid one bare note to direct the Showdown." };

let nextStaff = null;

const scene = ({ board }) => [lead(board.details[0]), board.details.slice(1).map((line) => hint(line))];
const who = (table) => h("div", { class: "tiles" }, moves(table, "who"));
const called = ({ state }) => state.waiting.from;

/** Changes whenever this player should look at the page. */
export function urgent({ seat, state, mine }) {
  if (mine?.choosing && !mine.lock) return `choose ${state.scene} ${mine.round}`;
  if (state.waiting.from.includes(seat) && !mine.lock) return `${state.waiting.for} ${state.scene}`;
  return Object.values(state.reveal?.plays ?? {}).some(({ note }) => note) && `reveal ${state.reveal.scene}`;
}

function firstCity({ state }) {
  const wanted = state.scene === "1.1" && !state.city && ["director", "start"].includes(state.waiting.for);
  if (!wanted && !drafts.has("first city")) return null;
  const name = (city) => order(orderTo("StartIn", { city }, "game"));
  return h(
    "div",
    { key: "first city" },
    composer("first city", "The first city", "Set", name, "Which city do we start in?"),
  );
}

function destination(table) {
  const { state, mine } = table;
  const staffs = offers(table, "staff").map(({ order }) => order.fields.staff.number);
  const staff = staffs.length === 1 ? staffs[0] : staffs.find((number) => number === nextStaff);
  const choose = (number) =>
    button(
      [h("strong", {}, `Staff ${number}`), mine?.staffs && ownStaff(table, number, { whole: true })],
      () => ((nextStaff = number), redraw()),
      { class: "tile paper next-staff", key: number, "aria-pressed": number === staff },
    );
  const city = drafts.get("city")?.trim();
  const arrive = () => (drafts.delete("city"), (nextStaff = null));
  return {
    top: [
      lead(`${listed(called(table)) || state.result?.winner}: where next?`),
      field("city", "The next city", "Lisbon, Cairo, Shanghai…"),
      staffs.length > 1 && [
        hint("Everyone plays the staff that is chosen."),
        h("div", { class: "tiles" }, staffs.map(choose)),
      ],
    ],
    dock: composed(
      city ? `Go to ${city}` : "Go",
      orderTo("Travel", { city: city || null, staff: staff && { number: staff } }),
      Boolean(staff),
      arrive,
    ),
    noSheet: true,
  };
}

function waitingFor(table) {
  const { state } = table;
  const out =
    state.waiting.for === "circling" ? state.cast.filter((name) => !state.locked.includes(name)) : called(table);
  return out.length > 0 && h("p", { class: "dim", role: "status" }, `Waiting for ${listed(out)}.`);
}

function choosing(table) {
  const { state, mine } = table;
  const bare = BARE_NOTES[state.waiting.for];
  if (mine?.lock) {
    const sealed = h(
      "div",
      { class: "paper sealed" },
      h("p", { class: "stamp" }, "Locked in"),
      folded("Peek", h("p", { class: "words" }, capital(mine.locked))),
    );
    return { top: [sealed, waitingFor(table)], dock: [moves(table, "lock"), moves(table, "call")], noSheet: true };
  }
  if (mine?.choosing) return { top: bare && lead(bare), dock: [runningTotal(table), lockIn(table)], first: true };
  return {
    top: [
      lead(bare ?? (state.waiting.for === "circling" ? "The cast are circling." : "Sheets up.")),
      waitingFor(table),
    ],
    dock: moves(table, "call"),
  };
}

function answering(table, question, about) {
  const own = called(table).includes(table.seat);
  const others = offers(table, "for").length > 0 && row(moves(table, "for"));
  return {
    top: [lead(question), hint(about), own ? others && folded("Answer for another", others) : others],
    dock: mainMoves(table),
    first: own,
  };
}

function ending({ state, board }) {
  const [first, ...rest] = board.spotlight;
  return {
    top: h(
      "div",
      { class: "paper sealed" },
      h("p", { class: "stamp" }, "Case closed"),
      lead(first),
      rest.map((line) => h("p", { class: "words" }, line)),
    ),
    dock: h("a", { class: "button main", href: `/games/${state.id}`, target: "_blank" }, "Open the case file"),
    first: true,
  };
}

/** `top` goes under the last reveal, or with `first` above it. `noSheet` hides the sheet; `aside` adds rare moves. */
const STAGES = {
  director: (table) => ({
    top: [lead("Whose first staff has the lowest top note?"), hint("They direct the first scene."), who(table)],
    aside: true,
  }),
  destination,
  start: (table) => ({
    top: [table.state.result && h("h2", {}, "Next"), scene(table)],
    dock: mainMoves(table),
    aside: true,
  }),
  narration: (table) => ({
    top: scene(table),
    dock: [table.mine?.claims.length > 0 && runningTotal(table), mainMoves(table)],
  }),
  circling: choosing,
  declaration: choosing,
  tiebreak: choosing,
  bid: choosing,
  negation: (table) =>
    answering(
      table,
      `${listed(called(table))}: negate your liability?`,
      "Its drops are cancelled, and it grows by two.",
    ),
  toll: (table) =>
    answering(
      table,
      `${listed(called(table))}: pay the toll?`,
      "It burns your top note, and you narrate the mishap on the way.",
    ),
  second: (table) => ({ top: [lead("Who came second?"), who(table)] }),
  last: (table) => ({ top: [lead("Who came last?"), who(table)] }),
  nothing: ending,
};

/** The last scene's blank, until the next has started; and any other for as long as someone is writing in it. */
function blanks({ state }) {
  const settled = state.script.findLast((each) => each.winner);
  const between = ["start", "destination", "toll", "nothing"].includes(state.waiting.for);
  const open = state.script.filter((each) => (between && each === settled) || drafts.has(`answer ${each.scene}`));
  return open.map((each) =>
    h(
      "div",
      { key: `blank ${each.scene}` },
      paper(h("h3", {}, `${each.winner ?? "Nobody"} tells how it ends`), h("p", {}, each.question), answer(each)),
    ),
  );
}

/** Maestro is going round the table for what the characters lack. Words outlast its question, as a note. */
function making(table) {
  const { player, trait } = table.state.making ?? {};
  if (!player && !drafts.has("making")) return null;
  function give(text) {
    if (!player) return order(orderTo("TakeNote", { text }, "game"));
    if (trait === "name") return order(orderTo("Rename", { player, name: text }, "game"));
    return order(orderTo("Describe", { player, trait, text }, "game"));
  }
  const line = paper(composer("making", "Your words", player ? "Write" : "Keep as a note", give));
  return h("div", { key: "making" }, player && lead(table.prompt), line, row(moves(table, "making")));
}

export function play(table) {
  const { seat, state, mine } = table;
  if (mine) follow(table);
  if (isMending(table)) return mending(table);
  const stage = STAGES[state.waiting.for](table);
  const [picking, telling] = [mine?.choosing && !mine.lock, state.waiting.for === "narration"];
  const top = h("div", { key: "stage" }, stage.top);
  // Before the first scene a player needs to meet their character, and has no use yet for the notes.
  const opening = state.scene === "1.1" && ["director", "start"].includes(state.waiting.for);
  const own = mine && h("div", { key: "own" }, character(table, seat));
  return [
    stage.first && top,
    !picking && !telling && reveal(table),
    making(table),
    blanks(table),
    !stage.first && !state.making && top,
    firstCity(table),
    !picking && invitation(table),
    opening && own,
    mine && !stage.noSheet && !state.ending && sheet(table),
    telling && reveal(table),
    !opening && own,
    stage.aside && offers(table, "aside").length > 0 && folded("More", row(moves(table, "aside"))),
    dock(stage.dock),
  ];
}
