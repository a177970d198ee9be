// Each event as whole sentences, with its cause. See client/narration.py.

import { JOKER, rankOf, suitOf } from "./cards.js";
import {
  effectRanks,
  isReversed,
  nameOf,
  PRESIDENT,
  pointsName,
  SCUM,
  titleOf,
  verdict,
} from "./labels.js";
import { lastIndexIn, lastOf } from "./lists.js";
import {
  cardCount,
  cardNames,
  moveName,
  ordinal,
  rankName,
  ranksName,
  setName,
  suitName,
} from "./names.js";
import { blank } from "./protocol/codec.js";
import { WORDING } from "./protocol/shapes.js";
import { effectRank, isSecret, ofType } from "./protocol/view.js";
import { inARow, phrase, say } from "./speech.js";
import { standsIn } from "./table/selection.js";

/** @typedef {import("./protocol/view.js").Event} Event */
/** @typedef {import("./speech.js").Phrase} Phrase */
/** @typedef {ReturnType<typeof told>} Told */

const SETBACKS = ["tax.you", "skipped.matched.you", "skipped.rank.you", "hand-on.to-you"];

/** A line of the log. A screen may draw its `cards`, or its `move`, in place of `{cards}`.
 * @param {Phrase} phrase @param {"" | "quiet" | "good" | "bad" | "grand"} tone
 * @param {number[]} cards @param {Wire.Move | null} move */
export const told = (phrase, tone = "", cards = [], move = null) => ({ phrase, tone, cards, move });

/** A line, if there is anything to say. @param {Phrase | false | null} said @param {Told["tone"]} tone */
const tell = (said, tone = "") => (said ? [told(said, tone)] : []);

/** @param {Told[]} lines */
export const inWords = (lines) => inARow(lines.map((it) => say(it.phrase)));

/** The round so far. @param {Wire.View} view */
export const story = (view) => narrate([...view.history, ...view.exchange], view);

/** The latest events in the view. Each secret is told in the place of what it explains.
 * @param {Event[]} events @param {Wire.View} view */
export function narrate(events, view) {
  const secrets = events.filter((it) => it.type === "Handed" || it.type === "Missed");
  const open = events.filter((it) => !isSecret(it));
  const past = view.history.slice(0, Math.max(0, view.history.length - open.length));
  const all = open.flatMap((event) => {
    const taken = event.type === "Gave" ? takeSecrets(event, secrets) : [];
    const said = (taken.length ? taken : [event]).flatMap((it) => lines(it, view, past));
    said.push(...causes(event, view, past).map((it) => told(it, "quiet")));
    past.push(/** @type {Wire.View["history"][number]} */ (event));
    return said;
  });
  all.push(...secrets.flatMap((it) => lines(it, view, past)));
  return all.map((it) =>
    SETBACKS.includes(it.phrase.key) ? told(it.phrase, "bad", it.cards) : it,
  );
}

/** A few words for a banner, if the event deserves one. A clearing is the view's latest.
 * @param {Event} event @param {Wire.View} view @returns {Phrase | null} */
export function headline(event, view) {
  const crowning = (/** @type {number} */ player, /** @type {number} */ title) =>
    about("banner.title", view, player, { title: titleOf(view, title) });
  switch (event.type) {
    case "Played":
      return event.jumped_in ? phrase("banner.jump-in") : null;
    case "Misplayed":
      return phrase("banner.misplay");
    case "Cleared": {
      if (!event.cause) return phrase("banner.unanswered");
      const end = lastIndexIn(view.history, (it) => it.type === "Cleared");
      return worded("banner", event, view, lastPlay(view.history.slice(0, end)));
    }
    case "Changed":
      return worded("banner", event, view, blank("Move"));
    case "Finished":
      if (event.cause) return worded("banner", event, view, blank("Move"));
      return event.place === 0 ? crowning(event.player, PRESIDENT) : null;
    case "RoundEnded":
      return crowning(event.finish[event.finish.length - 1], SCUM);
    case "LastRoundCalled":
      return phrase("banner.last-round");
    case "MatchEnded":
      return verdict(view, event);
    default:
      return null;
  }
}

/** What was out of the ordinary in how the match ended, and in who won it.
 * @param {Wire.View} view @param {Wire.MatchEnded} ending */
export function causesOfEnd(view, { cause, perpetual_scum, winners, tied }) {
  const { target_points, winning_streak, losing_streak } = view.rules;
  const won = { title: titleOf(view, PRESIDENT), count: winning_streak };
  const lost = { title: titleOf(view, SCUM), count: losing_streak };
  const names = [...winners, ...tied].map((it) => view.players[it]);
  return [
    cause === "host" && phrase("ended.host"),
    cause === "target_points" &&
      phrase("ended.target", { points: pointsName(view, target_points) }),
    cause === "winning_streak" && phrase("ended.winning-streak", won),
    perpetual_scum !== null && about("ended.losing-streak", view, perpetual_scum, lost),
    tied.length > 0 && phrase("ended.tie", { names }),
  ].filter((it) => it !== false);
}

