// Playing cards: face up, face down, in the hand, and named from a real deck. A card is rank and suit, as in "TS".

import { button, choosing, closeDialog, composed, h, redraw, row, showDialog } from "/parts.js";

const RANKS = [..."23456789TJQKA"];
const RANK_NAMES = { T: "10", J: "jack", Q: "queen", K: "king", A: "ace" };
// The last character asks for the plain glyph: some phones would draw a coloured emoji.
const SUITS = {
  C: ["clubs", "♣\uFE0E"],
  D: ["diamonds", "♦\uFE0E"],
  H: ["hearts", "♥\uFE0E"],
  S: ["spades", "♠\uFE0E"],
};

const named = ([rank, suit]) => `${RANK_NAMES[rank] ?? rank}${SUITS[suit] ? ` of ${SUITS[suit][0]}` : ""}`;
const index = (rank) => rank.replace("T", "10");
const face = ([rank, suit]) => [
  h("span", { class: "index" }, index(rank), h("br"), SUITS[suit]?.[1]),
  h("span", { class: "pip" }, SUITS[suit]?.[1]),
];

export const faceUp = (card) =>
  h("span", { class: `card ${card[1]}`, role: "img", "aria-label": named(card), key: card }, face(card));
export const faceDown = (count) => Array.from({ length: count }, () => h("span", { class: "card back" }));
export const tokens = (count) => Array.from({ length: count }, () => h("span", { class: "token" }));

/** The cards that this player has raised from their hand. They are let go whenever the game wants something else. */
export let chosen = [];
let chosenFor = null;

export function follow({ state, mine }) {
  const [held, purpose] = [mine ? [...mine.hand, ...mine.reserve] : [], `${state.waiting.for} ${state.narrator}`];
  chosen = purpose === chosenFor ? chosen.filter((card) => held.includes(card)) : [];
  chosenFor = purpose;
}

/** In a Showdown, the reserve is played from like the hand. */
export function hand({ hand: own, reserve }, several) {
  const held = [...own, ...reserve];
  const raise = (card) => {
    chosen = chosen.includes(card) ? chosen.filter((other) => other !== card) : [...(several ? chosen : []), card];
    redraw();
  };
  const card = (each) =>
    button(face(each), () => raise(each), {
      class: `card ${each[1]}${reserve.includes(each) ? " reserved" : ""}`,
      key: each,
      "aria-label": named(each) + (reserve.includes(each) ? ", from your reserve" : ""),
      "aria-pressed": chosen.includes(each),
    });
  return (
    held.length > 0 &&
    h(
      "div",
      { class: "hand", role: "group", "aria-label": "Your hand", key: "hand", style: `--count: ${held.length}` },
      held.map(card),
    )
  );
}

/** Asks which real cards were played: one rank, and one suit or `several`. */
export function nameCards(title, several, toOrder) {
  let [rank, suits] = [null, []];
  const toggle = (suit) =>
    (suits = suits.includes(suit) ? suits.filter((other) => other !== suit) : [...(several ? suits : []), suit]);
  const suit = (each) =>
    button(face([rank ?? "", each]), () => (toggle(each), redraw()), {
      class: `card ${each}`,
      "aria-label": SUITS[each][0],
      "aria-pressed": suits.includes(each),
    });
  showDialog(title, () => [
    h(
      "div",
      { class: "ranks" },
      choosing("Rank", RANKS, rank, (each) => (rank = each), index),
    ),
    h("div", { class: "hand", role: "group", "aria-label": "Suit", style: "--count: 4" }, Object.keys(SUITS).map(suit)),
    row(composed("Play", toOrder(suits.map((each) => rank + each)), Boolean(rank && suits.length), closeDialog)),
  ]);
}
