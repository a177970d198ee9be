// The line that says what is wanted, and the buttons that answer it.

import { rankSign } from "../cards.js";
import { h } from "../dom.js";
import { moveName, ordinal, rankName } from "../names.js";
import { question, verb } from "../prompting.js";
import { awaited, ofType, placeOf } from "../protocol/view.js";
import { _, N_, say } from "../speech.js";
import { button, iconButton } from "../widgets.js";
import { homewardButton, resumeButton, seatButtons, standing } from "./attendance.js";
import { sortButton } from "./hand.js";
import { answerButton } from "./offers.js";
import { HURRY_SECONDS } from "./seats.js";
import { chipRow } from "./taxes.js";
import { act, askForHint, commit, pass, play } from "./turn.js";
import { lastUnseen } from "./unseen.js";

/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @type {Record<string, string>} */
const PAUSES = {
  host: N_("The host has paused the match"),
  empty: N_("Paused until a player comes back"),
  fault: N_("Paused by a fault; the host can resume"),
};

/** What is wanted of this player, or else who or what is awaited.
 * @param {TableMirror} table @param {Wire.View} view */
function prompt(table, view) {
  if (table.info?.paused) return _(PAUSES[table.info.paused]);
  if (view.decision) return say(question(view, view.decision).phrase);
  if (!table.isDealtIn) return standing(table);
  if (table.me?.away) return _("A bot is playing for you");
  const place = placeOf(view, view.me);
  if (place !== undefined) return _("You are out in {place} place", { place: ordinal(place) });
  if (view.turn !== null) return _("{name} is thinking…", { name: view.players[view.turn] });
  const names = awaited(view).map((it) => view.players[it]);
  return names.length ? _("Waiting for {names}", { names }) : _("Waiting for the others");
}

/** @param {TableMirror} table @param {Turn} turn */
function answers(table, turn) {
  const { view, isReady, chooser } = turn;
  const resume = resumeButton(table);
  if (resume) return resume;
  if (!table.isDealtIn) return homewardButton(table) || seatButtons(table);
  const comeback = answerButton(table, { type: "SetAway", away: false }, _("I’m back"));
  if (comeback) return comeback;
  // A jump-in has buttons of its own, so that a late tap on one cannot answer the real turn.
  const decision = turn.decision?.kind === "jump-in" ? null : turn.decision;
  if (view.decision?.kind === "ask") return [sortButton(), turn.offersHints && hintButton(turn)];
  // A grey button can still be pressed, to hear what is needed, or to misplay.
  return [
    sortButton(),
    turn.offersHints && hintButton(turn),
    !chooser.owed &&
      button(_("verb|Pass"), pass, "plain", {
        "aria-disabled": !(decision && turn.canPass),
        "data-for": table.askedSeq,
        "data-answer": "pass",
        class: { urged: decision && turn.canPass && !chooser.plays.length },
      }),
    button(say(verb(chooser.owed ? view.decision : null)), commit, "gold", {
      "aria-disabled": !(decision && isReady),
      "data-for": table.askedSeq,
      "data-answer": "commit",
    }),
  ];
}

/** @param {Turn} turn */
const hintButton = ({ decision }) =>
  iconButton("hint", _("Hint"), askForHint, { "aria-disabled": !decision });

/** @param {Turn} turn @param {Wire.Decision} decision */
function ranksToAskFor(turn, { options }) {
  const chip = (/** @type {number} */ rank) =>
    h(
      "button.chip",
      {
        key: rank,
        "aria-label": _("Ask for {rank}", { rank: rankName(rank) }),
        "data-for": turn.seq,
        onclick: () => act(turn, { type: "AskFor", rank }),
      },
      rankSign(rank),
    );
  const ranks = ofType(turn.view.exchange, "Missed").map((it) => rankName(it.rank));
  return h(
    "div.offer.ranks",
    ranks.length > 0 && h("p", _("Not held: {ranks}", { ranks })),
    h("div.chips", options.map(chip)),
  );
}

/** @param {Turn} turn */
function chanceToJumpIn(turn) {
  const jump = (/** @type {Wire.Move} */ move) => {
    const label = _("Jump in with {move}", { move: moveName(move) });
    const props = { "data-answer": "commit", "aria-label": label };
    return button([label, " ", chipRow(move.cards)], () => play(turn, move), "gold", props);
  };
  return h(
    "div.offer.jump",
    { key: turn.view.history.length },
    h(
      "div.buttons",
      button(_("Let it go"), pass, "plain", { "data-answer": "pass" }),
      turn.chooser.plays.map(jump),
    ),
  );
}

/** @param {TableMirror} table @param {Wire.View} view */
function countdown(table, view) {
  const left = view.decision && table.timeLeft(view.me);
  if (!left) return null;
  const [seconds, reserve] = [Math.ceil(left.seconds), Math.ceil(left.bank)];
  return h(
    "span.seconds",
    { role: "timer", class: { hurry: seconds + reserve <= HURRY_SECONDS } },
    _("{seconds} s", { seconds: reserve ? `${seconds} + ${reserve}` : seconds }),
  );
}

/** @param {TableMirror} table @param {Turn} turn */
export function controls(table, turn) {
  const { view, decision } = turn;
  const stillOut = table.info?.practice && lastUnseen(view);
  return h(
    "div.controls",
    { class: { asked: decision, counting: stillOut } },
    decision?.kind === "ask" && ranksToAskFor(turn, decision),
    decision?.kind === "jump-in" && chanceToJumpIn(turn),
    turn.hint && h("p.offer.hint", { role: "status" }, turn.hint),
    stillOut,
    h("p.prompt", prompt(table, view), countdown(table, view)),
    h("div.answers", answers(table, turn)),
  );
}
