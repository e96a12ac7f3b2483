// What was read from a photograph, drawn over it. A tap mends it.

import { order } from "/link.js";
import { ask, button, capital, counted, dock, h, hint, once, orderTo, paper, redraw, row } from "/parts.js";
import { stripsOf } from "./sheet.js";
import { noteName, staff } from "./staff.js";

const KINDS = {
  notes: "note",
  sharps: "sharp",
  flats: "flat",
  staccati: "staccato",
  dots: "dot",
  rests: "quarter rest",
  lyrics: "row of words",
};
const TAGS = { sharps: "♯", flats: "♭", rests: "rest" };
let [open, chosen] = [false, null]; // chosen is { number, kind, index }

export const isMending = ({ sheet }) => open && sheet?.read;

function set(spot, opened = true) {
  [chosen, open] = [spot, opened];
  redraw();
}

const doubts = (strips) =>
  strips.flatMap((strip, at) => strip.doubtful.map(([kind, index]) => ({ number: at + 1, kind, index })));

export function invitation(table) {
  if (!table.sheet?.read) return null;
  const count = doubts(stripsOf(table) ?? []).length;
  return row(
    button(`Check what was read${count ? `: ${counted(count, "doubt")}` : ""}`, () => (scrollTo(0, 0), set(null))),
  );
}

/** A spot is named by its index, so the order holds only until anything changes. */
const mend = ({ seat }, staff, change) => order(orderTo("MendSheet", { player: seat, staff, mend: change }, "moment"));

function overlay(table, strip, at) {
  const number = at + 1;
  const spot = (kind, box, index) => {
    const note = kind === "notes" && table.mine.staffs[at].notes[index];
    const doubtful = strip.doubtful.some((each) => each[0] === kind && each[1] === index);
    const label = `${capital(KINDS[kind])} ${index + 1}${note ? `: ${noteName(note.height)}` : ""}${doubtful ? ", doubtful" : ""}`;
    const tag = note ? `${note.height}${note.size > 1 ? `×${note.size}` : ""}` : TAGS[kind];
    const pressed = chosen?.number === number && chosen.kind === kind && chosen.index === index;
    return {
      box,
      kind: `read ${kind}`,
      label,
      doubtful,
      tag,
      pressed,
      tap: () => set(pressed ? null : { number, kind, index }),
    };
  };
  const add = (x, y) =>
    ask(
      "What did it miss here?",
      null,
      Object.entries(KINDS).map(([kind, name]) => [
        capital(name),
        () => (set(null), mend(table, number, { action: "add", kind, x, y })),
      ]),
    );
  const spots = Object.keys(KINDS).flatMap((kind) => strip[kind].map((box, index) => spot(kind, box, index)));
  return paper(
    h("h3", {}, `Staff ${number}`),
    staff(`Staff ${number}, as it was read`, strip, spots, { reach: 0.5, elsewhere: add }),
  );
}

function tools(table) {
  const { number, kind, index } = chosen;
  const note = kind === "notes" && table.mine.staffs[number - 1].notes[index];
  const change = (label, fields) =>
    button(label, () => mend(table, number, { action: "change", kind, index, ...fields }), { class: "small" });
  const finish = (label, action) =>
    button(
      label,
      once(() => (mend(table, number, { action, kind, index }), set(null))),
      { class: action === "change" && "main" },
    );
  const about = note
    ? `${capital(noteName(note.height))}${note.size > 1 ? `, chord of ${note.size}` : ""}`
    : capital(KINDS[kind]);
  return [
    h("p", { class: "words", role: "status" }, about),
    note &&
      row(
        change("Higher", { height: note.height + 1 }),
        change("Lower", { height: note.height - 1 }),
        change("One more head", { size: note.size + 1 }),
        note.size > 1 && change("One fewer", { size: note.size - 1 }),
      ),
    finish("Not there", "remove"),
    finish("That's right", "change"),
  ];
}

export function mending(table) {
  const strips = stripsOf(table);
  return [
    h("p", { class: "lead words" }, "Is this what your page says?"),
    hint("Tap anything that is wrong, or the place of anything that was missed. Amber marks a doubt."),
    strips
      ? strips.map((strip, at) => overlay(table, strip, at))
      : h("progress", { "aria-label": "Cutting out the staffs" }),
    dock(
      chosen
        ? tools(table)
        : button(
            "Done",
            once(() => set(null, false)),
            { class: "main" },
          ),
    ),
  ];
}
