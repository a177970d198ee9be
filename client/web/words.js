// The game's things and events, as sentences have them.

import { cardName, rankName, rankOf, rankSign, SUIT_NAMES } from "./cards.js";
import { session } from "./session.js";

export const TITLES = ["President", "Vice-President", "Citizen", "Vice-Scum", "Scum"];
export const [PRESIDENT, CITIZEN, SCUM] = [0, 2, 4];
const NUMBERS = "no one two three four five six seven eight nine ten".split(" ");

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
/** @param {number} count */
export const counted = (count, noun = "card") => `${count} ${noun}${count === 1 ? "" : "s"}`;
/** @param {number} place From 0. */
export const ordinal = (place) => `${place + 1}${["st", "nd", "rd"][place] ?? "th"}`;
/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);
/** @param {string[]} words */
export const listed = (words) => new Intl.ListFormat("en-GB").format(words);
/** @param {number[]} cards */
export const cardNames = (cards) => listed(cards.map(cardName));
/** @param {string} option */
export const optionTitle = (option) =>
  session.catalogue.options.find((it) => it.name === option)?.title ?? option;

/** Such as "5 to 7", which also tells what any joker stands for.
 * @param {Pick<Wire.Move, "cards" | "rank">} run */
export const runSpan = ({ cards, rank }) =>
  `${rankSign(rank ?? 0)} to ${rankSign((rank ?? 0) + cards.length - 1)}`;

/** Such as "two 7s". @param {Wire.Move} move */
export function moveName({ cards, rank, run }) {
  if (!cards.length) return "a pass";
  const first = rank ?? rankOf(cards[0]);
  if (run) return `a run, ${runSpan({ cards, rank })}`;
  const name = rankName(first);
  if (cards.length === 1) return `${/^[8a]/.test(name) ? "an" : "a"} ${name}`;
  return `${NUMBERS[cards.length] ?? cards.length} ${name}s`;
}

/** @param {Wire.View} view */
export function roundName({ round, last_round, rules }) {
  if (round === last_round) return "Last round";
  return rules.rounds ? `Round ${round} of ${rules.rounds}` : `Round ${round}`;
}

/** What is in force beside the pile, other than a revolution. @param {Wire.Conditions} conditions */
export function conditionNames({ backwards, opening, jack_back, lock, match_only }) {
  return [
    opening !== null && `Open with the ${cardName(opening)}`,
    jack_back && "Jack back",
    backwards && "Anticlockwise",
    lock.length > 0 && `Locked to ${listed(lock.map((it) => SUIT_NAMES[it]))}`,
    match_only && "Match or pass",
  ].filter((it) => it !== false);
}

/** A line of the log, or "" for an event that needs none.
 * @param {import("./protocol/view.js").Event} event @param {Wire.View} view */
export function narrate(event, { players }) {
  const who = "player" in event ? players[event.player] : "";
  const because = "cause" in event && event.cause ? ` (${optionTitle(event.cause)})` : "";
  switch (event.type) {
    case "Dealt":
      return `Round ${event.round} is dealt.`;
    case "Began":
      return `${players[event.leader]} leads.`;
    case "Played":
      return `${who} ${event.jumped_in ? "jumps in with" : "plays"} ${moveName(event.move)}.`;
    case "Passed":
      return `${who} passes.`;
    case "Skipped":
      return `${who} is skipped.`;
    case "Misplayed":
      return `${who} misplays, which costs a pass.`;
    case "Cleared":
      return `The pile is cleared${because}.`;
    case "Changed":
      if (event.cause === "revolution") {
        return event.conditions.revolution ? "Revolution!" : "Order is restored.";
      }
      return conditionNames(event.conditions)
        .map((it) => event.cause && `${it}.`)
        .join(" ")
        .trim();
    case "Finished":
      return `${who} is out in ${ordinal(event.place)} place${because}.`;
    case "Gave": {
      const verb = event.reason === "tax" ? "pays" : "gives";
      return `${players[event.giver]} ${verb} ${players[event.taker]} ${counted(event.count)}.`;
    }
    case "Handed":
      return `${players[event.taker]} gets the ${cardNames(event.cards)}.`;
    case "Missed":
      return `${players[event.payer]} has no ${rankName(event.rank)}.`;
    case "Discarded":
      return `${who} discards the ${cardNames(event.cards)}.`;
    case "RoundEnded":
      return `${players[event.finish[0]]} is President, and ${players[event.finish[players.length - 1]]} is Scum.`;
    case "LastRoundCalled":
      return `${who} calls last round: round ${event.round} ends the match.`;
    case "MatchEnded":
      return `${listed(event.winners.map((it) => players[it]))} won the match.`;
    default:
      return "";
  }
}

/** @param {number} seconds Since 1970. */
export const day = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
