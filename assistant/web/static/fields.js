// Places to write. What is typed is kept here, by name, until the table has taken it, whatever is drawn meanwhile.

import { remembered } from "./dom.js";
import { order } from "./link.js";
import { button, h, orderTo, paper, redraw, section } from "./parts.js";

const LONGEST = 1000;

export const drafts = new Map(remembered("drafts", () => [...drafts]));

/** A field keeps the focus after its words are sent, but whoever sent them has finished with it. */
let finished = null;
export const isWriting = () => document.activeElement.matches("textarea") && document.activeElement !== finished;
for (const type of ["input", "pointerdown"]) addEventListener(type, () => (finished = null), true);

function area(name, text, attributes) {
  const oninput = ({ target }) => (drafts.set(name, target.value.replace(/\n/g, " ")), redraw());
  const onkeydown = (event) => {
    if (event.key === "Escape") (drafts.delete(name), redraw());
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    event.target.form?.requestSubmit();
  };
  // The wrapper holds an unseen copy of the text, which makes it as tall as it needs to be.
  const box = h("textarea", {
    rows: 1,
    maxlength: LONGEST,
    autocomplete: "off",
    enterkeyhint: "done",
    value: text,
    oninput,
    onkeydown,
    ...attributes,
  });
  return h("span", { class: "grow", "data-text": text || attributes.placeholder }, box);
}

const sending = new Set();

async function submit(name, save) {
  const draft = drafts.get(name);
  if (draft === undefined || sending.has(name)) return;
  sending.add(name);
  const written = document.activeElement.value === draft ? document.activeElement : null;
  const taken = await save(draft.trim());
  sending.delete(name);
  if ((taken || !draft.trim()) && drafts.get(name) === draft) {
    drafts.delete(name);
    finished = written;
  }
  redraw();
}

/** Words that are changed where they stand. They are saved on Enter, or on leaving them. */
export function editable(name, label, text, save, placeholder = label) {
  text ??= "";
  const keep = () => submit(name, (draft) => draft === text || save(draft));
  const onsubmit = (event) => (event.preventDefault(), keep());
  const onblur = ({ target }) => setTimeout(() => target.isConnected && document.activeElement !== target && keep());
  const draft = drafts.get(name) ?? text;
  return h(
    "form",
    { class: "editable words", key: name, onsubmit },
    area(name, draft, { "aria-label": label, placeholder, onblur }),
    draft !== text && h("button", { class: "small", "aria-label": `Save: ${label}` }, "Save"),
  );
}

/** A line whose words some other button sends. */
export const field = (name, label, placeholder) =>
  h(
    "div",
    { class: "paper words", key: name },
    area(name, drafts.get(name) ?? "", { "aria-label": label, placeholder }),
  );

/** An empty line, and a button that sends it. */
export function composer(name, label, action, save, placeholder = label) {
  const draft = drafts.get(name) ?? "";
  const onsubmit = (event) => (event.preventDefault(), draft.trim() && submit(name, save));
  return h(
    "form",
    { class: "composer words", key: name, onsubmit },
    area(name, draft, { "aria-label": label, placeholder }),
    h("button", { class: "small", disabled: !draft.trim(), "aria-label": `${action}: ${label}` }, action),
  );
}

/** The lines, and after them any that another phone has changed or removed while this one was editing it. */
export function withOrphans(prefix, lines) {
  const edited = [...drafts.keys()].filter((name) => name.startsWith(prefix)).map((name) => name.slice(prefix.length));
  return [...lines, ...edited.filter((line) => !lines.includes(line))];
}

export const remove = (label, onclick) => button("✕", onclick, { class: "quiet", "aria-label": `Remove: ${label}` });

export function notes(table) {
  const kept = table.state.notes;
  const take = (text) => order(orderTo("TakeNote", { text }, "game"));
  const save = (old) => (text) =>
    kept.includes(old) ? order(orderTo("RewordNote", { old, text }, "game")) : !text || take(text);
  const note = (text) =>
    h("li", { key: text }, editable(`note:${text}`, `Note: ${text}`, text, save(text), "Leave empty to remove it"));
  return section(
    "Notes",
    paper(h("ul", {}, withOrphans("note:", kept).map(note)), composer("new note", "A new note", "Add", take)),
  );
}
