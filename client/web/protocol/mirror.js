// The page's copy of what the server has told it, as `client/mirror.py` keeps it.

import { lastOf } from "../lists.js";
import { after } from "./view.js";

const CHAT_KEPT = 200;
const ROUNDS_KEPT = 2;

/** Seconds, on a clock that keeps running while a phone sleeps. */
export const now = () => Date.now() / 1000;

/** An offer's type, and any fields that its request must have.
 * @typedef {{ type: Wire.Request["type"], [field: string]: unknown }} Pattern */

/** Several are asked at once in an exchange, and one's answer leaves the others' questions.
 * @param {Wire.View} view @param {Wire.Update["events"]} events */
const questionStands = ({ phase, me }, events) =>
  phase === "exchange" &&
  events.every((it) =>
    it.type === "Gave"
      ? it.giver !== me && it.taker !== me
      : it.type === "Owes" && it.player !== me,
  );

/** All that is known of one table. */
export class TableMirror {
  /** @type {Wire.TableInfo | null} */ info = null;
  /** @type {Wire.View | null} */ view = null;
  /** Each line knows the state in which it was heard.
   * @type {Array<Wire.Said & { number: number, isNews: boolean, match: number, view: Wire.View | null }>} */
  chat = [];
  /** All that this member may do now, besides playing cards. @type {Wire.Offer[]} */ offers = [];
  offersHints = false;
  /** Whether the lock and the password are this member's to change. */ guards = false;
  /** @type {Wire.Standing[]} */ standings = [];
  /** How the last few rounds ended, for the log. @type {Wire.View[]} */ pastRounds = [];
  /** @type {number | null} */ nextDealAt = null;
  /** @type {Wire.Clock[]} */ #clocks = [];
  #clocksFrom = 0;
  /** @type {Wire.Decision | undefined} */ #asked;
  askedSeq = 0;
  matchNumber = 0;
  seq = 0;

  /** @param {Wire.Joined} joined */
  constructor({ code, member }) {
    this.code = code;
    this.memberId = member;
  }

  get members() {
    return this.info ? [...this.info.seats, ...this.info.watchers] : [];
  }

  /** Undefined for a watcher too far down the list to be named. */
  get me() {
    return this.member(this.memberId);
  }

  /** @param {number} id */
  member(id) {
    return this.members.find((it) => it.id === id);
  }

  /** @param {Pattern} pattern */
  offersLike(pattern) {
    const fields = Object.entries(pattern);
    return this.offers.filter(({ request }) =>
      fields.every(([name, value]) => Reflect.get(request, name) === value),
    );
  }

  /** @param {Pattern} pattern @returns {Wire.Offer | undefined} */
  offer(pattern) {
    return this.offersLike(pattern)[0];
  }

  /** The view with the scores that count, which are by person and not by seat.
   * @param {Wire.View} view @returns {Wire.View} */
  scored(view) {
    return this.info?.sheet.length ? { ...view, results: this.info.sheet } : view;
  }

  get isDealtIn() {
    const isSeated = this.info?.seats.some((it) => it.id === this.memberId);
    return Boolean(isSeated && this.view?.seating.includes(this.view.me ?? -1));
  }

  /** The state that an action sent now would answer. */
  get answeringSeq() {
    const decision = this.view?.decision;
    return decision && decision.kind !== "jump-in" ? this.askedSeq : this.seq;
  }

  get isCountingDown() {
    return !this.info?.paused && (this.#clocks.length > 0 || this.nextDealAt !== null);
  }

  /** Null if that player has no clock running. @param {number | null} player */
  timeLeft(player) {
    const clock = this.#clocks.find((it) => it.player === player);
    if (!clock || this.info?.paused) return null;
    const left = clock.seconds - (now() - this.#clocksFrom);
    return { seconds: Math.max(0, left), bank: Math.max(0, clock.bank + Math.min(0, left)) };
  }

  /** @param {Wire.Reply} reply */
  apply(reply) {
    if (reply.type === "Update" && this.view) {
      const [player, seconds] = [reply.turn, this.info?.settings.clock];
      if (this.view.round && reply.events.some((it) => it.type === "Dealt")) {
        this.pastRounds = [...this.pastRounds, this.view].slice(-ROUNDS_KEPT);
      }
      const decision = questionStands(this.view, reply.events) ? this.view.decision : null;
      this.view = { ...after(this.view, reply.events, reply.turn), decision };
      this.seq += 1;
      this.#startClocks(seconds && player !== null ? [{ player, seconds, bank: 0 }] : [], null);
    } else if (reply.type === "Ask" && this.view) {
      // A question that is repeated stays the same object, and so keeps its hint.
      if (reply.seq === this.askedSeq && this.view.decision === this.#asked) return;
      [this.askedSeq, this.#asked] = [reply.seq, reply.decision];
      this.view = { ...this.view, decision: reply.decision };
    } else if (reply.type === "Clocks") {
      this.#startClocks(reply.clocks, reply.next_deal);
    } else if (reply.type === "Snapshot") {
      if (reply.match !== this.matchNumber) this.pastRounds = [];
      [this.seq, this.matchNumber, this.view] = [reply.seq, reply.match, reply.view];
    } else if (reply.type === "Table") {
      if (reply.info.rung !== this.info?.rung) this.pastRounds = [];
      this.info = reply.info;
    } else if (reply.type === "Offers") {
      [this.offers, this.offersHints, this.guards] = [reply.offers, reply.hints, reply.guards];
    } else if (reply.type === "Standings") {
      this.standings = reply.rows;
    } else if (reply.type === "Said") {
      // Old chat is sent again on joining, ahead of the snapshot.
      const { view, matchNumber: match } = this;
      const number = (lastOf(this.chat)?.number ?? 0) + 1;
      const line = { ...reply, number, isNews: !!view, match, view };
      this.chat = [...this.chat.slice(1 - CHAT_KEPT), line];
    }
  }

  stopClocks() {
    this.#startClocks([], null);
  }

  /** @param {Wire.Clock[]} clocks @param {number | null} nextDeal */
  #startClocks(clocks, nextDeal) {
    [this.#clocks, this.#clocksFrom] = [clocks, now()];
    this.nextDealAt = nextDeal === null ? null : now() + nextDeal;
  }
}
