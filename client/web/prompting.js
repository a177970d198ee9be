// What a player is asked, and why an answer will not do. See client/prompting.py.

import { lastIndexIn } from "./lists.js";
import { cardNames, moveName, ordinal, ranksName } from "./names.js";
import { told } from "./narration.js";
import { ofType } from "./protocol/view.js";
import { phrase } from "./speech.js";

/** @param {Wire.View} view @param {Wire.Decision} decision */
export function question({ conditions: { opening } }, { kind, legal, prompt }) {
  const said = prompt ?? phrase("ask.follow.bright");
  if (kind === "jump-in") return told(said, "", legal[0].cards, legal[0]);
  return told(said, "", opening ? [opening] : []);
}

/** For the button that answers it. @param {Wire.Decision | null} decision */
export function verb(decision) {
  const kind = decision?.kind ?? "play";
  return phrase(`verb.${kind === "hand-on" ? "give" : kind}`);
}

/** An action as an order, such as "Play two 7s".
 * @param {Wire.Move | Wire.Choose["choice"]} action @param {Wire.View} view */
export function advice(action, view) {
  if (!("type" in action)) {
    if (!action.cards.length) return told(phrase("do.pass"));
    return told(phrase("do.play", { cards: moveName(action) }), "", action.cards, action);
  }
  if (action.type === "AskFor") return told(phrase("do.ask", { ranks: ranksName(action.rank) }));
  if (action.type === "Sit") return told(phrase("do.sit", { name: view.players[action.before] }));
  const cards = "cards" in action ? action.cards : [];
  const key = action.type === "Give" ? "do.give" : "do.discard";
  return told(phrase(key, { cards: cardNames(cards) }), "", cards);
}

/** What a player should know before making a legal play.
 * @param {Wire.View} view @param {Wire.Move} move */
export function warning({ decision, history, seating }, { cards, rank, run }) {
  // A foul takes the whole hand, so only how the cards are read can differ.
  const isSame = (/** @type {Wire.Move} */ it) =>
    it.cards.length === cards.length && it.rank === rank && it.run === run;
  if (!decision?.fouls.some(isSame)) return null;
  const taken = ofType(history, "Finished").map((it) => it.place);
  const lowestFree = lastIndexIn(seating, (_player, place) => !taken.includes(place));
  return phrase("warning.foul", { place: ordinal(lowestFree) });
}

/** What the button that plays, gives or discards the chosen cards still needs, if anything.
 * @param {import("./table/selection.js").Picker} picker @param {number[]} chosen */
export function cannotCommit(picker, chosen) {
  const { view, plays, owed } = picker;
  if (!view.decision) return phrase("grey.not-your-turn");
  if (picker.readings(chosen).length || (owed && owed === chosen.length)) return null;
  if (!chosen.length && plays.length) return phrase("grey.nothing-chosen");
  return question(view, view.decision).phrase;
}

/** @param {Wire.View} view */
export function cannotPass(view) {
  const { decision } = view;
  if (!decision) return phrase("grey.not-your-turn");
  if (decision.legal.some((move) => !move.cards.length)) return null;
  return decision.legal.length ? phrase("grey.must-lead") : question(view, decision).phrase;
}
