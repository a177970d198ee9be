// What a table calls its players, titles, rounds and conditions. See client/labels.py.

import { JOKER } from "./cards.js";
import { cardName, ranksName, suitName, verbatim } from "./names.js";
import { effectRank, titleOf as titleInRules } from "./protocol/view.js";
import { phrase, say } from "./speech.js";

export const [PRESIDENT, CITIZEN, SCUM] = [0, 2, 4];

/** For a label or a list. A sentence has a form of its own for "you".
 * @param {Wire.View} view @param {number} player */
export const nameOf = (view, player) =>
  player === view.me ? phrase("you") : verbatim(view.players[player]);

/** @param {Wire.View} view @param {number} title */
export function titleOf({ rules }, title) {
  const name = titleInRules(rules, title);
  return typeof name === "string" ? verbatim(name) : name;
}

/** The rank that has an option's effect at this table, such as "8s".
 * @param {Wire.View} view @param {string} option */
export const effectRanks = ({ rules }, option) => ranksName(effectRank(rules, option) ?? JOKER);

/** @param {Wire.View} view @param {number} count */
export const pointsName = ({ rules }, count) =>
  phrase(rules.scoring === "presidencies" ? "crowns" : "points", { count });

/** @param {Wire.View} view */
export function roundName({ round, last_round, rules: { rounds } }) {
  if (round === last_round) return phrase("round.last");
  return phrase(rounds ? "round.of" : "round", { round, rounds });
}

/** @param {Wire.View} view @param {Wire.MatchEnded} ending */
export function verdict({ me, players }, { winners }) {
  const names = winners.map((it) => players[it]);
  if (winners.length > 1) return phrase("won.shared", { names });
  if (!winners.length) return phrase("won.nobody");
  return phrase(winners[0] === me ? "won.you" : "won", { name: names[0] });
}

/** @param {Wire.Conditions} conditions */
export const isReversed = ({ revolution, jack_back }) => revolution !== jack_back;

/** What is out of the ordinary, by the option that brings it about. @param {Wire.View} view */
export function inForce({ conditions: now }) {
  /** @type {Record<string, import("./speech.js").Phrase>} */
  const said = {};
  if (now.opening) said.first_lead = phrase("in-force.opening", { card: cardName(now.opening) });
  if (now.jack_back) {
    said.jack_back = phrase(isReversed(now) ? "in-force.turned" : "in-force.turned-back");
  } else if (now.revolution) {
    said.revolution = phrase("in-force.revolution");
  }
  if (now.lock.length) said.suit_lock = phrase("in-force.lock", { suits: now.lock.map(suitName) });
  if (now.match_only) said.match_or_pass = phrase("in-force.match");
  if (now.backwards) said.nine_reverses = phrase("in-force.backwards");
  return said;
}

/** @param {{ rating: number, provisional: boolean }} rated */
export const ratingText = ({ rating, provisional }) => `${rating}${provisional ? "?" : ""}`;

/** @param {number | null} accuracy */
export const accuracyText = (accuracy) =>
  accuracy === null ? "" : say(phrase("daily.accuracy", { accuracy }));

/** @param {number} count */
export const streakText = (count) => (count ? say(phrase("daily.streak", { count })) : "");
