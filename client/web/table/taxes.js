// The exchange, as this seat saw it.

import { cardChip } from "../art/faces.js";
import { h } from "../dom.js";
import { cardCount, cardNames } from "../names.js";
import { ofType } from "../protocol/view.js";
import { _, listed, say } from "../speech.js";

/** Who pays whom, from the deal until the first card is played. @param {Wire.View} view */
export function taxes({ history }) {
  if (history.some((it) => it.type === "Played")) return [];
  const asked = ofType(history, "Owes").filter((it) => it.kind === "ask");
  if (asked.length)
    return asked.map((it) => ({ payer: it.other ?? 0, receiver: it.player, count: it.count }));
  const paid = ofType(history, "Gave").filter((it) => it.reason === "tax");
  return paid.map((it) => ({ payer: it.giver, receiver: it.taker, count: it.count }));
}

/** @param {number[]} cards */
export const chipRow = (cards) =>
  h(
    "span.chip-row",
    { role: "img", "aria-label": listed(cardNames(cards)) },
    cards.map((it) => cardChip(it)),
  );

/** @param {Wire.View} view */
export function taxPanel(view) {
  const name = (/** @type {number} */ player) =>
    h("bdi", player === view.me ? _("You") : view.players[player]);
  /** @param {number} giver @param {number} taker @param {number} count */
  const flow = (giver, taker, count) => {
    const seen = ofType(view.exchange, "Handed").filter(
      (it) => it.giver === giver && it.taker === taker,
    );
    const isDone = ofType(view.history, "Gave").some((it) => it.giver === giver);
    const cards = seen.length
      ? chipRow(seen.flatMap((it) => it.cards))
      : isDone
        ? say(cardCount(count))
        : "…";
    return h("li", h("span.flow", name(giver), " → ", name(taker)), h("span", cards));
  };
  const due = taxes(view);
  return (
    due.length > 0 &&
    h(
      "section.taxes",
      h("h2", _("Losers pay tax to winners")),
      due.map(({ payer, receiver, count }) =>
        h("ul", flow(payer, receiver, count), flow(receiver, payer, count)),
      ),
    )
  );
}
