// A card is four times its rank, plus its suit.

export const JOKER = 16;
export const RANKS = [3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, JOKER];
const SIGNS = "3 4 5 6 7 8 9 10 J Q K A 2 ★".split(" ");

/** @param {number} card */
export const rankOf = (card) => card >> 2;
/** @param {number} card */
export const suitOf = (card) => card & 3;
/** @param {number} card */
export const isRed = (card) => suitOf(card) === 1 || suitOf(card) === 2;
/** @param {number} rank */
export const rankSign = (rank) => SIGNS[rank - 3];

/** Takes out one copy for each of `removed`. @param {number[]} cards @param {number[]} removed */
export function without(cards, removed) {
  const kept = [...cards];
  for (const card of removed) if (kept.includes(card)) kept.splice(kept.indexOf(card), 1);
  return kept;
}

/** By number, as a view keeps a hand. @param {number[]} cards */
export const sorted = (cards) => [...cards].sort((a, b) => a - b);

const SUITS_BY_COLOUR = [0, 1, 3, 2];

/** A hand as it is shown, as `arranged` in client/picking.py has it.
 * @param {number[]} cards @param {Wire.Pack} pack */
export function arranged(cards, { ranks }, bySuit = false) {
  const order = [...ranks, JOKER];
  const suit = (/** @type {number} */ card) =>
    rankOf(card) === JOKER ? SUITS_BY_COLOUR.length : SUITS_BY_COLOUR.indexOf(suitOf(card));
  const place = (/** @type {number} */ card) => order.indexOf(rankOf(card));
  return [...cards].sort((a, b) => (bySuit && suit(a) - suit(b)) || place(a) - place(b) || a - b);
}
