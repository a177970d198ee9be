// The cards that are still out. It rests only on this seat's own cards and on what was played.

import { JOKER, rankOf, rankSign, without } from "../cards.js";
import { h } from "../dom.js";
import { rankName } from "../names.js";
import { blank } from "../protocol/codec.js";
import { ofType } from "../protocol/view.js";
import { _, phrase, pieces, say } from "../speech.js";
import { chipRow } from "./taxes.js";

const SUITS = [0, 1, 2, 3];
const MOST_SHOWN = 12;

/** @param {Wire.View} view */
const dealOf = ({ history }) => ofType(history, "Dealt")[0] ?? blank("Dealt");

/** From the lowest rank up. @param {Wire.View} view */
function deck(view) {
  const suited = view.conditions.pack.ranks.flatMap((rank) => SUITS.map((suit) => rank * 4 + suit));
  const cards = [...suited, ...Array(view.rules.jokers).fill(JOKER * 4)];
  return cards.flatMap((card) => Array(dealOf(view).decks).fill(card));
}

/** @param {Wire.View} view */
const unseen = (view) =>
  without(deck(view), [
    ...view.hand,
    ...ofType(view.history, "Played").flatMap((it) => it.move.cards),
    ...ofType(view.history, "Discarded").flatMap((it) => it.cards),
  ]);

/** @param {Wire.View} view */
function asideNote(view) {
  const count = dealOf(view).aside;
  return count > 0 && [" ", say(phrase("unseen.aside", { count }))];
}

/** @param {Wire.View} view */
export function unseenRanks(view) {
  const cards = unseen(view);
  const tile = (/** @type {number} */ rank) => {
    const number = cards.filter((it) => rankOf(it) === rank).length;
    const label = _("{rank}: {number} unseen", { rank: rankName(rank), number });
    const props = { class: { gone: !number }, "aria-label": label };
    return h("li", props, h("b", rankSign(rank)), h("span", `×${number}`));
  };
  return [
    h("p.empty", _("Cards that are neither in your hand nor played yet."), asideNote(view)),
    h("ul.counter", [...new Set(deck(view).map(rankOf))].map(tile)),
  ];
}

/** An ending cannot be worked out without them. @param {Wire.View} view */
export function lastUnseen(view) {
  const cards = unseen(view);
  return (
    cards.length <= MOST_SHOWN &&
    h("p.still-out", pieces("Still out: {cards}", { cards: chipRow(cards) }), asideNote(view))
  );
}