/** @param {Event[]} events @returns {Wire.Move} */
const lastPlay = (events) => lastOf(events, (it) => it.type === "Played")?.move ?? blank("Move");

/** The cards that were handed over, after any ranks that were asked for in vain.
 * @param {Wire.Gave} gave @param {Array<Wire.Handed | Wire.Missed>} secrets */
function takeSecrets({ giver, taker }, secrets) {
  const theirs = secrets.filter((it) => {
    const audience = it.type === "Handed" ? [it.giver, it.taker] : [it.asker, it.payer];
    return audience.includes(giver) && audience.includes(taker);
  });
  const taken = theirs.slice(0, theirs.findIndex((it) => it.type === "Handed") + 1 || undefined);
  for (const secret of taken) secrets.splice(secrets.indexOf(secret), 1);
  return taken;
}

/** The sentence in the form that fits its reader.
 * @param {string} key @param {Wire.View} view @param {number} player
 * @param {Phrase["args"]} args @param {number | null} to */
function about(key, { me, players }, player, args = {}, to = null) {
  const form = player === me ? ".you" : to !== null && to === me ? ".to-you" : "";
  return phrase(key + form, { name: players[player], other: players[to ?? player], ...args });
}

/** @param {Event} event @param {Wire.View} view @param {Event[]} past @returns {Told[]} */
function lines(event, view, past) {
  const top = lastPlay(past);
  switch (event.type) {
    case "Dealt": {
      const isAbsent = view.me !== null && !event.seating.includes(view.me);
      return [
        told(phrase(isAbsent ? "dealt.without-you" : "dealt", { round: event.round }), "grand"),
        ...tell(event.set > 1 && phrase("dealt.set", { number: event.set })),
        ...tell(event.aside > 0 && phrase("dealt.aside", { count: event.aside }), "quiet"),
      ];
    }
    case "Began":
      return [told(about("began", view, event.leader), "quiet")];
    case "Played": {
      const { player, move, jumped_in } = event;
      const said = about(jumped_in ? "jumped-in" : "played", view, player, {
        cards: playName(view, move),
      });
      return [told(said, "", move.cards, move)];
    }
    case "Passed":
      if (event.cause) return [told(about("forfeited", view, event.player), "quiet")];
      if (event.locked && event.player === view.me) return [told(phrase("passed.locked"), "quiet")];
      return [told(about("passed", view, event.player), "quiet")];
    case "Misplayed":
      return [told(about("misplayed", view, event.player), "bad")];
    case "Skipped":
      return tell(worded("skipped", event, view, top));
    case "Cleared": {
      const { cause, heir } = event;
      const said = cause ? worded("cleared", event, view, top) : phrase("cleared.unanswered");
      const lead = heir !== null && about("heir", view, heir, { title: titleOf(view, SCUM) });
      return [...tell(said, cause ? "good" : "quiet"), ...tell(lead)];
    }
    case "Changed": {
      if (event.cause !== "first_lead") return tell(worded("changed", event, view, top), "bad");
      const cards = event.conditions.opening ? [event.conditions.opening] : [];
      return [told(phrase("changed.opening", { cards: cardNames(cards) }), "quiet", cards)];
    }
    case "Finished":
      if (event.cause) return tell(worded("finished", event, view, top), "bad");
      return tell(about("finished", view, event.player, { place: ordinal(event.place) }), "good");
    case "Owes":
      return owed(event, view);
    case "Gave":
    case "Handed":
      return [transfer(event, view)];
    case "Missed":
      return [
        told(about("missed", view, event.asker, { ranks: ranksName(event.rank) }, event.payer)),
      ];
    case "Discarded": {
      const { player, cards } = event;
      return [told(about("discarded", view, player, { cards: cardNames(cards) }), "", cards)];
    }
    case "RoundEnded":
      return roundEnded(event, view);
    case "Seated":
      return [
        told(phrase("seated", { names: event.seating.map((it) => view.players[it]) }), "quiet"),
      ];
    case "LastRoundCalled":
      if (event.by_host) return [told(phrase("last-round.host"), "grand")];
      return [told(about("last-round", view, event.player, { round: event.round }), "grand")];
    case "MatchEnded":
      return [
        ...causesOfEnd(view, event).map((it) => told(it)),
        told(verdict(view, event), "grand"),
      ];
    default:
      return [];
  }
}

/** The rule behind a tax, or behind a play that would otherwise look wrong.
 * @param {Event} event @param {Wire.View} view @param {Event[]} past */
