// The reveal: each play face up, the winner's last, and every claim open to challenge.

import { link } from "/link.js";
import { button, capital, closeDialog, composed, h, hint, orderTo, row, showDialog, signed } from "/parts.js";

const BEAT_SECONDS = 0.45;

function challenge(player, { kind, target, own, words, price }) {
  const strike = orderTo("Strike", { player, kind, target, own });
  showDialog(`${player}: ${words}`, () => [
    h("p", { class: "lead words" }, `“Narrate ${price}.”`),
    hint(`Did ${player} do that? The table decides. If the claim is struck, the scene is counted again.`),
    row(
      button("It stands", closeDialog),
      composed(
        "Strike it",
        { ...strike, against: link.table.stamps.step },
        link.table.state.reveal?.plays[player],
        closeDialog,
      ),
    ),
  ]);
}

/** What the claims do not show of the total: the note's worth, and the drops that others made on it. */
function arithmetic({ height, total, claims }) {
  if (total == null) return null;
  const dropped = claims.reduce((rest, { target, worth }) => rest - (target ? 0 : worth), total - height);
  return h("small", {}, `Worth ${height}`, dropped < 0 && `, and ${signed(dropped)} from others`);
}

export function reveal({ state }) {
  if (!state.reveal) return null;
  const { scene, plays } = state.reveal;
  const winner = state.result?.scene === scene && state.result.winner;
  const rank = (name) => (name === winner ? Infinity : (plays[name].total ?? -Infinity));
  const names = Object.keys(plays).sort((a, b) => rank(b) - rank(a) || 0);
  const claim = (name, each) =>
    button([capital(each.words), " ", h("b", {}, signed(each.worth))], () => challenge(name, each), {
      class: "small",
      "aria-label": `Challenge ${name}: ${each.words}`,
    });
  const play = (name, at) =>
    h(
      "li",
      {
        class: `paper play${name === winner ? " winner" : ""}`,
        key: name,
        style: `--delay: ${(names.length - 1 - at) * BEAT_SECONDS}s`,
      },
      h(
        "div",
        {},
        h("h3", {}, name),
        h("p", { class: "words" }, capital(plays[name].note ?? "Burnt aloud"), arithmetic(plays[name])),
        h(
          "div",
          { class: "chips" },
          plays[name].claims.map((each) => claim(name, each)),
        ),
      ),
      h("p", { class: "figure" }, name === winner && h("span", { class: "stamp" }, "Wins"), plays[name].total),
    );
  return h(
    "section",
    { key: `reveal ${scene}`, "aria-label": "The reveal" },
    h("ul", { class: "plays" }, names.map(play)),
    names.some((name) => plays[name].claims.length) && hint("Not earned? Tap a claim to challenge it."),
  );
}
