// The Story Sheet, written where it stands, and the story so far. An order names a line by its words.

import { composer, drafts, editable, notes, remove, withOrphans } from "/fields.js";
import { order } from "/link.js";
import {
  ask,
  capital,
  closeDialog,
  h,
  hint,
  offered,
  offers,
  once,
  orderTo,
  paper,
  section,
  send,
  showDialog,
  tile,
} from "/parts.js";
import { titleOf } from "./felt.js";

export const KINDS = {
  seed: "Story Seed",
  character: "Characters",
  scene: "Scenes",
  goal: "Goals",
  relationship: "Relationships",
  threat: "Threats",
};
const MOST_SUBPLOTS = 2;

export const write = (name, fields) => order(orderTo(name, fields, "game"));

export function tick(table, { kind, text, checked }) {
  const offer = offered(table, "check", { kind, line: text });
  return h("input", {
    type: "checkbox",
    class: "tick",
    "aria-label": `Checked off: ${text}`,
    checked: Boolean(checked),
    disabled: !offer,
    onchange: () => send(offer),
  });
}

function lines(table, kind) {
  const kept = table.state.story.filter((line) => line.kind === kind);
  const item = (text) => {
    const line = kept.find((each) => each.text === text);
    const erase = () => (drafts.delete(`${kind}:${text}`), !line || write("Erase", { kind, line: text }));
    const save = (words) =>
      !words
        ? erase()
        : line
          ? write("Rewrite", { kind, line: text, text: words })
          : write("Write", { kind, text: words });
    return h(
      "li",
      { class: line?.checked ? "line checked" : "line", key: text },
      table.state.narrator && kind !== "seed" && tick(table, line ?? { kind, text }),
      editable(`${kind}:${text}`, `${capital(kind)}: ${text}`, text, save, "Leave empty to remove it"),
      remove(text, once(erase)),
    );
  };
  const full = kind === "seed" && kept.length > 0 && !drafts.has("new seed");
  return [
    h("h3", {}, KINDS[kind]),
    h(
      "ul",
      {},
      withOrphans(
        `${kind}:`,
        kept.map(({ text }) => text),
      ).map(item),
    ),
    !full && composer(`new ${kind}`, `A new ${kind}`, "Add", (text) => write("Write", { kind, text })),
  ];
}

export const raising = ({ state }) =>
  ((state.questions.filter(({ number }) => number).length < MOST_SUBPLOTS && state.waiting.for !== "nothing") ||
    drafts.has("new question")) &&
  composer("new question", "A new Question", "Raise", (text) => write("Raise", { text }), "A new Question: will…?");

function openQuestions(table) {
  const open = new Map(table.state.questions.map((question) => [String(question.number), question]));
  const item = (key) => {
    const [number, question] = [Number(key), open.get(key)];
    const withdraw = offered(table, "withdraw", { question: number });
    const save = (text) => (question ? write("Word", { text, question: number }) : !text || write("Raise", { text }));
    const field = editable(`question:${key}`, titleOf(number), question?.text, save, "Will … ?");
    return h(
      "li",
      { key },
      h("h3", {}, titleOf(number)),
      h(
        "div",
        { class: "line" },
        field,
        withdraw &&
          remove(
            titleOf(number),
            once(() => send(withdraw)),
          ),
      ),
    );
  };
  return [h("ul", {}, withOrphans("question:", [...open.keys()]).map(item)), raising(table)];
}

export const answered = ({ label, question, side, winner, sentence, answer }) =>
  h(
    "div",
    { class: "paper", key: `answered ${label}` },
    h("p", {}, question, h("small", {}, `${capital(side)}, as ${winner} told it`)),
    editable(
      `answer ${label}`,
      `How it came out: ${question}`,
      answer,
      (text) => write("GiveAnswer", { text, question: label }),
      sentence || "How did it come out?",
    ),
  );

export function readyMade(table) {
  const take = (offer) => {
    closeDialog();
    const written = table.state.story.length > 0 || table.state.questions.some(({ text }) => text);
    if (written)
      ask(`Use ${offer.label}?`, "It replaces all that is on the Story Sheet.", [
        ["Replace the sheet", () => send(offer, { confirmed: true })],
      ]);
    else send(offer);
  };
  const list = () =>
    h(
      "div",
      { class: "tiles" },
      offers(table, "story").map((offer) =>
        tile(
          offer.label,
          offer.about,
          once(() => take(offer)),
        ),
      ),
    );
  return (
    offers(table, "story").length > 0 &&
    tile("Take a ready-made story", "A whole sheet, to play at once", () => showDialog("Ready-made stories", list))
  );
}

export const epilogue = ({ state }) =>
  state.epilogue
    .filter(({ text }) => text)
    .map(({ player, text }) => paper(h("h3", {}, player), h("p", { class: "words" }, text)));

export function story(table) {
  const { state } = table;
  const title = h(
    "div",
    { class: "title" },
    editable("title", "The story's title", state.title, (text) => write("Title", { text })),
  );
  return h(
    "div",
    { class: "columns" },
    h(
      "div",
      {},
      section(
        "Story Sheet",
        h(
          "div",
          { class: "paper story-sheet" },
          title,
          Object.keys(KINDS).map((kind) => lines(table, kind)),
          openQuestions(table),
        ),
      ),
    ),
    h(
      "div",
      {},
      section(
        "The story so far",
        state.answered.length ? state.answered.map(answered) : hint("No Question has been answered yet."),
        epilogue(table),
      ),
      state.ideas.length > 0 &&
        section(
          "From the brainstorm",
          paper(
            h(
              "ul",
              {},
              state.ideas.map((idea) => h("li", { class: "words" }, idea)),
            ),
          ),
        ),
      notes(table),
    ),
  );
}
