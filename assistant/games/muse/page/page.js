// A phone at Muse. The Answer Sheets lie in the middle, and the hand and the next move are under the thumb.

import { composer, drafts } from "/fields.js";
import {
  button,
  capital,
  composed,
  counted,
  dock,
  filled,
  folded,
  h,
  hint,
  lead,
  listed,
  mainMoves,
  moves,
  offered,
  offers,
  once,
  orderTo,
  paper,
  pressing,
  row,
  section,
  send,
  showTab,
  tile,
} from "/parts.js";
import { chosen, follow, hand, nameCards, tokens } from "./cards.js";
import { asQuestion, questions, showdown } from "./felt.js";
import { KINDS, answered, epilogue, raising, readyMade, tick, write } from "./story.js";

export { story } from "./story.js";

const dealt = ({ state }) => state.deal !== "physical";

/** Changes whenever this player should look at the page. */
export function urgent({ seat, state }) {
  const wait = state.waiting.for;
  if (wait === "turn") return state.narrator === seat && "your turn";
  return wait === "discard" ? state.waiting.from.includes(seat) && wait : wait !== "story" && wait;
}

/** What words typed now would be, in a set-up that Maestro leads. */
function wordsWanted({ state }) {
  if (state.exercise === "brainstorm") return (text) => write("Jot", { text });
  if (state.step in KINDS) return (text) => write("Write", { kind: state.step, text });
  return (
    ["crisis", "subplot"].includes(state.step) &&
    ((text) => write("Word", { text, question: state.step === "crisis" ? 0 : null }))
  );
}

function settingUp(table) {
  const { state } = table;
  const sheet = tile(
    "Write the Story Sheet",
    state.story.length ? counted(state.story.length, "line") : "Everyone can write at once",
    () => showTab("Story"),
  );
  const [led, guide] = [state.step || state.exercise, offered(table, "lead")];
  const summary =
    !led &&
    state.story.length > 0 &&
    paper(
      state.title && h("h3", {}, state.title),
      h("p", { class: "words" }, state.story[0].text),
      h("p", {}, asQuestion(state.questions[0].text)),
    );
  return {
    top: [lead(led ? table.prompt : state.story.length ? "Do you like this story?" : "First, a story."), summary],
    middle: h(
      "div",
      { class: "tiles" },
      readyMade(table),
      sheet,
      !led &&
        guide &&
        tile(
          guide.label,
          "One question at a time",
          once(() => send(guide)),
        ),
    ),
    dock: mainMoves(table),
    noHand: !dealt(table),
  };
}

function turn(table) {
  const { state, seat } = table;
  const open = state.story.filter(
    (line) => offered(table, "check", { kind: line.kind, line: line.text }) && !line.checked,
  );
  const telling = state.narrator === seat || state.light || !seat;
  const what = dealt(table)
    ? "Narrate, then lay a card or a token on an Answer."
    : "Narrate, then tap the Answer that you Support.";
  const line = (each) =>
    h(
      "li",
      { key: `${each.kind} ${each.text}` },
      h("label", { class: "line words" }, tick(table, each), h("span", {}, each.text)),
    );
  return {
    top: state.narrator === seat && !state.light && h("p", { class: "words cue" }, h("b", {}, "Your turn. "), what),
    middle: [
      questions(table),
      row(moves(table, "stop")),
      telling && open.length > 0 && section("Still to weave in", paper(h("ul", {}, open.map(line)))),
    ],
    dock: moves(table, "turn"),
  };
}

function auction(table) {
  const { bid } = table.state;
  const [raise, match] = [offered(table, "bid"), offered(table, "match")];
  const withCards = table.seat && dealt(table);
  const bidding =
    raise &&
    composed(
      chosen.length ? `Bid ${counted(chosen.length, "card")}` : "Choose cards to bid",
      filled(raise, { count: chosen.length, cards: chosen }),
      chosen.length > 0,
    );
  const matching = match && composed(match.label, filled(match, { cards: chosen }), chosen.length === bid.count);
  return {
    top: [
      lead(bid ? `${bid.player} bids ${counted(bid.count, "card")}.` : "Who bids for the turn?"),
      withCards && match && hint(`To keep the turn, choose ${counted(bid.count, "card")} to give.`),
    ],
    middle: questions(table),
    dock: [withCards ? [matching, bidding] : [moves(table, "match"), moves(table, "bid")], moves(table, "turn")],
    several: true,
  };
}

