// A seat at MacGuffin: choose a note and its marks in secret, and lock in.

import { asking, button, capital, h, order, redraw, row, saying, stepper } from "/parts.js";

const WITH_EXAMPLES = ["declaration", "tiebreak", "bid", "destination", "toll", "negation", "director", "second", "last"];
let choice, choiceFor;
let engravings = { title: null, pictures: [] };

const noteName = (height) =>
  height > 9 ? `above ${height - 9}` : height < 1 ? `below ${1 - height}` : height % 2 ? `line ${(height + 1) / 2}` : `space ${height / 2}`;
const claimName = ({ kind, target }) => kind + (target ? ` on ${target}` : "");

function drawn({ height, size, spent }, [lowest, highest]) {
  const y = (at) => 4 * (highest - at) + 6;
  const across = (at, from, to) => h("path", { d: `M${from} ${y(at)}H${to}`, stroke: "#111", "stroke-width": 0.7 });
  const ledgers = [];
  for (let at = 11; at <= height; at += 2) ledgers.push(across(at, 17, 35));
  for (let at = -1; at >= height; at -= 2) ledgers.push(across(at, 17, 35));
  return h(
    "svg",
    { viewBox: `0 0 52 ${y(lowest) + 6}`, "aria-hidden": true },
    [1, 3, 5, 7, 9].map((at) => across(at, -200, 250)),
    ledgers,
    Array.from({ length: size }, (_, under) => h("ellipse", { cx: 26, cy: y(height - 2 * under), rx: 5.4, ry: 3.8, fill: "currentColor" })),
    spent && h("path", { d: `M16 ${y(height) + 9}l20 -18`, stroke: "#b3231a", "stroke-width": 2 }),
  );
}

function staff(table) {
  const known = table.mine.staff;
  const length = choice.reach ? 33 : 18;
  const notes = known?.notes ?? Array.from({ length }, (_, at) => ({ height: at - (choice.reach ? 11 : 3), size: 1 }));
  const heights = notes.map((note) => note.height);
  const range = [Math.min(-1, ...heights), Math.max(11, ...heights)];
  const pick = (note, place) =>
    button([drawn(note, range), noteName(note.height)], () => set({ place, note, chord: 1 }), {
      "aria-label": noteName(note.height) + (note.size > 1 ? `, chord of ${note.size}` : "") + (note.spent ? ", spent" : ""),
      class: note.spent && "spent",
      "aria-pressed": choice.place === place,
      disabled: Boolean(note.spent) || !table.mine.choosing,
    });
  return [h("h2", {}, known ? `Staff ${known.number}` : "Your note"), known && engraving(table, known.number), h("div", { class: "staff" }, notes.map(pick))];
}

function engraving(table, number) {
  const title = table.state.sheets[table.seat];
  const image = h("img", { class: "engraving", alt: `Staff ${number} of ${title}` });
  if (engravings.title !== title) engravings = { title, pictures: fetch("api/staffs").then((response) => response.json()) };
  engravings.pictures.then((pictures) => pictures[number - 1] && (image.src = pictures[number - 1]));
  return image;
}

function claims({ mine }) {
  const count = (claim) => choice.counts[claimName(claim)] ?? 0;
  const setCount = (claim, value) => set({ counts: { ...choice.counts, [claimName(claim)]: value } });
  const toggle = (claim) => button(capital(claimName(claim)), () => setCount(claim, 1 - count(claim)), { "aria-pressed": count(claim) > 0 });
  const size = choice.note?.size;
  const lyrics = (mine.staff?.lyrics ?? []).map((lyric, at) => [lyric, at + 1]).filter(([lyric]) => !lyric.spent);
  return [
    h("h2", {}, "Bumps and drops"),
    row(
      mine.claims.filter((claim) => !claim.mark).map(toggle),
      size > 1 && button(`Chord of ${size}`, () => set({ chord: choice.chord > 1 ? 1 : size }), { "aria-pressed": choice.chord > 1 }),
    ),
    choice.counts.lyric > 0 && row(lyrics.map(([{ text }, at]) => button(`“${text}”`, () => set({ lyric: at }), { "aria-pressed": choice.lyric === at }))),
    !mine.staff && stepper("Notes in the chord", choice.chord, 1, 8, (chord) => set({ chord })),
    mine.claims.filter((claim) => claim.mark).map((claim) => stepper(capital(claimName(claim)), count(claim), 0, claim.most, (value) => setCount(claim, value))),
  ];
}

function declaration({ mine }) {
  const made = mine.claims.flatMap((claim) => {
    const count = choice.counts[claimName(claim)];
    const words = claim.kind === "lyric" && choice.lyric ? `lyric number ${choice.lyric}` : claimName(claim);
    return count ? [(claim.mark ? `${count} ` : "") + words] : [];
  });
  return [choice.note ? noteName(choice.note.height) : "no note", ...(choice.chord > 1 ? [`chord of ${choice.chord}`] : []), ...made].join(", ");
}

function set(changes) {
  Object.assign(choice, changes);
  redraw();
}

function moves({ seat, state, hints }) {
  const { for: kind, from } = state.waiting;
  if (kind === "toll" && from.includes(seat)) return row(saying(`${seat} pays`, "Pay the toll"), saying(`${seat} sits out`, "Sit out"));
  if (kind === "negation" && from.includes(seat)) return row(saying("I negate"), saying("let it stand"));
  if (kind === "director") return row(saying(`${seat} directs`, "My top note is lowest"));
  if (kind === "destination") return asking("City and staff: Lisbon, staff 3", "Go", (text) => order({ say: `next stop ${text}` }));
  if (kind === "second" || kind === "last") return row(state.cast.map((name) => saying(`${name} came ${kind}`)));
  if (kind === "nothing") return h("a", { href: `games/${state.id}` }, "Open the case file");
  return !WITH_EXAMPLES.includes(kind) && row(saying(hints[0], capital(hints[0]), { class: kind === "circling" ? "" : "main" }));
}

export function play(table) {
  const { mine, state } = table;
  const round = JSON.stringify([state.id, state.scene, mine.choosing, mine.round]);
  if (choiceFor !== round) [choiceFor, choice] = [round, { place: null, note: null, chord: 1, counts: {} }];
  const others = state.locked.length > 0 && h("p", { class: "dim" }, `Locked in: ${state.locked.join(", ")}`);
  if (mine.locked && !choice.changing) {
    return [h("h2", {}, "Locked in"), h("p", { class: "detail" }, capital(mine.locked)), others, row(button("Change it", () => set({ changing: true }))), moves(table)];
  }
  if (!mine.choosing) return [h("p", { class: "detail" }, table.board.details[0]), others, !table.asking && moves(table), mine.staff && staff(table)];
  const lock = async () => (await order({ say: declaration(table) })) && set({ changing: false });
  return [
    others,
    staff(table),
    row(
      button("No note", () => set({ place: -1, note: null, chord: 1 }), { "aria-pressed": choice.place === -1 }),
      !mine.staff && button("Higher and lower notes", () => set({ reach: !choice.reach, place: null }), { "aria-pressed": Boolean(choice.reach) }),
    ),
    mine.choosing === "full" && claims(table),
    choice.place !== null && button("Lock in", lock, { class: "main wide sticky" }),
    moves(table),
  ];
}
