// The game's things, as phrases. See president/words/names.py.

import { JOKER, RANKS, rankOf, suitOf } from "./cards.js";
import { phrase } from "./speech.js";

const RANK_KEYS = "3 4 5 6 7 8 9 10 jack queen king ace 2 joker".split(" ");
const SUIT_KEYS = ["clubs", "diamonds", "hearts", "spades"];
const TITLE_KEYS = ["president", "vice-president", "citizen", "vice-scum", "scum"];
const LARGEST_SPELLED = 10;

/** @param {number} rank */
const keyOf = (rank) => RANK_KEYS[RANKS.indexOf(rank)];
/** @param {number} count */
const spelled = (count) => (count <= LARGEST_SPELLED ? phrase(`number.${count}`) : count);

/** Such as "7" or "queen". @param {number} rank */
export const rankName = (rank) => phrase(`rank.${keyOf(rank)}`);
/** Such as "7s" or "queens". @param {number} rank */
export const ranksName = (rank) => phrase(`ranks.${keyOf(rank)}`);
/** @param {number} suit */
export const suitName = (suit) => phrase(`suit.${SUIT_KEYS[suit]}`);

/** Such as "queen of hearts". @param {number} card */
export function cardName(card) {
  const rank = rankName(rankOf(card));
  return rankOf(card) === JOKER ? rank : phrase("card", { rank, suit: suitName(suitOf(card)) });
}

/** @param {number[]} cards */
export const cardNames = (cards) => cards.map(cardName);
/** Such as "2 cards". @param {number} count */
export const cardCount = (count) => phrase("card-count", { count });

/** Such as "a queen" or "two 7s". @param {number} rank @param {number} count */
export const setName = (rank, count) =>
  phrase(`set.${keyOf(rank)}`, { count, number: spelled(count) });

/** Such as "two 7s", or "a run from 5 to 7", which also tells what any joker stands for.
 * @param {Pick<Wire.Move, "cards" | "rank" | "run" | "span">} move */
export function moveName({ cards, rank, run, span }) {
  if (!cards.length) return phrase("move.pass");
  const low = rank ?? rankOf(cards[0]);
  if (!run) return setName(low, cards.length);
  return phrase("move.run", {
    low: rankName(low),
    high: rankName(span[span.length - 1] ?? low + cards.length - 1),
  });
}

/** @param {number} title */
export const titleName = (title) => phrase(`title.${TITLE_KEYS[title]}`);

/** A place at a table, where 0 is "1st". @param {number} place */
export const ordinal = (place) =>
  place < 3 ? phrase(`place.${place + 1}`) : phrase("place.later", { number: place + 1 });

/** A bot's level. The server that names it also served its words. @param {string} level */
export const levelName = (level) => phrase(`level.${level}`);

/** What a person wrote, where a phrase could stand. @param {string} text */
export const verbatim = (text) => phrase("verbatim", { text });
