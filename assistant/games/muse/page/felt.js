// The middle of the table: each Question with its two Answer Sheets, and a Showdown's cards.

import { toast } from "/link.js";
import { button, capital, counted, h, listed, offered, once, pressing, send } from "/parts.js";
import { chosen, faceDown, faceUp, tokens } from "./cards.js";

const SIDES = ["yes", "no"];

export const titleOf = (number) => (number ? `Question ${number}` : "The Crisis");

/** Dictation leaves a Question with any case and any stop. */
export const asQuestion = (text) => text && `${capital(text.replace(/[.?!\s]+$/, ""))}?`;
const asked = ({ number, text }) => [
  h("h2", {}, titleOf(number)),
  text && h("p", { class: "asked words" }, asQuestion(text)),
];

function answerSheet(table, question, side) {
  const [{ number }, { owner, count }] = [question, question[side]];
  const offer = offered(table, "support", { side, question: number || undefined });
  const needsCard = number > 0 && table.mine?.hand.length > 0;
  const lying = [
    h("strong", {}, capital(side)),
    h("span", { class: "pile" }, number ? faceDown(count) : tokens(count)),
    h("small", {}, owner ? `${owner} · ${count}` : "Nobody yet"),
  ];
  const state = `${counted(count, number ? "card" : "token")}${owner ? `, ${owner}'s` : ""}`;
  if (!offer)
    return h(
      "div",
      { class: `sheet ${side}`, role: "img", "aria-label": `${capital(side)} on ${titleOf(number)}: ${state}` },
      lying,
    );
  const play = () =>
    needsCard && !chosen.length
      ? toast("First choose a card from your hand.")
      : send(offer, needsCard && { card: chosen[0] });
  const beckons = needsCard ? chosen.length > 0 : !chosen.length;
  return button(lying, once(play), {
    class: `sheet ${side}${beckons ? " beckons" : ""}`,
    "aria-label": `Support ${capital(side)} on ${titleOf(number)}: ${state}`,
  });
}

export function questions(table) {
  const one = (question) =>
    h(
      "section",
      { class: "question", key: question.number },
      asked(question),
      !table.state.light &&
        h(
          "div",
          { class: "pair" },
          SIDES.map((side) => answerSheet(table, question, side)),
        ),
      pressing(offered(table, "showdown", { question: question.number }), {
        class: table.state.light ? "wide" : "main wide",
        "aria-label": `Start the Showdown on ${titleOf(question.number)}`,
      }),
    );
  const [crisis, ...subplots] = table.state.questions;
  return h(
    "div",
    { class: "felt", key: "felt" },
    (table.state.climax ? [crisis, ...subplots] : [...subplots, crisis]).map(one),
  );
}

export function showdown({ state }) {
  const { question, openers, tides, sides, leader, reserves } = state.showdown;
  const side = (name) => {
    const played = tides.findLast((tide) => tide.side === name)?.cards ?? (openers[name] && [openers[name]]);
    const team = Object.keys(sides).filter((player) => sides[player] === name);
    return h(
      "div",
      { class: `sheet ${name}${leader === name ? " leading" : ""}` },
      h("strong", {}, capital(name)),
      h("span", { class: "played" }, played ? played.map(faceUp) : faceDown(1)),
      h("small", {}, listed(team), leader === name && h("b", {}, ", in the lead")),
      reserves[name]?.length > 0 &&
        h("span", { class: "pile", role: "group", "aria-label": "Set aside" }, reserves[name].map(faceUp)),
    );
  };
  return h(
    "section",
    { class: "question", key: "showdown" },
    asked(state.questions.find(({ number }) => number === question)),
    !state.light && h("div", { class: "pair" }, SIDES.map(side)),
  );
}
