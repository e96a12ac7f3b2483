// What every page is built from.

import { byId, h, patch, redraw } from "./dom.js";
import { failed, link, order, weigh } from "./link.js";

export { h, redraw };

const DOUBLE_TAP_MS = 450;

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);
export const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;
export const showTab = (name) => dispatchEvent(new CustomEvent("tab", { detail: name }));
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);
export const row = (...children) => h("div", { class: "row" }, children);
export const lead = (text) => h("p", { class: "lead words" }, text);
export const hint = (...children) => h("p", { class: "dim" }, children);
export const section = (title, ...children) => h("section", { key: title }, h("h2", {}, title), children);
export const paper = (...children) => h("div", { class: "paper" }, children);
export const dock = (...children) => h("div", { class: "dock", key: "dock" }, children);
export const folded = (title, ...children) => h("details", { key: title }, h("summary", {}, title), children);
export const icon = (d) => h("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d }));
export const tile = (title, about, onclick, more = {}) =>
  button([h("strong", {}, title), about && h("small", {}, about)], onclick, { class: "tile", key: title, ...more });

/** Swallows the second half of a double tap, which would land on whatever has taken the first one's place. */
export function once(action) {
  return (event) => {
    if (event.detail) {
      const shield = Object.assign(document.createElement("div"), { className: "shield" });
      shield.style.cssText = `left: ${event.clientX}px; top: ${event.clientY}px`;
      (byId("dialog").open && !event.target.closest("dialog") ? byId("dialog") : document.body).append(shield);
      setTimeout(() => shield.remove(), DOUBLE_TAP_MS);
    }
    return action(event);
  };
}

// Offers are the buttons that the table has planned for this phone.

export const offers = (table, place) => table.buttons.filter((offer) => offer.place === place);
export const offered = (table, place, fields = {}) =>
  offers(table, place).find((offer) =>
    Object.entries(fields).every(([name, value]) => offer.order.fields[name] === value),
  );
export const filled = (offer, fields) => ({ ...offer.order, fields: { ...offer.order.fields, ...fields } });
export const send = (offer, fields) => order(fields ? filled(offer, fields) : offer.order);

export const pressing = (offer, more = {}, label = offer?.label) =>
  offer &&
  button(
    label,
    once(() => send(offer)),
    { key: offer.label, ...more },
  );
export const moves = (table, place) => offers(table, place).map((offer) => pressing(offer));
export const mainMoves = (table) => offers(table, "main").map((offer, at) => pressing(offer, { class: !at && "main" }));

/** An order of the page's own making. It `holds` for this moment, this step of the game, or all game. */
export const orderTo = (name, fields, holds = "step") => ({ do: name, fields, against: link.table.stamps[holds] });

/** A button for an order that the player puts together. The table plans it meanwhile, and any objection is shown. */
export function composed(label, what, ready, then) {
  const verdict = ready && weigh(what);
  const refused = verdict && failed(verdict);
  const press = async () => (await order(what)) && then?.();
  return [
    refused && h("p", { class: "objection", role: "status" }, verdict.said),
    button(label, once(press), { class: "main", disabled: !ready || refused }),
  ];
}

export function stepper(label, value, least, most, set) {
  const step = (by, sign, word) =>
    button(sign, () => (set(value + by), redraw()), {
      "aria-label": `${word}: ${label}`,
      disabled: value + by < least || value + by > most,
    });
  return h(
    "div",
    { class: "line", key: label },
    h("span", {}, label),
    step(-1, "−", "Less"),
    h("output", {}, value),
    step(1, "+", "More"),
  );
}

export const choosing = (label, choices, chosen, choose, name = capital) =>
  h(
    "div",
    { class: "choices", role: "group", "aria-label": label },
    choices.map((each) => button(name(each), () => (choose(each), redraw()), { "aria-pressed": each === chosen })),
  );

// One dialog at a time. Like the page, it is drawn again whenever anything changes.

let inDialog = null;

export function showDialog(title, view) {
  inDialog = { title, view };
  redraw();
}

export function closeDialog() {
  inDialog = null;
  redraw();
}

export function drawDialog() {
  const dialog = byId("dialog");
  const close = button("✕", closeDialog, { class: "quiet", "aria-label": "Close" });
  const head = inDialog && h("div", { class: "line" }, h("h2", { id: "dialog-title" }, inDialog.title), close);
  patch(dialog, inDialog && h("div", { key: inDialog.title }, head, inDialog.view()));
  dialog.oncancel = closeDialog;
  dialog.onclick = ({ target }) => target === dialog && closeDialog();
  if (inDialog && !dialog.open) dialog.showModal();
  if (!inDialog && dialog.open) dialog.close();
}

/** `answers` are [label, action] pairs. */
export function ask(title, text, answers) {
  const answer = ([label, action]) =>
    button(
      label,
      once(() => (closeDialog(), action())),
      { class: answers.length === 1 && "main" },
    );
  showDialog(title, () => [
    text && h("p", {}, text),
    h(
      "div",
      { class: answers.length > 1 ? "stack" : "row" },
      answers.map(answer),
      button("Cancel", closeDialog, { class: answers.length > 1 && "quiet" }),
    ),
  ]);
}