function openers(table) {
  const { light, showdown: held } = table.state;
  const show = (side) =>
    button(
      `${capital(side)} shows…`,
      () => nameCards(`The lowest card on ${capital(side)}`, false, ([card]) => orderTo("Show", { side, card })),
      { key: side },
    );
  const verdicts = offers(table, "verdict").map((offer) => pressing(offer, { class: light && "main" }));
  const unshown = dealt(table) || light ? [] : ["yes", "no"].filter((side) => !held.openers[side]);
  return {
    top: showdown(table),
    middle: !light && verdicts.length > 0 && [hint("Or play it out by hand, and say how it ended:"), row(verdicts)],
    dock: [light && verdicts, mainMoves(table), unshown.map(show), moves(table, "turn")],
  };
}

function tides(table) {
  const { state, seat, mine } = table;
  const trailing = state.showdown.sides[seat] !== state.showdown.leader;
  const fromHand = seat && composed("Turn the Tides", orderTo("TurnTide", { cards: chosen }), chosen.length > 0);
  const fromDeck = button(
    "Turn the Tides…",
    () => nameCards("Which cards?", true, (cards) => orderTo("TurnTide", { cards })),
    { class: "main" },
  );
  return {
    top: [
      showdown(table),
      hint(
        trailing
          ? "Beat the lead with cards of one rank: more of them, or higher."
          : "Your side leads. It is for the others to beat it.",
      ),
    ],
    middle: [
      trailing && mine?.reserve.length > 0 && hint("Cards with a green edge are your reserve."),
      row(moves(table, "verdict")),
    ],
    dock: [trailing && (dealt(table) ? fromHand : fromDeck), moves(table, "turn")],
    several: true,
  };
}

function discard(table) {
  const own = table.state.waiting.from.includes(table.seat);
  return {
    top: lead(
      own ? "Too many cards. Choose what to let go." : `Waiting for ${listed(table.state.waiting.from)} to discard.`,
    ),
    dock: own && composed("Discard", orderTo("Discard", { cards: chosen }), chosen.length > 0),
    several: true,
  };
}

function ending(table) {
  const { state } = table;
  const book = h(
    "a",
    { class: state.ended ? "button main" : "button", href: `/games/${state.id}`, target: "_blank" },
    "Open the book",
  );
  return {
    top: lead(state.ended ? "The end." : table.prompt),
    middle: epilogue(table),
    dock: [mainMoves(table), book],
    noHand: true,
  };
}

const STAGES = { story: settingUp, turn, auction, openers, tides, discard, nothing: ending };

/** One line to write on, whatever is being asked. Words that are no longer asked for can be kept as a note. */
function dictation(table) {
  const { state } = table;
  const telling =
    state.teller &&
    state.teller !== state.answered.at(-1).winner &&
    ((text) => write("TellEpilogue", { text, player: state.teller }));
  const take = wordsWanted(table) || telling;
  const note = (text) => write("TakeNote", { text });
  return (
    (take || drafts.has("words")) &&
    h(
      "div",
      { class: "paper", key: "words" },
      composer("words", "Your words", take ? "Add" : "Keep as a note", take || note),
    )
  );
}

/** The last answer, while its winner is telling it; and any other for as long as someone is writing it. */
function answers({ state }) {
  const last = state.answered.at(-1);
  const fresh =
    last &&
    (state.waiting.for === "nothing" ||
      (state.waiting.for === "turn" && state.narrator === last.winner && !last.answer));
  return state.answered.filter((each) => (fresh && each === last) || drafts.has(`answer ${each.label}`)).map(answered);
}

export function play(table) {
  const { state, seat, mine } = table;
  follow(table);
  const stage = STAGES[state.waiting.for](table);
  const held = seat && !state.light && !stage.noHand && state.players[seat];
  const purse =
    held &&
    h(
      "p",
      { class: "purse" },
      tokens(Math.min(held.tokens, 8)),
      ` ${counted(held.tokens, "token")} · ${counted(held.cards, "card")}`,
    );
  const raise = (state.waiting.for === "turn" || drafts.has("new question")) && raising(table);
  const [urgently, later] = state.questions.length === 1 && !state.climax ? [raise, null] : [null, raise];
  return [
    h("div", { key: "top" }, stage.top),
    dictation(table),
    answers(table),
    row(moves(table, "next")),
    urgently && h("div", { class: "paper", key: "raise" }, urgently),
    h("div", { key: "middle" }, stage.middle),
    later && h("div", { class: "paper", key: "raise" }, later),
    offers(table, "aside").length > 0 && folded("More", row(moves(table, "aside"))),
    dock(purse, held && hand(mine, stage.several), stage.dock),
  ];
}
