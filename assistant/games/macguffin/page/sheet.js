// The player's own sheet: the staff to circle on, each claim with its price in the story, and the running total.

import { remote } from "/link.js";
import { button, capital, composed, h, offered, orderTo, paper, redraw, row, signed, stepper } from "/parts.js";
import {
  choice,
  chooseNote,
  declaration,
  markBoxes,
  offerFor,
  offersFor,
  pick,
  picked,
  total,
  unpick,
} from "./choice.js";
import { noteName, sketch, staff } from "./staff.js";

const LADDERS = { near: [-2, 12], far: [-11, 21] };
const fetchStrips = remote();

/** The pictures of the five staffs, once they have come. */
export function stripsOf({ sheet }) {
  const cut = sheet && fetchStrips("strips", sheet.edition);
  return cut && cut.edition === sheet.edition
    ? cut.strips.map((strip, at) => ({ ...strip, ...sheet.read?.[at] }))
    : null;
}

/** Everything on a staff that can be burnt, struck out if it has been. */
function spotsOn(table, { number, notes, marks, lyrics }, strip, live) {
  const { mine } = table;
  const note = ({ height, size, spent }, place) => {
    const meant = { height, place, staff: mine.at_hand.length > 1 ? number : null };
    const pressed = live && !choice.ladder && choice.note?.place === place && (choice.note.staff ?? number) === number;
    const label = `Note ${place + 1}: ${noteName(height)}${size > 1 ? `, chord of ${size}` : ""}`;
    return {
      box: strip.notes[place],
      kind: "note",
      label,
      spent,
      pressed,
      tag: pressed && height,
      tap: live && !spent && (() => chooseNote(meant)),
    };
  };
  const mark = (name, box, place, spent, label) => {
    const circled = live && picked(name).find((each) => each.place === place);
    const tap =
      live && mine.claims.length > 0 && !spent && (() => (circled ? unpick(circled) : pick(table, name, place)));
    return box && { box, kind: name, label, spent, pressed: circled, tag: circled?.target, tap };
  };
  const marked = Object.entries(marks).flatMap(([name, all]) =>
    all.map((spent, place) => mark(name, markBoxes(strip, name)[place], place, spent, `${capital(name)} ${place + 1}`)),
  );
  const sung = lyrics.map(({ text, spent }, place) =>
    mark("lyric", strip.lyrics?.[place], place, spent, `Lyric ${place + 1}: ${text}`),
  );
  return [...notes.map(note), ...marked.filter(Boolean)]
    .sort((a, b) => a.box[0] - b.box[0])
    .concat(sung.filter(Boolean));
}

export function ownStaff(table, number, { live = false, whole = false } = {}) {
  const known = table.mine.staffs[number - 1];
  const strip = stripsOf(table)?.[number - 1] ?? sketch(known.notes);
  return staff(`Staff ${number}`, strip, spotsOn(table, known, strip, live), { whole });
}

function ladder() {
  const [lowest, highest] = LADDERS[choice.ladder ?? "near"];
  const notes = Array.from({ length: highest - lowest + 1 }, (_, at) => ({ height: lowest + at, size: 1 }));
  const strip = sketch(notes);
  const spot = ({ height }, place) => ({
    box: strip.notes[place],
    kind: "note",
    label: capital(noteName(height)),
    pressed: choice.note?.height === height,
    tap: () => chooseNote({ height }),
  });
  return staff("Where is your note?", strip, notes.map(spot), { reach: 20 });
}

function page(table, live) {
  const { mine, state, seat, sheet } = table;
  const heading = (title, about) => h("div", { class: "line caption" }, h("h3", {}, title), h("small", {}, about));
  const show = (label, to) => button(label, () => ((choice.ladder = to), chooseNote(null)), { class: "quiet" });
  const none =
    offered(table, "no note") &&
    button("No note", () => chooseNote({ height: null }), {
      class: "quiet",
      "aria-pressed": choice.note?.height === null,
    });
  if (mine.staffs && !(live && choice.ladder)) {
    const staffs = mine.at_hand.map((number) => [
      heading(`Staff ${number}`, state.sheets[seat]),
      ownStaff(table, number, { live }),
    ]);
    return staffs.length > 0 && paper(staffs, live && row(none, sheet.read && show("A note that it missed", "near")));
  }
  const further = choice.ladder === "far" ? show("Fewer notes", "near") : show("Higher and lower", "far");
  return (
    live &&
    paper(
      heading("Your note", "As it stands on your page"),
      ladder(),
      row(none, further, mine.staffs && show("Back to my staff", null)),
    )
  );
}

