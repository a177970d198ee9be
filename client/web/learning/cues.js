// What a position gives occasion to explain, as in client/cues.py.

import { rankOf, sorted } from "../cards.js";
import { lastOf } from "../lists.js";
import { isResting, ofType, placeOf } from "../protocol/view.js";

const FEW_CARDS = 5;

/** The most pressing first: what has just happened, and then what the player is facing.
 * @param {Wire.View} view @returns {string[]} */
export function cues(view) {
  const clears = view.history.flatMap((it, at) => (it.type === "Cleared" ? [at] : []));
  const twoTricks = view.history.slice((lastOf(clears.slice(0, -1)) ?? -1) + 1);
  return [...twoTricks.reverse().flatMap((it) => [...ofEvent(it, view)]), ...ofPosition(view)];
}

/** What the player has given back, and then played, in this round. A pass is empty.
 * @param {Wire.View} view */
export function ownChoices({ exchange, history, me }) {
  const gifts = ofType(exchange, "Handed").filter((it) => it.reason === "give" && it.giver === me);
  const turns = history.flatMap((it) => {
    if (it.type === "Passed" && it.player === me) return [[]];
    return it.type === "Played" && it.player === me ? [it.move.cards] : [];
  });
  return [...gifts.map((it) => sorted(it.cards)), ...turns];
}

/** @param {Wire.View["history"][number]} event @param {Wire.View} view */
function* ofEvent(event, view) {
  if ("cause" in event && event.cause) yield event.cause;
  if (event.type === "Passed" && event.player === view.me) yield "own-pass";
  if (event.type === "Played") {
    if (event.move.run) yield "run";
    yield* event.move.cards.map((it) => `played.${rankOf(it)}`);
  }
}

/** @param {Wire.View} view */
function* ofPosition(view) {
  const own = lastOf(
    view.history,
    (it) => (it.type === "Played" || it.type === "Passed") && it.player === view.me,
  );
  if (isResting(view)) yield "scores";
  else if (placeOf(view, view.me) !== undefined) yield "out";
  else if (view.decision?.kind === "play") yield* ofTurn(view, view.decision, !own);
  else if (view.decision) yield view.decision.kind;
  else if (own) yield own.type === "Played" ? "has-played" : "has-passed";
  if (view.round > 1 && !own) yield "later-round";
}

/** @param {Wire.View} view @param {Wire.Decision} decision @param {boolean} isFirst */
function* ofTurn({ hand, pile }, { legal }, isFirst) {
  const plays = legal.filter((it) => it.cards.length);
  if (plays.some((it) => it.cards.length === hand.length)) {
    if (hand.length > 1) yield "last-set";
    if (!pile) yield "last-lead";
    yield "last-play";
  }
  if (isFirst) yield "first-turn";
  const task = !pile ? "lead" : plays.length ? "follow" : "cannot";
  if (pile && pile.cards.length > 1) yield `${task}-set`;
  yield task;
  if (hand.length <= FEW_CARDS) yield "few-cards";
  if (plays.some((it) => it.run)) yield "run";
  yield* plays.flatMap((it) => it.cards).map((it) => `playable.${rankOf(it)}`);
}
