// What a player is asked, and why an answer will not do. See client/prompting.py.

import { lastIndexIn, lastOf } from "./lists.js";
import { cardNames, moveName, ordinal, ranksName } from "./names.js";
import { told } from "./narration.js";
import { need, ofType } from "./protocol/view.js";
import { phrase } from "./speech.js";

/** @param {Wire.View} view @param {Wire.Decision} decision */
export function question(view, { kind, count, legal }) {
  const duty = lastOf(ofType(view.history, "Owes"), (it) => it.player === view.me);
  const name = view.players[duty?.other ?? 0];
  switch (kind) {
    case "play":
      return view.pile ? follow(view, legal, view.pile) : lead(view);
    case "jump-in":
      return told(
        phrase("ask.jump-in", { cards: moveName(legal[0]) }),
        "",
        legal[0].cards,
        legal[0],
      );
    case "give":
    case "hand-on":
      return told(phrase("ask.give", { count, name }));
    case "discard":
      return told(phrase("ask.discard", { count }));
    case "ask":
      return told(phrase("ask.rank", { count, name }));
    case "sit":
      return told(phrase("ask.sit"));
  }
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
 * @param {import("./table/selection.js").Chooser} chooser @param {number[]} chosen */
export function cannotCommit(chooser, chosen) {
  const { view, plays, owed } = chooser;
  if (!view.decision) return phrase("grey.not-your-turn");
  if (chooser.readings(chosen).length || (owed && owed === chosen.length)) return null;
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

/** @param {Wire.View} view */
function lead({ conditions: { opening }, rules }) {
  if (opening) {
    return told(phrase("ask.lead.opening", { cards: cardNames([opening]) }), "", [opening]);
  }
  return told(
    phrase(`ask.lead${rules.lead_whole_rank ? ".whole" : ""}${rules.runs ? ".runs" : ""}`),
  );
}

/** @param {Wire.View} view @param {Wire.Move[]} legal @param {Wire.Move} pile */
function follow(view, legal, pile) {
  const needed = need(view);
  if (legal.length === 1) return told(phrase("ask.follow.cannot", { move: moveName(pile) }));
  if (needed.key === "need.nothing") return told(phrase("ask.follow.bright"));
  const isOwn = lastOf(ofType(view.history, "Played"))?.player === view.me;
  return told(phrase(isOwn ? "ask.follow.own" : "ask.follow", { needed }));
}
