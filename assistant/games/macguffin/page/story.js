// The story: the Script with its answers, the characters, and the notes. Any words are mended by tapping them.

import { editable, notes } from "/fields.js";
import { order } from "/link.js";
import { capital, h, orderTo, paper, section } from "/parts.js";

const TRAITS = {
  description: "Who they are, in a line",
  asset: "What they are best at",
  liability: "The demon that dogs them",
  motivation: "Why they want it",
};

export const answer = ({ scene, answer }) =>
  editable(
    `answer ${scene}`,
    `The answer to ${scene}`,
    answer,
    (text) => order(orderTo("GiveAnswer", { text, question: scene }, "game")),
    "The answer, in a sentence",
  );

export function character({ state }, player) {
  const { desire, liability, impaired } = state.players[player];
  const remarks = { asset: impaired ? "lost" : "+3", liability: `size ${liability}` };
  const trait = ([name, example]) => [
    h("h4", {}, capital(name), remarks[name] && ` · ${remarks[name]}`),
    h(
      "div",
      { class: name === "asset" && impaired && "lost" },
      editable(
        `${player}'s ${name}`,
        `${player}'s ${name}`,
        state.characters[player]?.[name],
        (text) => order(orderTo("Describe", { text, player, trait: name }, "game")),
        example,
      ),
    ),
  ];
  return h(
    "div",
    { class: "paper character", key: `character ${player}` },
    h("div", { class: "line" }, h("h3", {}, player), h("span", { class: "stamp" }, `Desire ${desire}`)),
    Object.entries(TRAITS).map(trait),
  );
}

function script({ state }) {
  const now = state.script.findIndex(({ scene }) => scene === state.scene);
  const entry = (each, at) => {
    const locale = each.scene.endsWith(".1") || !each.scene.includes(".");
    return h(
      "li",
      { key: each.scene, class: at > now ? "to-come" : at === now && "now" },
      locale && h("h3", {}, each.city ?? (each.scene.includes(".") ? `Locale ${each.scene[0]}` : "The Showdown")),
      h(
        "p",
        {},
        h("b", {}, each.scene),
        " ",
        each.question,
        h("small", {}, each.winner ? `${each.winner} took ${each.desire} Desire` : `For ${each.desire} Desire`),
      ),
      (at <= now || each.answer) && answer(each),
    );
  };
  return paper(h("ol", { class: "script" }, state.script.map(entry)));
}

export const story = (table) =>
  h(
    "div",
    { class: "columns" },
    h(
      "div",
      {},
      section("The story so far", h("p", { class: "words" }, table.state.recap)),
      section("The Script", script(table)),
    ),
    h(
      "div",
      {},
      notes(table),
      section(
        "The cast",
        table.seats.map(({ name }) => character(table, name)),
      ),
    ),
  );
