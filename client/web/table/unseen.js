// The cards that are still out. It rests only on this seat's own cards and on what was played.

import { JOKER, RANKS, rankOf, rankSign, without } from "../cards.js";
import { h } from "../dom.js";
import { rankName } from "../names.js";
import { ofType } from "../protocol/view.js";
import { _, pieces } from "../speech.js";
import { chipRow } from "./taxes.js";

const SUITS = [0, 1, 2, 3];
const MOST_SHOWN = 12;

/** @param {Wire.Rules} rules */
function deck({ decks, jokers }) {
  const ofRank = (/** @type {number} */ rank) =>
    rank === JOKER ? Array(jokers).fill(JOKER * 4) : SUITS.map((suit) => rank * 4 + suit);
  return RANKS.flatMap(ofRank).flatMap((card) => Array(decks).fill(card));
}

/** @param {Wire.View} view */
const unseen = ({ hand, history, rules }) =>
  without(deck(rules), [
    ...hand,
    ...ofType(history, "Played").flatMap((it) => it.move.cards),
    ...ofType(history, "Discarded").flatMap((it) => it.cards),
  ]);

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
    h("p.empty", _("Cards that are neither in your hand nor played yet.")),
    h("ul.counter", [...new Set(deck(view.rules).map(rankOf))].map(tile)),
  ];
}

/** An ending cannot be worked out without them. @param {Wire.View} view */
export function lastUnseen(view) {
  const cards = unseen(view);
  return (
    cards.length <= MOST_SHOWN &&
    h("p.still-out", pieces("Still out: {cards}", { cards: chipRow(cards) }))
  );
}
