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

/** @param {number[]} cards */
export const sorted = (cards) => [...cards].sort((a, b) => a - b);
