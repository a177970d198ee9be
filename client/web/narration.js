// Each event as whole sentences, with its cause. See client/narration.py.

import { JOKER, RANKS, rankOf } from "./cards.js";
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
import { cardCount, cardNames, moveName, ordinal, ranksName, setName, suitName } from "./names.js";
import { blank } from "./protocol/codec.js";
import { ofType } from "./protocol/view.js";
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

/** @param {Told[]} lines */
export const inWords = (lines) => inARow(lines.map((it) => say(it.phrase)));

/** The round so far. @param {Wire.View} view */
export const story = (view) => narrate([...view.history, ...view.exchange], view);

/** The latest events in the view. Each secret is told in the place of what it explains.
 * @param {Event[]} events @param {Wire.View} view */
export function narrate(events, view) {
  const secrets = events.filter((it) => it.type === "Handed" || it.type === "Missed");
  const open = events.filter((it) => !["Handed", "Missed", "PickedUp"].includes(it.type));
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
      const end = lastIndexIn(view.history, (it) => it.type === "Cleared");
      const { kind, ranks } = clearing(event.cause, view, lastPlay(view.history.slice(0, end)));
      return phrase(`banner.${kind === "reversed" ? "rank" : kind}`, { ranks });
    }
    case "Changed":
      if (event.cause !== "revolution") return null;
      return phrase(`banner.${event.conditions.revolution ? "" : "counter-"}revolution`);
    case "Finished":
      if (event.cause)
        return phrase(event.cause === "downfall" ? "banner.downfall" : "banner.foul");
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
      ];
    }
    case "Began":
      return [told(about("began", view, event.leader), "quiet")];
    case "Played": {
      const { player, move, jumped_in } = event;
      const said = about(jumped_in ? "jumped-in" : "played", view, player, {
        cards: moveName(move),
      });
      return [told(said, "", move.cards, move)];
    }
    case "Passed":
      if (event.cause) return [told(about("forfeited", view, event.player), "quiet")];
      if (event.locked && event.player === view.me) return [told(phrase("passed.locked"), "quiet")];
      return [told(about("passed", view, event.player), "quiet")];
    case "Misplayed":
      return [told(about("misplayed", view, event.player), "bad")];
    case "Skipped": {
      const key = event.cause === "five_skips" ? "skipped.rank" : "skipped.matched";
      return [told(about(key, view, event.player, { ranks: effectRanks(view, "five_skips") }))];
    }
    case "Cleared": {
      const { kind, ranks } = clearing(event.cause, view, top);
      return [told(phrase(`cleared.${kind}`, { ranks }), kind === "unanswered" ? "quiet" : "good")];
    }
    case "Changed":
      return changed(event, view, top);
    case "Finished":
      return [finished(event, view, top)];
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
  if (kind === "give") return [];
  const ranks = effectRanks(view, kind === "discard" ? "ten_discards" : "seven_gives");
  return [told(phrase(`owes.${kind}`, { ranks }))];
}

/** @param {Wire.Gave | Wire.Handed} event @param {Wire.View} view */
function transfer(event, view) {
  const { giver, taker, reason } = event;
  const seen = event.type === "Handed" ? event.cards : [];
  const cards = event.type === "Gave" ? cardCount(event.count) : cardNames(seen);
  const place = reason === "tax" && ordinal(view.results[view.round - 2].finish.indexOf(giver));
  return told(about(reason, view, giver, { cards, place }, taker), "", seen);
}

/** What really cleared the pile, and the rank that did it.
 * @param {string} cause @param {Wire.View} view @param {Wire.Move} top */
function clearing(cause, view, top) {
  if (cause === "eight_cuts") return { kind: "rank", ranks: effectRanks(view, cause) };
  /** @type {Record<string, string>} */
  const kinds = {
    two_clears: top.rank === RANKS[0] ? "reversed" : "rank",
    quad_clears: "four",
    completion_clears: "completed",
    jump_in: "completed",
    spade_three: "spade-three",
    five_skips: "skipped",
    equal_skips: "skipped",
  };
  return { kind: kinds[cause] ?? "unanswered", ranks: ranksName(top.rank ?? JOKER) };
}

/** @param {Wire.Changed} event @param {Wire.View} view @param {Wire.Move} top */
function changed({ conditions: now, cause }, view, top) {
  const winners = isReversed(now) ? "low" : "high";
  const news = (/** @type {string} */ key, args = {}) => [
    told(phrase(`changed.${key}`, args), "bad"),
  ];
  switch (cause) {
    case "first_lead": {
      const cards = now.opening ? [now.opening] : [];
      return [told(phrase("changed.opening", { cards: cardNames(cards) }), "quiet", cards)];
    }
    case "revolution":
      return news(`revolution.${winners}`, { move: moveName(top) });
    case "jack_back":
      return news(`order.${winners}`, { ranks: effectRanks(view, cause) });
    case "nine_reverses":
      return news(now.backwards ? "backwards" : "forwards", { ranks: effectRanks(view, cause) });
    case "suit_lock":
      return news("lock", { suits: [...new Set(now.lock)].map(suitName) });
    case "match_or_pass":
      return news("match");
    default:
      return [];
  }
}

/** @param {Wire.Finished} event @param {Wire.View} view @param {Wire.Move} top */
function finished({ player, place, cause }, view, top) {
  if (!cause) return told(about("finished", view, player, { place: ordinal(place) }), "good");
  const helper = top.cards.find((it) => standsIn(view, it, top));
  const move = helper ? setName(rankOf(helper), 1) : moveName(top);
  const args = { place: ordinal(place), move, title: titleOf(view, PRESIDENT) };
  return told(about(cause === "downfall" ? "fell" : "fouled", view, player, args), "bad");
}

/** @param {Wire.RoundEnded} event @param {Wire.View} view */
function roundEnded({ finish, titles, totals, streaks }, view) {
  const standings = finish.map((player) => {
    const [title, points] = [titleOf(view, titles[player]), pointsName(view, totals[player])];
    return phrase("standing", { name: nameOf(view, player), title, points });
  });
  const over = told(phrase("round-over", { standings }), "grand");
  const bonus = streaks[finish[0]] > 1 && view.rules.streak_bonus;
  if (!bonus) return [over];
  const args = { title: titleOf(view, PRESIDENT), points: pointsName(view, bonus) };
  return [told(about("streak", view, finish[0], args), "good"), over];
}
