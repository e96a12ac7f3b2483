// Pages describe what they want with `h`, and `patch` changes only what differs. An element that stays keeps its
// focus, caret and animation. Text only ever enters as text nodes and attributes.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);
const drawn = new WeakMap();

export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });
export const byId = (id) => document.getElementById(id);
export const redraw = () => dispatchEvent(new Event("redraw"));

/** A phone may throw a hidden page away and load it again. This gives back what `current` was when it was hidden. */
export function remembered(name, current) {
  const keep = () => sessionStorage.setItem(name, JSON.stringify(current()));
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  return JSON.parse(sessionStorage.getItem(name));
}

/** An element is known by its `key`, or else by its place among its siblings, counting those that are left out. */
function keyed(children, path = "", found = new Map()) {
  children.forEach((child, at) => {
    const key = `${child?.tag} ${child?.attributes?.key ?? path + at}`;
    if (Array.isArray(child)) keyed(child, `${path}${at}.`, found);
    else if (child || child === 0) found.set(found.has(key) ? `${key} ${path}${at}` : key, child);
  });
  return found;
}

function create({ tag }, parent) {
  if (!tag) return document.createTextNode("");
  return tag === "svg" || parent.namespaceURI === SVG
    ? document.createElementNS(SVG, tag)
    : document.createElement(tag);
}

function update(node, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (name.startsWith("on")) node[name] = value || null;
    else if (PROPERTIES.has(name)) node[name] === value || (node[name] = value);
    else if (name === "key" || value === before[name]) continue;
    else if (value == null || (value === false && !name.startsWith("aria-"))) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

export function patch(parent, ...children) {
  const [before, wanted, after] = [drawn.get(parent) ?? new Map(), keyed(children), new Map()];
  drawn.set(parent, after);
  for (const [key, { node }] of before) if (!wanted.has(key)) node.remove();
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const { node = create(child, parent), attributes = {} } = before.get(key) ?? {};
    // Moving the focused element would blur it, so the others move around it.
    if (node === next || (node.isConnected && node.contains(document.activeElement))) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (child.tag) {
      patch(node, ...child.children);
      update(node, attributes, child.attributes);
    } else if (node.data !== String(child)) node.data = child;
    after.set(key, { node, attributes: child.attributes });
  }
}
