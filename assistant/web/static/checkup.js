// The sound check: what the doctor finds, the microphone's level, and the choice of devices.

import { post, remote } from "./link.js";
import { button, capital, h, hint, once, redraw, row } from "./parts.js";

const POLL_MS = 200;
const MARKS = { ok: "✓", note: "!", FAULT: "✕" };
const fetchPicture = remote();
let [polls, answered, timer] = [0, null, null];

function device({ kind, names, in_use: using, asked_for: chosen }) {
  const option = (value, label) => h("option", { key: value, value, selected: value === chosen }, label);
  const select = h(
    "select",
    { onchange: ({ target }) => post("checkup", { kind, name: target.value }) },
    option("", "Automatic"),
    names.map((each) => option(each, each)),
  );
  return h(
    "label",
    { class: "rule" },
    h("p", {}, capital(kind), h("small", {}, using ? `Using ${using}` : "None is in use")),
    select,
  );
}

const finding = ({ verdict, part, words }) =>
  h(
    "li",
    { class: `finding ${verdict.toLowerCase()}` },
    h("b", { role: "img", "aria-label": verdict }, MARKS[verdict]),
    h("span", {}, part, h("small", {}, words)),
  );

export function checkup() {
  const picture = fetchPicture("checkup", polls);
  // Only drawing asks for the next, so polling ends when the panel is left.
  if (picture !== answered && !timer)
    [answered, timer] = [picture, setTimeout(() => ((polls += 1), (timer = null), redraw()), POLL_MS)];
  if (!picture?.findings) return null;
  return [
    h("meter", { "aria-label": "Microphone level", value: picture.level }),
    hint("Speak from your seat. The bar should jump."),
    picture.devices.map(device),
    row(
      button(
        picture.searching ? "Listening for the chirp…" : "Find them again",
        once(() => post("checkup", {})),
        { disabled: picture.searching },
      ),
    ),
    h("ul", {}, picture.findings.map(finding)),
  ];
}
