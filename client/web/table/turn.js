// The cards that this player has chosen, and what can be done with them.

import { rankOf, without } from "../cards.js";
import { refresh } from "../dom.js";
import { cardNames } from "../names.js";
import { announce, confirmThat, toast } from "../overlays.js";
import { advice, cannotCommit, cannotPass, warning } from "../prompting.js";
import { blank } from "../protocol/codec.js";
import { ask, connection, send } from "../session.js";
import { _, say } from "../speech.js";
import { hintText } from "./hint.js";
import { Picker } from "./selection.js";

/** @type {number[]} */
let picked = [];
/** The decision that has been answered, so that a double tap sends one move.
 * @type {Wire.Decision | null} */
let answered = null;

/** The coach's advice stays until its decision is made. @type {WeakMap<Wire.Decision, Wire.Hint>} */
const hints = new WeakMap();

/** The state of play at this moment, which may be newer than the screen. */
export function currentTurn() {
  const table = connection.table;
  if (!table?.view || !table.info) return null;
  const { view, info } = table;
  const chooser = new Picker(view, info.suits_matter);
  const chosen =
    view.decision?.kind === "jump-in"
      ? chooser.plays[0].cards
      : without(picked, without(picked, view.hand));
  const decision = info.paused || view.decision === answered ? null : view.decision;
  const readings = decision ? chooser.readings(chosen) : [];
  return {
    view,
    chooser,
    chosen,
    decision,
    readings,
    hint: decision && hintText(hints.get(decision), view),
    seq: table.answeringSeq,
    isReady:
      readings.length > 0 || (!!decision && chooser.owed > 0 && chosen.length === chooser.owed),
    canPass: Boolean(decision?.legal.some((move) => !move.cards.length)),
    mayMisplay: view.rules.misplay === "pass" && view.phase === "play" && view.pile !== null,
    offersHints: table.offersHints,
  };
}

/** @typedef {NonNullable<ReturnType<typeof currentTurn>>} Turn */

/** @param {number} card @param {boolean} wanted */
export function choose(card, wanted) {
  const turn = currentTurn();
  // A second tap can come before the first has been drawn.
  if (!turn || (wanted && !without(turn.view.hand, turn.chosen).includes(card))) return;
  picked = turn.chooser[wanted ? "adding" : "removing"](turn.chosen, card);
}

/** Typing a rank chooses one more card of it, or asks for it. @param {number} rank */
export function chooseRank(rank) {
  const turn = currentTurn();
  if (!turn) return;
  const { view, chooser, chosen, decision } = turn;
  if (decision?.kind === "ask") return act(turn, { type: "AskFor", rank });
  const spare = without(view.hand, chosen).filter((it) => rankOf(it) === rank);
  const card = spare.find((it) => chooser.isBright(it) && chooser.goesWith(chosen, it)) ?? spare[0];
  const hasEnough = chosen.some((it) => rankOf(it) === rank) && !chooser.goesWith(chosen, card);
  if (card === undefined || hasEnough) return;
  choose(card, true);
  announce(_("Chosen: {cards}.", { cards: cardNames(picked) }));
}

export function chooseNothing() {
  picked = [];
}

/** @param {Turn} turn @param {Wire.Move | Wire.Choose["choice"]} action */
export function act({ seq, view }, action) {
  answered = view.decision;
  send(
    "type" in action
      ? { type: "Choose", seq, choice: action }
      : { type: "Play", seq, move: action },
  );
}

/** Asks first if the move would be a foul. @param {Turn} turn @param {Wire.Move} move */
export function play(turn, move) {
  const danger = warning(turn.view, move);
  if (!danger) return act(turn, move);
  confirmThat(_("A foul finish?"), say(danger), { [_("Play anyway")]: () => act(turn, move) });
}

/** Says why nothing can be done, if the match is paused or an answer is on its way.
 * @param {Turn} turn */
function isHeldUp({ view, decision }) {
  if (!connection.table?.info?.paused) return Boolean(view.decision && !decision);
  toast(_("The match is paused."));
  return true;
}

/** Plays, gives or discards the chosen cards. */
export function commit() {
  const turn = currentTurn();
  if (!turn || isHeldUp(turn)) return;
  const { view, chosen: cards, readings, chooser, decision } = turn;
  const attempt = () => act(turn, { ...blank("Move"), cards });
  const isMisplay = cards.length > 0 && !chooser.owed && !readings.length && turn.mayMisplay;
  const lack = cannotCommit(chooser, cards);
  if (isMisplay) {
    const price =
      decision?.kind === "play"
        ? _("That is not a legal play, and at this table it counts as a pass.")
        : _("That is not a legal play, and at this table it costs your next turn in this trick.");
    confirmThat(_("Misplay?"), price, { [_("Play anyway")]: attempt });
  } else if (lack && !(decision && cards.length && chooser.plays.length)) {
    toast(say(lack));
  } else if (chooser.owed) {
    act(turn, { type: decision?.kind === "discard" ? "Discard" : "Give", cards });
  } else if (readings.length > 1) {
    const choices = readings.map((move) => [
      say(advice(move, view).phrase),
      () => play(turn, move),
    ]);
    const text = _("These cards can be read in more than one way.");
    confirmThat(_("Which play?"), text, Object.fromEntries(choices));
  } else if (readings.length) {
    play(turn, readings[0]);
  } else {
    attempt(); // The server's refusal says what was needed.
  }
}

export function pass() {
  const turn = currentTurn();
  if (!turn || isHeldUp(turn)) return;
  if (turn.canPass) act(turn, blank("Move"));
  else toast(say(cannotPass(turn.view)));
}

export async function askForHint() {
  const hint = await ask({ type: "GetHint" }, "Hint");
  const turn = currentTurn();
  if (!hint || !turn?.decision || hint.seq !== connection.table?.askedSeq) return;
  const action = hint.move ?? hint.choice;
  if (!action) return;
  picked = "cards" in action ? action.cards : [];
  hints.set(turn.decision, hint);
  refresh();
}

connection.listeners.push((reply) => {
  if (reply === null || reply.type === "Error") answered = null;
  if (reply?.type === "Joined") chooseNothing();
  if (reply?.type !== "Update") return;
  const me = connection.table?.view?.me;
  const actor = (/** @type {any} */ event) => event.player ?? event.giver;
  if (reply.events.some((it) => it.type === "Dealt" || actor(it) === me)) chooseNothing();
});
