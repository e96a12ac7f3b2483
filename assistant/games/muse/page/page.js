// A seat at Muse: the hand, the moves that fit, and the Story Sheet.

import { asking, button, capital, h, order, redraw, row, saying, stepper } from "/parts.js";

const RANKS = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
const SUITS = { C: ["clubs", "♣"], D: ["diamonds", "♦"], H: ["hearts", "♥"], S: ["spades", "♠"] };
const KINDS = ["seed", "character", "scene", "goal", "relationship", "threat"];
const STORIES = ["The Lighthouse", "The Long Haul", "The Royal Wedding"];
let [chosen, chosenFor] = [new Set(), null];
let [kind, realBid] = ["character", 1];

const named = ([rank, suit]) => `the ${RANKS[rank] ?? rank} of ${SUITS[suit][0]}`;
const picked = () => [...chosen].map(named).join(" and ");
const which = ({ number }) => (number ? `question ${number}` : "the crisis");

function cards(title, held) {
  const card = (each) =>
    button(each.replace("T", "10").replace(/.$/, (suit) => SUITS[suit][1]), () => (chosen.delete(each) || chosen.add(each), redraw()), {
      class: `card ${each[1]}`,
      "aria-label": named(each),
      "aria-pressed": chosen.has(each),
    });
  return held.length > 0 && [h("h2", {}, title), h("div", { class: "cards" }, held.map(card))];
}

function question(each, { seat, state, mine }) {
  const myTurn = state.waiting.for === "turn" && state.narrator === seat;
  const dealt = state.deal !== "physical";
  const side = (name) => {
    const label = `${capital(name)} ${each[name].count}${each[name].owner ? ` · ${each[name].owner}` : ""}`;
    const line = each.number ? `${dealt ? picked() : "card"} on ${name} ${which(each)}` : `token on ${name}`;
    const able = myTurn && (!each.number || !dealt || chosen.size === 1);
    return saying(line, label, { disabled: !able, "aria-label": `Support ${name} on ${which(each)}: ${label}` });
  };
  return [
    h("h2", {}, each.number ? `Question ${each.number}` : "The Crisis"),
    each.text ? h("p", {}, each.text) : state.waiting.for === "story" && asking(`Word ${which(each)}`, "Set", (text) => order({ say: `${which(each)} is: ${text}` })),
    row(side("yes"), side("no")),
    myTurn && mine.ready.includes(each.number) && row(saying(`start showdown on ${which(each)}`, "Start the Showdown", { class: "main" })),
  ];
}

function bidding({ seat, state, mine }) {
  const dealt = state.deal !== "physical";
  const count = state.bid?.count ?? 0;
  realBid = Math.max(realBid, count + 1);
  const match = saying(`I match${chosen.size ? ` with ${picked()}` : ""}`, `Match ${count}`, { class: "main", disabled: !count });
  const bid = saying(`I bid ${dealt ? picked() : realBid}`, dealt ? "Bid the chosen cards" : "Bid", { class: "main", disabled: dealt && chosen.size <= count });
  return [
    !dealt && seat !== mine.against && stepper("Cards", realBid, count + 1, 12, (value) => ((realBid = value), redraw())),
    row(seat === mine.against ? match : bid, saying("no more bids")),
  ];
}

function moves(table) {
  const { seat, state, mine } = table;
  const dealt = state.deal !== "physical";
  const jump = mine.may_jump_in && state.narrator !== seat && saying("jump in");
  const stop = mine.may_stop && mine.may_stop !== seat && saying("jump in on that", `Stop ${mine.may_stop}'s Support`);
  const cancel = mine.may_cancel && saying("cancel that");
  const withCards = (line, label) => saying(`${line} ${picked()}`, label, { class: "main", disabled: !chosen.size });
  return {
    story: () => [row(saying("warm up"), saying("brainstorm"), !dealt && saying("deal the cards", "Deal: we have no deck")), row(saying("start the story", "Start the story", { class: "main" }))],
    turn: () => row(state.narrator === seat && [saying("draw a card"), saying("end turn")], jump, stop, cancel),
    auction: () => bidding(table),
    openers: () => row(dealt && saying("reveal", "Reveal", { class: "main" }), jump, cancel),
    tides: () => row(dealt && withCards("I play", "Turn the Tides"), saying("no takers")),
    discard: () => state.waiting.from.includes(seat) && row(withCards("I discard", "Discard")),
    nothing: () => h("a", { href: `games/${state.id}` }, "Open the case file"),
  }[state.waiting.for]();
}

function storySheet({ seat, state }) {
  const writing = state.waiting.for === "story";
  const line = (element) => {
    const place = `${element.kind} ${state.story.filter((other) => other.kind === element.kind).indexOf(element) + 1}`;
    const tick = saying(`check ${place}`, element.checked ? "✓" : "☐", { "aria-label": `Check ${place}`, disabled: element.checked || state.narrator !== seat });
    const erase = saying(`remove ${place}`, "✕", { "aria-label": `Remove ${place}` });
    return h("div", { class: "line" }, h("span", {}, h("span", { class: "dim" }, `${capital(place)}: `), element.text), writing ? erase : element.kind !== "seed" && tick);
  };
  const kinds = KINDS.map((each) => h("option", { selected: each === kind }, each));
  return [
    h("h2", {}, "Story Sheet"),
    writing && row(STORIES.map((title) => saying(`use ${title}`, title))),
    state.story.map(line),
    h("select", { "aria-label": "Kind of line", onchange: (event) => (kind = event.target.value) }, kinds),
    asking("A new line", "Add", (text) => order({ say: `add a ${kind}: ${text}` })),
    !writing && [
      h("h2", {}, "Time Out"),
      asking("A new Question", "Raise", (text) => order({ say: `raise a question: ${text}` })),
      row(saying("no more questions"), !state.climax && saying("bring on the climax"), saying("I take a token", "Take a token")),
    ],
  ];
}

export function play(table) {
  const { seat, state, mine } = table;
  const held = [...mine.hand, ...mine.reserve];
  chosen = new Set(chosenFor === state.waiting.for ? [...chosen].filter((card) => held.includes(card)) : []);
  chosenFor = state.waiting.for;
  if (state.waiting.for !== "auction") realBid = 1;
  const counts = state.players[seat];
  return [
    state.showdown && [...table.board.details, ...table.board.spotlight].map((detail) => h("p", { class: "detail" }, detail)),
    h("p", { class: "dim" }, `Cards: ${counts.cards} · Tokens: ${counts.tokens}`),
    cards("Your hand", mine.hand),
    cards("Your reserve", mine.reserve),
    moves(table),
    !state.showdown && state.waiting.for !== "nothing" && [[...state.questions].reverse().map((each) => question(each, table)), storySheet(table)],
  ];
}
