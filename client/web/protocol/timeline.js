// A finished match, as any seat saw it after any step.

import { lastIndexIn } from "../lists.js";
import { after, seenBy } from "./view.js";

export class Timeline {
  /** The views just before each round's deal, by player, as far as they have been needed.
   * @type {Wire.View[][]} */
  #beforeDeals;

  /** @param {Wire.Replay} replay */
  constructor({ view, steps, starts }) {
    this.players = view.players;
    this.steps = steps;
    this.starts = starts;
    this.#beforeDeals = [view.players.map((_, me) => ({ ...view, me }))];
  }

  /** From 0. @param {number} step */
  roundOf(step) {
    return lastIndexIn(this.starts, (start) => start <= step);
  }

  /** Each player's view once this step is taken. @param {number} step */
  viewsAfter(step) {
    const round = this.roundOf(step);
    for (let known = this.#beforeDeals.length; known <= round; known++) {
      this.#beforeDeals.push(this.#playOut(known - 1, this.starts[known]));
    }
    return this.#playOut(round, step + 1);
  }

  /** @param {number} round @param {number} end */
  #playOut(round, end) {
    const steps = this.steps.slice(this.starts[round], end);
    return this.#beforeDeals[round].map((first) =>
      steps.reduce((view, { events, turn }) => after(view, seenBy(view.me, events), turn), first),
    );
  }
}
