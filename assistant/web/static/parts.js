// What every page is built from. Text only ever enters the page as text nodes and attributes.

const SVG = new Set(["svg", "path", "ellipse"]);

export function h(tag, attributes = {}, ...children) {
  const node = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (name.startsWith("aria-") || (value !== false && value != null)) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export const button = (label, onclick, more = {}) => h("button", { type: "button", onclick, ...more }, label);
export const row = (...children) => h("div", { class: "row" }, children);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const saying = (line, label = capital(line), more = {}) => button(label, () => order({ say: line }), more);
export const redraw = () => dispatchEvent(new Event("redraw"));

export function stepper(label, value, least, most, set) {
  const step = (by, sign, word) =>
    button(sign, () => set(value + by), { "aria-label": `${word}: ${label}`, disabled: value + by < least || value + by > most });
  return h("div", { class: "line" }, h("span", {}, label), step(-1, "−", "Less"), h("output", {}, value), step(1, "+", "More"));
}

export function asking(label, action, submit) {
  const field = h("input", { "aria-label": label, placeholder: label, maxlength: 300, required: true, autocomplete: "off" });
  const onsubmit = (event) => {
    event.preventDefault();
    const text = field.value;
    field.value = "";
    field.blur();
    submit(text);
  };
  return h("form", { class: "row", onsubmit }, field, h("button", {}, action));
}

let toastTimer;
export function toast(text) {
  document.getElementById("toast").textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => text && toast(""), 6000);
}

export async function post(path, body) {
  try {
    const response = await fetch(path, { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) });
    const answer = await response.json();
    toast(!response.ok || ["refused", "unknown"].includes(answer.status) ? answer.said : "");
    return response.ok ? answer : null;
  } catch {
    toast("I can't reach the table.");
    return null;
  }
}

const DOUBLE_TAP_MS = 500;
let lastTap = { what: "", at: 0, id: "" };

// A double tap carries one id, and so the table acts on it once.
export async function order(what) {
  const [text, now] = [JSON.stringify(what), performance.now()];
  const again = text === lastTap.what && now - lastTap.at < DOUBLE_TAP_MS;
  lastTap = { what: text, at: now, id: again ? lastTap.id : crypto.getRandomValues(new Uint32Array(2)).join("-") };
  return (await post("api/order", { ...what, tap: lastTap.id }))?.status === "done";
}
