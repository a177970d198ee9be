// Which cards a tap chooses. It knows no rules: it only compares cards with the legal moves.

import { JOKER, rankOf, suitOf, without } from "../cards.js";

export class Chooser {
  /** @param {Wire.View} view @param {boolean} suitsMatter */
  constructor(view, suitsMatter) {
    this.view = view;
    this.suitsMatter = suitsMatter;
    this.plays = view.decision?.legal.filter((move) => move.cards.length) ?? [];
    /** How many cards are to be given away or discarded, if that is the decision. */
    this.owed = view.decision?.options.length ? 0 : (view.decision?.count ?? 0);
  }

  /** Unless suits matter, any card of a rank will do for another, but for the opening card.
   * @param {number} card */
  #kind = (card) =>
    this.suitsMatter || card === this.view.conditions.opening ? card : -rankOf(card);

  /** The legal plays that hold all these cards. @param {number[]} cards */
  #holding(cards) {
    const kinds = cards.map(this.#kind);
    return this.plays.filter((move) => !without(kinds, move.cards.map(this.#kind)).length);
  }

  /** The legal plays of just these cards. A joker in a run can make several.
   * @param {number[]} cards */
  readings(cards) {
    const exact = this.#holding(cards).filter((move) => move.cards.length === cards.length);
    return exact.map((move) => (this.suitsMatter ? move : { ...move, cards }));
  }

  /** @param {number} card */
  isBright(card) {
    return !this.view.decision?.legal.length || this.#holding([card]).length > 0;
  }

  /** Adds what the smallest legal play needs, if there is just one: a pair, or a whole rank.
   * @param {number[]} cards */
  #completed(cards) {
    const plays = this.#holding(cards);
    const fewest = Math.min(...plays.map((move) => move.cards.length));
    const jokers = (/** @type {Wire.Move} */ move) =>
      move.cards.filter((it) => rankOf(it) === JOKER).length;
    const smallest = plays
      .filter((move) => move.cards.length === fewest)
      .sort((a, b) => jokers(a) - jokers(b));
    const [best] = smallest;
    if (!best || smallest.some((it) => it.rank !== best.rank || it.run !== best.run)) return cards;
    const spare = without(this.view.hand, cards);
    const missing = without(best.cards.map(this.#kind), cards.map(this.#kind));
    const take = (/** @type {number} */ kind) =>
      spare.splice(spare.map(this.#kind).indexOf(kind), 1);
    return [...cards, ...missing.flatMap(take)];
  }

  /** Whether the card can join the others without starting afresh.
   * @param {number[]} chosen @param {number} card */
  goesWith(chosen, card) {
    if (this.owed) return chosen.length < this.owed;
    if (this.#holding(chosen).length && this.#holding([card]).length) {
      return this.#holding([...chosen, card]).length > 0;
    }
    // Ahead of one's turn, or on the way to a misplay, there is no legal move to go by.
    const naturals = [...chosen, card].filter((it) => rankOf(it) !== JOKER);
    const allShare = (/** @type {typeof rankOf} */ trait) => new Set(naturals.map(trait)).size <= 1;
    return allShare(rankOf) || (this.view.rules.runs && !this.view.decision && allShare(suitOf));
  }

  /** The choice after a tap on a card outside it, oldest first.
   * @param {number[]} chosen @param {number} card */
  adding(chosen, card) {
    if (this.goesWith(chosen, card)) return this.#completed([...chosen, card]);
    const swapped = [...chosen.slice(1), card];
    return this.owed || this.readings(swapped).length ? swapped : this.#completed([card]);
  }

  /** The choice after a tap on a card in it. What was chosen together is let go together.
   * @param {number[]} chosen @param {number} card */
  removing(chosen, card) {
    const rest = without(chosen, [card]);
    const wasNeeded = this.readings(chosen).length && !this.readings(rest).length;
    return wasNeeded && !this.suitsMatter ? [] : rest;
  }
}
