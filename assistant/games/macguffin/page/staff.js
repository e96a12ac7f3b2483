// A staff that can be tapped. Its picture is one long strip, cut between notes into as many rows as the screen needs.

import { byId } from "/dom.js";
import { h } from "/parts.js";

const SPACE_PX = 13; // the least between two lines, for a fingertip to tell a note from its sharp
const SIDEWAYS_SPACE_PX = 10; // a phone on its side has room for only one row
const LARGEST_SPACE_PX = 20;
const BOXED = ["notes", "sharps", "flats", "staccati", "dots", "rests"];

export const noteName = (height) =>
  height > 9
    ? `above ${height - 9}`
    : height < 1
      ? `below ${1 - height}`
      : height % 2
        ? `line ${(height + 1) / 2}`
        : `space ${height / 2}`;

/** A strip drawn from the notes alone: for a player on paper, and until the real one has been engraved. */
export function sketch(notes) {
  const [space, pitch] = [18, 60];
  const top = Math.max(11, ...notes.map(({ height }) => height));
  const low = Math.min(-1, ...notes.map(({ height, size }) => height - 2 * (size - 1)));
  const y = (height) => ((top - height + 2) * space) / 2;
  const [width, height] = [notes.length * pitch, y(low) + 2.2 * space];
  const line = (at, from, length) => `<path d="M${from} ${y(at)}h${length}" stroke="#000" stroke-width="1.4"/>`;
  const drawn = notes.map((note, place) => {
    const [x, parts] = [(place + 0.5) * pitch, []];
    for (let at = 11; at <= note.height; at += 2) parts.push(line(at, x - 19, 38));
    for (let at = -1; at >= note.height; at -= 2) parts.push(line(at, x - 19, 38));
    for (let under = 0; under < note.size; under++)
      parts.push(`<ellipse rx="12" ry="8.4" transform="translate(${x} ${y(note.height - 2 * under)}) rotate(-20)"/>`);
    return `${parts.join("")}<text x="${x}" y="${height - 5}" text-anchor="middle" font-family="sans-serif" font-size="17" fill="#555">${note.height}</text>`;
  });
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${[1, 3, 5, 7, 9].map((at) => line(at, 0, width)).join("")}${drawn.join("")}</svg>`;
  const boxes = notes.map((note, place) => [
    (place + 0.5) * pitch - 13,
    y(note.height) - 10,
    26,
    20 + (note.size - 1) * space,
  ]);
  return { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, width, height, space, notes: boxes };
}

/** Where each row begins, and where the last ends. No cut goes through a note, a mark or, if it can be helped, a word. */
function cuts(strip) {
  const least = innerHeight < 480 && innerWidth > innerHeight ? SIDEWAYS_SPACE_PX : SPACE_PX;
  const rows = Math.ceil((strip.width / strip.space) * (least / (byId("page").clientWidth - 44)));
  const through = (boxes, x, margin) =>
    boxes.filter(([left, , width]) => left - margin < x && x < left + width + margin).length;
  const inked = BOXED.flatMap((kind) => strip[kind] ?? []);
  const words = strip.words ?? [];
  const cut = (even) => {
    const cost = (x) =>
      30 * through(inked, x, strip.space / 3) +
      5 * (through(words, x, 0) + through(words, x, -strip.space / 4)) +
      Math.abs(x - even) / strip.space;
    return Array.from({ length: 61 }, (_, at) => even + ((at - 30) * strip.space) / 6).reduce((best, x) =>
      cost(x) < cost(best) ? x : best,
    );
  };
  return [0, ...Array.from({ length: rows - 1 }, (_, at) => cut(((at + 1) * strip.width) / rows)), strip.width];
}

/** A strip cut from a photograph has room for any ledger line. This is the top and the height of the part in use. */
function band(strip) {
  if (!strip.bottom) return [0, strip.height];
  const boxes = [...BOXED, "lyrics"].flatMap((kind) => strip[kind]);
  const top = Math.max(0, Math.min(strip.bottom - 5 * strip.space, ...boxes.map((box) => box[1])) - strip.space);
  return [
    top,
    Math.min(strip.height, Math.max(strip.bottom + strip.space, ...boxes.map((box) => box[1] + box[3])) + strip.space) -
      top,
  ];
}

const touch = (spot) => spot.tap && spot.tap();

function distance([left, top, width, height], x, y) {
  const outside = Math.hypot(Math.max(left - x, 0, x - left - width), Math.max(top - y, 0, y - top - height));
  return outside + Math.hypot(left + width / 2 - x, top + height / 2 - y) / 100;
}

/**
 * `spots` are { box, label, kind, pressed, spent, doubtful, tag, tap }. They are small, so a tap goes to the nearest
 * within `reach` spaces; any other goes to `elsewhere`. With no `tap`, a spot is only drawn.
 */
export function staff(label, strip, spots, { reach = 3, elsewhere, whole = false } = {}) {
  const edges = whole ? [0, strip.width] : cuts(strip);
  const [above, height] = elsewhere ? [0, strip.height] : band(strip);
  const widest = Math.max(...edges.slice(1).map((edge, at) => edge - edges[at]));
  const named = new Set(); // a lyric may run over several rows, and is one button
  const percent = (part, of) => `${(100 * part) / of}%`;

  function row(to, at) {
    const [from, width] = [edges[at], to - edges[at]];
    const here = spots.filter(
      ({ box: [left, , wide] }) => Math.min(left + wide, to) - Math.max(left, from) > Math.min(wide / 2, strip.space),
    );
    const onclick = (event) => {
      const frame = event.currentTarget.getBoundingClientRect();
      const [x, y] = [
        from + ((event.clientX - frame.left) * width) / frame.width,
        above + ((event.clientY - frame.top) * height) / frame.height,
      ];
      const [nearest] = [...here].sort((a, b) => distance(a.box, x, y) - distance(b.box, x, y));
      if (nearest && distance(nearest.box, x, y) <= reach * strip.space) touch(nearest);
      else elsewhere?.(x, y);
    };
    const drawn = (spot) => {
      const [left, top, wide, tall] = spot.box;
      const [start, end] = [Math.max(left, from), Math.min(left + wide, to)];
      const style = `left: ${percent(start - from, width)}; top: ${percent(top - above, height)}; width: ${percent(end - start, width)}; height: ${percent(tall, height)}`;
      const classes = ["spot", spot.kind, ...["pressed", "spent", "doubtful"].filter((state) => spot[state])].join(" ");
      const looks = { class: classes, style, "data-tag": spot.tag };
      if (whole || named.has(spot)) return h("span", looks);
      named.add(spot);
      const spoken = {
        "aria-label": spot.label + (spot.spent ? ", burnt" : ""),
        "aria-pressed": Boolean(spot.pressed),
        "aria-disabled": !spot.tap,
      };
      return h("button", {
        type: "button",
        ...looks,
        ...spoken,
        onclick: (event) => (event.stopPropagation(), touch(spot)),
      });
    };
    const place = `left: ${percent(-from, width)}; top: ${percent(-above, height)}; width: ${percent(strip.width, width)}; height: ${percent(strip.height, height)}`;
    const picture = h("img", { src: strip.src, alt: "", draggable: "false", style: place });
    const style = `width: ${percent(width, widest)}; aspect-ratio: ${width} / ${height}`;
    return h(
      "span",
      { class: "staff-row", style, onclick: !whole && onclick },
      h("span", { class: "window" }, picture),
      here.map(drawn),
    );
  }

  const style = `max-width: ${(widest / strip.space) * LARGEST_SPACE_PX}px`;
  return h(
    "span",
    { class: whole ? "staff whole" : "staff", role: whole ? "img" : "group", "aria-label": label, style },
    edges.slice(1).map(row),
  );
}
