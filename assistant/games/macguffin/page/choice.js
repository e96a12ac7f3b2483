// What this player has circled and not yet locked in. It stays on the phone, and starts afresh with each contest.

import { remembered } from "/dom.js";
import { toast } from "/link.js";
import { ask, capital, redraw } from "/parts.js";

const BURNT_FROM = { staccato: ["staccati", "dots"], sharp: ["sharps"], flat: ["flats"], rest: ["rests"] };

/** `picks` are { name, target, place }, one for each mark or claim. A lyric's place is among the staff's lyrics. */
export let choice = remembered("circled", () => choice) ?? {};

export function follow({ seat, state, mine, sheet }) {
  const contest = JSON.stringify([seat, state.id, state.scene, mine.round, mine.choosing === "bare", sheet]);
  if (choice.contest !== contest) choice = { contest, note: null, chord: 1, picks: [], ladder: null };
  if (mine.lock && !choice.note) restore(mine.lock);
  else if (!mine.lock && mine.choosing === "full") choice.picks = choice.picks.filter((pick) => offerFor(mine, pick));
}

/** On a new phone, "Change it" starts from what was locked. */
function restore({ note, circled }) {
  choice.note = note;
  for (const { kind, own, count, target, places, which } of circled) {
    if (kind === "chord") choice.chord = count;
    else
      for (let at = 0; at < count; at++)
        choice.picks.push({
          name: own?.name.toLowerCase() ?? kind,
          target,
          place: which ? which - 1 : (places[at] ?? null),
        });
  }
}

export const offersFor = (mine, name) => mine.claims.filter((offer) => offer.kind === name);
export const offerFor = (mine, pick) => offersFor(mine, pick.name).find((offer) => offer.target === pick.target);
export const picked = (name) => choice.picks.filter((pick) => pick.name === name);
export const markBoxes = (strip, kind) => BURNT_FROM[kind].flatMap((drawn) => strip[drawn] ?? []);

export function chooseNote(note) {
  Object.assign(choice, { note, chord: 1 });
  redraw();
}

export function unpick(pick) {
  choice.picks = choice.picks.filter((other) => other !== pick);
  redraw();
}

/** Circles one more. A drop asks on whom, if there is a choice. */
export function pick({ mine, state }, name, place) {
  const [already, all] = [picked(name), offersFor(mine, name)];
  const offers = all.filter(
    (offer) => offer.mark || !offer.target || !already.some(({ target }) => target === offer.target),
  );
  if (!all.length) return toast(`No ${name} just now.`);
  if (all[0].mark && already.length >= all[0].most) return toast(`No more than ${all[0].most} of those now.`);
  if (!all[0].mark && !all[0].target) already.forEach(unpick);
  const add = ({ target }) => (choice.picks.push({ name, target, place }), redraw());
  if (offers.length <= 1) return offers.forEach(add);
  const demon = ({ target, worth }) =>
    `${target}, −${-worth}${state.characters[target]?.liability ? `: ${state.characters[target].liability}` : ""}`;
  ask(
    `${capital(name)} on whom?`,
    null,
    offers.map((offer) => [name === "liability" ? demon(offer) : offer.target, () => add(offer)]),
  );
}

/** Before anyone's drops. */
export function total(mine) {
  if (choice.note?.height == null) return null;
  if (mine.choosing === "bare") return choice.note.height;
  const bumps = choice.picks.filter((each) => !each.target).map((each) => offerFor(mine, each)?.worth ?? 0);
  return bumps.reduce((sum, worth) => sum + worth, choice.note.height + choice.chord - 1 + mine.aloud);
}

/** The fields of the order that locks it in. */
export function declaration(mine) {
  const claims = mine.claims.flatMap((offer) => {
    const { kind, own, target } = offer.claim;
    const picks = picked(offer.kind).filter((each) => each.target === target);
    const places = picks.map(({ place }) => place).filter((place) => place !== null);
    if (kind === "chord") return choice.chord > 1 ? [{ kind, count: choice.chord }] : [];
    if (kind === "lyric") return picks.map(() => ({ kind, which: places.length ? places[0] + 1 : 0 }));
    return picks.length
      ? [{ kind, own, target, count: picks.length, places: places.length === picks.length ? places : [] }]
      : [];
  });
  return { note: choice.note, claims };
}
