// Which cards a tap chooses. It knows no rules: it only compares cards with the legal moves.
// client/picking.py is its twin. A choice lists its cards oldest first.

import { JOKER, rankOf, sorted, suitOf, without } from "../cards.js";
import { effectRank } from "../protocol/view.js";

/** @param {Wire.View} view @param {number} card */
const isWild = ({ rules }, card) => [JOKER, effectRank(rules, "wild_rank")].includes(rankOf(card));

/** Whether a joker or a wild card is there in the place of another.
 * @param {Wire.View} view @param {number} card @param {Wire.Move} move */
export const standsIn = (view, card, move) =>
  isWild(view, card) && (move.run || move.rank !== rankOf(card));

export class Picker {
  /** @param {Wire.View} view @param {boolean} suitsMatter */
  constructor(view, suitsMatter) {
    this.view = view;
    this.suitsMatter = suitsMatter;
    this.plays = view.decision?.legal.filter((move) => move.cards.length) ?? [];
    /** How many cards are to be given away or discarded, if that is the decision. */
    this.owed = view.decision?.options.length ? 0 : (view.decision?.count ?? 0);
  }

  /** Any card of a rank will do for another, unless its suit matters in that move.
   * @param {number[]} cards @param {Wire.Move} move */
  #kinds(cards, move) {
    return cards.map((card) => {
      const suitMatters = this.suitsMatter && !standsIn(this.view, card, move);
      return suitMatters || card === this.view.conditions.opening ? card : -rankOf(card);
    });
  }

  /** Ranks are a quick first sieve, since a hand can have thousands of plays.
   * @param {Wire.Move} move @param {number[]} cards */
  #holds(move, cards) {
    return (
      cards.every((card) => move.cards.some((it) => rankOf(it) === rankOf(card))) &&
      !without(this.#kinds(cards, move), this.#kinds(move.cards, move)).length
    );
  }

  /** The legal plays that hold all these cards. @param {number[]} cards */
  #holding(cards) {
    return this.plays.filter((move) => this.#holds(move, cards));
  }

  /** One of the cards for each kind, the lowest first.
   * @param {number[]} kinds @param {Wire.Move} move @param {number[]} cards */
  #taken(kinds, move, cards) {
    const left = sorted(cards);
    return kinds.flatMap((kind) => left.splice(this.#kinds(left, move).indexOf(kind), 1));
  }

  /** The legal plays of just these cards. A joker in a run can make several.
   * @param {number[]} cards */
  readings(cards) {
    const exact = this.plays.filter(
      (it) => it.cards.length === cards.length && this.#holds(it, cards),
    );
    return exact.map((move) => {
      const taken = this.#taken(this.#kinds(move.cards, move), move, cards);
      return { ...move, cards: move.run ? taken : sorted(taken) };
    });
  }

  /** @param {number} card */
  isBright(card) {
    return (
      !this.view.decision?.legal.length || this.plays.some((move) => this.#holds(move, [card]))
    );
  }

  /** What the smallest set needs. A run is left to the player, who will tap each card.
   * @param {number[]} cards */
  #missingFrom(cards) {
    const plays = this.#holding(cards);
    const fewest = Math.min(...plays.map((move) => move.cards.length));
    const standIns = (/** @type {Wire.Move} */ move) =>
      move.cards.filter((it) => rankOf(it) !== move.rank).length;
    const smallest = plays
      .filter((move) => move.cards.length === fewest)
      .sort((a, b) => standIns(a) - standIns(b));
    const [best] = smallest;
    if (smallest.some((move) => move.run || move.rank !== best.rank)) return [];
    const lacking = without(this.#kinds(best.cards, best), this.#kinds(cards, best));
    return sorted(this.#taken(lacking, best, without(this.view.hand, cards)));
  }

  /** @param {number[]} cards */
  #lookAlike(cards) {
    const { rules, decision, pile } = this.view;
    const naturals = cards.filter((it) => !isWild(this.view, it));
    const allShare = (/** @type {typeof rankOf} */ trait) => new Set(naturals.map(trait)).size <= 1;
    return allShare(rankOf) || (rules.runs && (!decision || !!pile?.run) && allShare(suitOf));
  }

  /** Whether the card can join the others without any of them being put back.
   * @param {number[]} chosen @param {number} card */
  goesWith = (chosen, card) => !without([...chosen, card], this.adding(chosen, card)).length;

  /** The choice after a tap on a card outside it, with the newest that can go with it.
   * @param {number[]} chosen @param {number} card */
  adding(chosen, card) {
    if (this.owed) return [...chosen, card].slice(-this.owed);
    if (!this.#holding([card]).length) {
      // Ahead of one's turn, or on the way to a misplay, there is no legal move to go by.
      return this.#lookAlike([...chosen, card]) ? [...chosen, card] : [card];
    }
    const kept = [card];
    for (const other of [...chosen].reverse()) {
      if (this.#holding([other, ...kept]).length) kept.unshift(other);
    }
    return [...this.#missingFrom(kept), ...kept];
  }

  /** The choice after a tap on a card in it. What was chosen together is let go together.
   * @param {number[]} chosen @param {number} card */
  removing(chosen, card) {
    const rest = without(chosen, [card]);
    const wasNeeded = this.readings(chosen).length && !this.readings(rest).length;
    return wasNeeded && !this.suitsMatter ? [] : rest;
  }
}
