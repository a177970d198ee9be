// A seat's view, kept up to date from events as `engine/view.py` does it. It judges nothing.

import { RANKS, rankSign, sorted, without } from "../cards.js";
import { hasKey, lastIndexIn } from "../lists.js";
import { titleName } from "../names.js";
import { phrase } from "../speech.js";
import { blank } from "./codec.js";
import { READY_TITLES, USUAL_RANKS } from "./shapes.js";

/** @typedef {Wire.Update["events"][number]} Event */
/** @typedef {Wire.View["exchange"][number]} Secret */

/** @param {Event} event @returns {event is Secret} */
export const isSecret = (event) => ["PickedUp", "Handed", "Missed"].includes(event.type);

/** The events that a player may know of. @param {number | null} player @param {Event[]} events */
export function seenBy(player, events) {
  return events.filter((event) => {
    if (event.type === "Handed") return player === event.giver || player === event.taker;
    if (event.type === "Missed") return player === event.asker || player === event.payer;
    return event.type !== "PickedUp" || player === event.player;
  });
}

/** @param {Wire.View} before @param {Event[]} events @param {number | null} turn */
export function after(before, events, turn) {
  const view = { ...before, turn, decision: null };
  for (const event of events) {
    Object.assign(view, changes(view, event));
    if (isSecret(event)) view.exchange = [...view.exchange, event];
    else view.history = [...view.history, event];
  }
  return /** @type {Wire.View} */ (view);
}

/** @param {Wire.View} view @param {Event} event @returns {Partial<Wire.View>} */
function changes(view, event) {
  switch (event.type) {
    case "Played":
      return {
        ...shedding(view, event.player, event.move.cards),
        pile: event.transparent ? view.pile : event.move,
      };
    case "Cleared":
      return { pile: null };
    case "Dealt": {
      const { round, seating, counts } = event;
      const emptied = { hand: [], history: [], exchange: [], pile: null };
      return {
        round,
        seating,
        counts,
        phase: "exchange",
        conditions: { ...blank("Conditions"), pack: view.conditions.pack },
        ...emptied,
      };
    }
    case "PickedUp":
      return { hand: event.cards };
    case "Began":
      return { phase: "play" };
    case "Changed":
      return { conditions: event.conditions };
    case "Owes":
      return view.phase === "play" ? { phase: "duty" } : {};
    case "Discarded":
      return { ...shedding(view, event.player, event.cards), phase: "play" };
    case "Gave":
      return {
        counts: gaining(view, { [event.giver]: -event.count, [event.taker]: event.count }),
        phase: event.reason === "hand-on" ? "play" : view.phase,
      };
    case "Handed":
      // Secrets come last, so a seat that a gift put out of the round is already empty.
      if (placeOf(view, view.me) !== undefined) return {};
      if (event.giver === view.me) return { hand: without(view.hand, event.cards) };
      return { hand: sorted([...view.hand, ...event.cards]) };
    case "Finished":
      return {
        counts: gaining(view, { [event.player]: -view.counts[event.player] }),
        hand: event.player === view.me ? [] : view.hand,
      };
    case "RoundEnded":
      return { phase: "between", results: [...view.results, event] };
    case "Seated":
      return { seating: event.seating };
    case "LastRoundCalled":
      return { last_round: event.round };
    case "MatchEnded":
      return { phase: "over", ending: event };
    default:
      return {};
  }
}

/** @param {Wire.View} view @param {number} player @param {number[]} cards */
function shedding(view, player, cards) {
  const hand = player === view.me ? without(view.hand, cards) : view.hand;
  return { hand, counts: gaining(view, { [player]: -cards.length }) };
}

/** @param {Wire.View} view @param {Record<number, number>} gains */
const gaining = (view, gains) => view.counts.map((count, player) => count + (gains[player] ?? 0));

/**
 * @template {Event["type"]} T
 * @param {Event[]} events @param {T} type
 */
export function ofType(events, type) {
  return /** @type {Extract<Event, { type: T }>[]} */ (events.filter((it) => it.type === type));
}

/** 0 is first, and undefined is still in. @param {Wire.View} view @param {number | null} player */
export const placeOf = (view, player) =>
  ofType(view.history, "Finished").find((it) => it.player === player)?.place;

/** @param {Wire.View} view */
export const isResting = (view) => view.phase === "between" || view.phase === "over";

/** Whom the table waits for, as `View.awaited` has it. @param {Wire.View} view */
export function awaited(view) {
  if (view.turn !== null || view.ending) return view.turn === null ? [] : [view.turn];
  /** @type {Set<number>} */
  const owing = new Set();
  for (const event of view.history) {
    if (event.type === "Owes") owing.add(event.player);
    if (event.type === "Gave" && event.reason === "give") owing.delete(event.giver);
    if (event.type === "Seated" || event.type === "RoundEnded") owing.clear();
  }
  return [...owing];
}

/** How each player who is out of the running on this pile got there. @param {Wire.View} view */
export function sittingOut(view) {
  /** @type {Map<number, Wire.Passed | Wire.Skipped>} */
  let out = new Map();
  for (const event of view.history) {
    if (event.type === "Passed" || event.type === "Skipped") out.set(event.player, event);
    if (event.type === "Cleared") out.clear();
    if (event.type === "Played") out = new Map([...out].filter(([, it]) => isLocked(it)));
  }
  return new Map([...out].map(([player, event]) => [player, event.type]));
}

/** @param {Wire.Passed | Wire.Skipped} event */
const isLocked = (event) => event.type === "Passed" && event.locked;

/** The rank on which an option such as `eight_cuts` or `wild_rank` sits, if it is on.
 * @param {Record<string, unknown>} rules @param {string} option @returns {number | null} */
export function effectRank(rules, option) {
  if (rules[option] === true) return USUAL_RANKS[option] ?? null;
  return RANKS.find((it) => rankSign(it) === String(rules[option])) ?? null;
}

/** A phrase for a ready-made title, or the table's own text.
 * @param {Pick<Wire.Rules, "title_names">} rules @param {number} title */
export function titleOf({ title_names: names }, title) {
  if (typeof names !== "string") {
    const [name, keys] = [names[title], READY_TITLES[title]];
    return hasKey(keys, name) ? phrase(keys[name]) : name;
  }
  return names === "president" ? titleName(title) : phrase(`titles.${names}.${title + 1}`);
}

/** The cards that this seat has been handed since it last played. @param {Wire.View} view */
export function received(view) {
  const played = lastIndexIn(view.history, (it) => it.type === "Played" && it.player === view.me);
  const gifts = ofType(view.history.slice(played + 1), "Gave").filter((it) => it.taker === view.me);
  const handed = ofType(view.exchange, "Handed").filter((it) => it.taker === view.me);
  return handed.slice(handed.length - gifts.length).flatMap((it) => it.cards);
}