function causes(event, view, past) {
  const found = [];
  if (event.type === "Gave" && event.reason === "tax") {
    const paid = ofType(past, "Gave").map((it) => it.cause);
    if (!paid.length && view.rules.give_back !== "ask") found.push(phrase("tax.highest"));
    if (event.cause === "presidential_fall" && !paid.includes(event.cause)) {
      found.push(
        phrase("tax.fall", { president: titleOf(view, PRESIDENT), scum: titleOf(view, SCUM) }),
      );
    }
  }
  if (event.type === "Played" && !event.jumped_in) {
    const { move } = event;
    const under = lastOf(past, (it) => it.type === "Played" || it.type === "Cleared");
    const extra = under?.type === "Played" ? move.cards.length - under.move.cards.length : 0;
    const ranks = ranksName(move.rank ?? JOKER);
    if (move.cards.some((it) => rankOf(it) !== JOKER && standsIn(view, it, move))) {
      found.push(phrase("odd.wild", { ranks: effectRanks(view, "wild_rank") }));
    }
    if (event.transparent) found.push(phrase("odd.transparent", { ranks }));
    else if (extra) found.push(phrase(extra > 0 ? "odd.more" : "odd.fewer", { ranks }));
  }
  return found;
}

/** @param {Wire.Owes} event @param {Wire.View} view */
function owed({ player, kind, count, other }, view) {
  if (kind === "ask")
    return [told(about("asking", view, player, { cards: cardCount(count) }, other))];
  if (kind === "sit") return [told(about("picking-seat", view, player))];
  const asking = Object.keys(WORDING).filter((option) => WORDING[option].duty === kind);
  return asking.map((option) => told(phrase(`owes.${kind}`, { ranks: effectRanks(view, option) })));
}

/** @param {Wire.Gave | Wire.Handed} event @param {Wire.View} view */
function transfer(event, view) {
  const { giver, taker, reason } = event;
  const seen = event.type === "Handed" ? event.cards : [];
  const cards = event.type === "Gave" ? cardCount(event.count) : cardNames(seen);
  const place = reason === "tax" && ordinal(view.results[view.round - 2].finish.indexOf(giver));
  return told(about(reason, view, giver, { cards, place }, taker), "", seen);
}

/** The event in the words of the house rule that caused it. `top` is the last play.
 * @param {"cleared" | "skipped" | "changed" | "finished" | "banner"} part
 * @param {Wire.Cleared | Wire.Skipped | Wire.Changed | Wire.Finished} event
 * @param {Wire.View} view @param {Wire.Move} top */
function worded(part, event, view, top) {
  const now = event.type === "Changed" ? event.conditions : view.conditions;
  /** @type {Record<string, unknown>} */
  const facts = { ...now, reversed: isReversed(now), lowest: top.rank === now.pack.ranks[0] };
  const keys = WORDING[event.cause]?.[part];
  const key = Array.isArray(keys) ? keys[facts[keys[0]] ? 1 : 2] : keys;
  if (!key) return null;
  const helper = event.type === "Finished" && top.cards.find((it) => standsIn(view, it, top));
  const args = {
    ranks: ranksName(effectRank(view.rules, event.cause) ?? top.rank ?? JOKER),
    move: helper ? setName(rankOf(helper), 1) : playName(view, top),
    suits: [...new Set(now.lock)].map(suitName),
    place: ordinal("place" in event ? event.place : 0),
    title: titleOf(view, PRESIDENT),
  };
  return part !== "banner" && "player" in event
    ? about(key, view, event.player, args)
    : phrase(key, args);
}

/** With its suits, where a rule of this table turns on them.
 * @param {Wire.View} view @param {Wire.Move} move */
function playName(view, move) {
  const real = move.cards.filter((it) => rankOf(it) !== JOKER && !standsIn(view, it, move));
  const inForce = Object.entries(view.rules).filter(([option, isOn]) => isOn && WORDING[option]);
  const isSuited = inForce.some(([option]) =>
    real.every((it) => WORDING[option].suited.includes(it)),
  );
  if (!real.length || !isSuited) return moveName(move);
  const suits = [...new Set(real.map(suitOf))].map(suitName);
  if (move.cards.length > 1) return phrase("in-suits", { cards: moveName(move), suits });
  return phrase("the-card", { rank: rankName(rankOf(real[0])), suit: suits });
}

/** @param {Wire.RoundEnded} event @param {Wire.View} view */
function roundEnded({ finish, titles, totals, streaks, set_bonus }, view) {
  const standings = finish.map((player) => {
    const [title, points] = [titleOf(view, titles[player]), pointsName(view, totals[player])];
    return phrase("standing", { name: nameOf(view, player), title, points });
  });
  const [first, title] = [finish[0], titleOf(view, PRESIDENT)];
  const bonuses = {
    streak: streaks[first] > 1 ? view.rules.streak_bonus : 0,
    "set-bonus": set_bonus,
  };
  const earned = Object.entries(bonuses).flatMap(([key, bonus]) =>
    tell(bonus > 0 && about(key, view, first, { title, points: pointsName(view, bonus) }), "good"),
  );
  return [...earned, told(phrase("round-over", { standings }), "grand")];
}