/** The first of its kind on the staff that is neither burnt nor circled. */
function nextPlace({ staff }, name) {
  const spent = name === "lyric" ? staff?.lyrics.map((lyric) => lyric.spent) : staff?.marks[name];
  const place = spent?.findIndex((gone, at) => !gone && !picked(name).some((each) => each.place === at)) ?? -1;
  return place < 0 ? null : place;
}

function claimTile(table, name) {
  const { mine, state, seat } = table;
  const [offer, count] = [offersFor(mine, name)[0], picked(name).length];
  const once = !offer.mark && !offer.target;
  const own = state.characters[seat]?.[{ asset: "asset", desire: "motivation" }[name]];
  const tap = () => (once && count ? unpick(picked(name)[0]) : pick(table, name, nextPlace(mine, name)));
  const worth = name === "liability" ? "−" : signed(offer.worth);
  return button(
    [
      h("strong", {}, capital(name), h("b", {}, count > 1 ? `${count} × ${worth}` : worth)),
      h("small", {}, capital(own ?? offer.price)),
    ],
    tap,
    { class: "tile claim", key: name, "aria-pressed": count > 0 },
  );
}

function chord({ mine }) {
  const [offer] = offersFor(mine, "chord");
  if (!offer || choice.note?.height == null) return null;
  if (choice.note.place == null)
    return stepper(`Notes in the chord, for ${offer.price}`, choice.chord, 1, 10, (size) => (choice.chord = size));
  const { size } = mine.staff.notes[choice.note.place] ?? {};
  const toggle = () => ((choice.chord = choice.chord > 1 ? 1 : size), redraw());
  return (
    size > 1 &&
    button(
      [h("strong", {}, `Chord of ${size}`, h("b", {}, signed(size - 1))), h("small", {}, capital(offer.price))],
      toggle,
      { class: "tile claim", "aria-pressed": choice.chord > 1 },
    )
  );
}

function claims(table) {
  const { mine } = table;
  const names = [...new Set(mine.claims.map(({ kind }) => kind))].filter((name) => name !== "chord");
  const tiles = (drops) =>
    h(
      "div",
      { class: "claims" },
      names.filter((name) => Boolean(offersFor(mine, name)[0].target) === drops).map((name) => claimTile(table, name)),
    );
  const chip = (each) => {
    const words = `${capital(each.name)}${each.target ? ` on ${each.target}` : ""} ${signed(offerFor(mine, each)?.worth ?? 0)}`;
    return button([words, " ✕"], () => unpick(each), { class: "small", "aria-label": `Take back: ${words}` });
  };
  return h(
    "div",
    { class: "columns", key: "claims" },
    h("div", {}, h("h2", {}, "Bumps, if you narrate…"), chord(table), tiles(false)),
    h(
      "div",
      {},
      h("h2", {}, "Drops, if you narrate…"),
      tiles(true),
      h("div", { class: "chips" }, choice.picks.map(chip)),
    ),
  );
}

/** In the telling it is a pencil: nothing is locked until the scene has ended. */
export function sheet(table) {
  const { mine } = table;
  const live = Boolean(mine.choosing) || mine.claims.length > 0;
  return h("div", { key: "sheet" }, page(table, live), mine.claims.length > 0 && claims(table));
}

export function runningTotal({ mine }) {
  const [sum, drops] = [total(mine), choice.picks.filter((each) => each.target).length];
  const about =
    choice.note?.height === null ? "No note" : choice.note ? capital(noteName(choice.note.height)) : "Tap a note";
  return h(
    "div",
    { class: "total", role: "status", "aria-label": "Your total" },
    sum !== null && h("output", { key: sum }, sum),
    h("small", {}, about, drops > 0 && h("br"), drops > 0 && `${drops} on others`),
  );
}

export const lockIn = (table) =>
  composed("Lock in", orderTo("Declare", declaration(table.mine)), Boolean(choice.note), () => scrollTo(0, 0));
