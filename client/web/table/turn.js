// The cards that this player has chosen, and what can be done with them.

import { rankName, rankOf, without } from "../cards.js";
import { announce, confirmThat, toast } from "../overlays.js";
import { blank } from "../protocol/codec.js";
import { ask, connection, send } from "../session.js";
import { cardNames, moveName } from "../words.js";
import { Chooser } from "./selection.js";

/** @type {number[]} */
let picked = [];
/** The decision that has been answered, so that a double tap sends one move.
 * @type {Wire.Decision | null} */
let answered = null;

/** The state of play at this moment, which may be newer than the screen. */
export function currentTurn() {
  const table = connection.table;
  if (!table?.view || !table.info) return null;
  const { view, info } = table;
  const chooser = new Chooser(view, info.suits_matter);
  const chosen = without(picked, without(picked, view.hand));
  const decision = info.paused || view.decision === answered ? null : view.decision;
  const readings = decision ? chooser.readings(chosen) : [];
  return {
    view,
    chooser,
    chosen,
    decision,
    readings,
    seq: table.answeringSeq,
    isReady:
      readings.length > 0 || (!!decision && chooser.owed > 0 && chosen.length === chooser.owed),
    canPass: Boolean(decision?.legal.some((move) => !move.cards.length)),
    mayMisplay: view.rules.misplay === "pass" && view.phase === "play" && view.pile !== null,
    offersHints: info.settings.hints || info.settings.solo,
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

/** Typing a rank chooses one more card of it. @param {number} rank */
export function chooseRank(rank) {
  const turn = currentTurn();
  if (!turn) return;
  const { view, chooser, chosen } = turn;
  const spare = without(view.hand, chosen).filter((it) => rankOf(it) === rank);
  const card = spare.find((it) => chooser.isBright(it) && chooser.goesWith(chosen, it)) ?? spare[0];
  const hasEnough = chosen.some((it) => rankOf(it) === rank) && !chooser.goesWith(chosen, card);
  if (card === undefined || hasEnough) return;
  choose(card, true);
  announce(`Chosen: ${cardNames(picked)}.`);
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

/** Plays, gives or discards the chosen cards. */
export function commit() {
  const turn = currentTurn();
  if (!turn?.chosen.length || (answered && turn.view.decision === answered)) return;
  const { chosen: cards, readings, chooser, decision } = turn;
  // The server judges even a choice that is not legal, since its refusal says what was needed.
  const attempt = () => act(turn, readings[0] ?? { ...blank("Move"), cards });
  if (chooser.owed) {
    act(turn, { type: decision?.kind === "discard" ? "Discard" : "Give", cards });
  } else if (readings.length > 1) {
    const choices = readings.map((move) => [`Play ${moveName(move)}`, () => act(turn, move)]);
    confirmThat(
      "Which play?",
      "These cards can be read in more than one way.",
      Object.fromEntries(choices),
    );
  } else if (!readings.length && turn.mayMisplay) {
    const price =
      decision?.kind === "play" ? "counts as a pass" : "costs your next turn in this trick";
    confirmThat("Misplay?", `That is not a legal play, and at this table it ${price}.`, {
      "Play anyway": attempt,
    });
  } else {
    attempt();
  }
}

export function pass() {
  const turn = currentTurn();
  if (turn?.canPass) act(turn, blank("Move"));
}

export async function askForHint() {
  const hint = await ask({ type: "GetHint" }, "Hint");
  const turn = currentTurn();
  if (!hint || !turn?.decision || hint.seq !== connection.table?.askedSeq) return;
  const action = hint.move ?? hint.choice;
  if (!action) return;
  picked = "cards" in action ? action.cards : [];
  toast(`The coach suggests ${advice(action, turn.view)}.`);
}

/** @param {Wire.Move | Wire.Choose["choice"]} action @param {Wire.View} view */
function advice(action, view) {
  if (!("type" in action)) return moveName(action);
  if (action.type === "AskFor") return `asking for the ${rankName(action.rank)}`;
  if (action.type === "Sit") return `sitting before ${view.players[action.before]}`;
  return `the ${cardNames(picked)}`;
}

connection.listeners.push((reply) => {
  if (reply === null || reply.type === "Error") answered = null;
  if (reply?.type === "Joined") chooseNothing();
  if (reply?.type !== "Update") return;
  const me = connection.table?.view?.me;
  const actor = (/** @type {any} */ event) => event.player ?? event.giver;
  if (reply.events.some((it) => it.type === "Dealt" || actor(it) === me)) chooseNothing();
});
