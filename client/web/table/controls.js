// The line that says what is wanted, and the buttons that answer it.

import { rankName, rankSign } from "../cards.js";
import { h } from "../dom.js";
import { ofType, placeOf } from "../protocol/view.js";
import { send } from "../session.js";
import { button, iconButton } from "../widgets.js";
import { counted, moveName, ordinal } from "../words.js";
import { act, askForHint, commit, pass } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */
/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @type {Record<Wire.TableInfo["paused"], string>} */
const PAUSES = {
  "": "",
  host: "The host has paused the match",
  empty: "Paused until a player comes back",
  fault: "Paused by a fault; the host can resume",
};

/** What a decision asks for. @param {Wire.View} view @param {Wire.Decision} decision */
export function question(view, { kind, count, legal }) {
  const duty = ofType(view.history, "Owes").findLast((it) => it.player === view.me);
  const other = view.players[duty?.other ?? 0];
  if (kind === "sit") return "Choose your seat";
  if (kind === "ask") return `Ask ${other} for a rank`;
  if (kind === "discard") return `Discard ${counted(count)}`;
  if (kind === "jump-in") return "You can jump in!";
  if (kind !== "play") return `Give ${counted(count)} to ${other}`;
  if (!view.pile) return "Your lead";
  const verb = view.conditions.match_only
    ? "match"
    : view.rules.beat === "equal"
      ? "follow"
      : "beat";
  const canFollow = legal.some((move) => move.cards.length);
  return `${canFollow ? "Your turn:" : "You cannot"} ${verb} ${moveName(view.pile)}`;
}

/** @param {TableMirror} table @param {Wire.View} view */
function prompt(table, view) {
  if (table.info?.paused) return PAUSES[table.info.paused];
  if (view.decision) return question(view, view.decision);
  if (table.me?.away) return "A bot is playing for you";
  if (view.me === null)
    return table.me?.wants_seat ? "You get a seat when one is free" : "You are watching";
  const place = placeOf(view, view.me);
  if (place !== undefined) return `You are out in ${ordinal(place)} place`;
  if (view.turn === null) return "Waiting for the exchange";
  return `${view.players[view.turn]} is thinking…`;
}

/** @param {TableMirror} table @param {Turn} turn */
function answers(table, turn) {
  const { view, decision, isReady } = turn;
  if (table.info?.paused && table.isHost) {
    return button("Resume", () => send({ type: "SetPause", paused: false }), "gold");
  }
  if (table.me?.away)
    return button("I’m back", () => send({ type: "SetAway", away: false }), "gold");
  if (view.me === null) {
    const wanted = !table.me?.wants_seat;
    return button(wanted ? "Ask for a seat" : "Just watch", () =>
      send({ type: "WantSeat", wanted }),
    );
  }
  const kind = view.decision?.kind ?? "play";
  const verb = { give: "Give", "hand-on": "Give", discard: "Discard", "jump-in": "Jump in" }[
    /** @type {string} */ (kind)
  ];
  const mustPass = turn.canPass && !turn.chooser.plays.length;
  return [
    turn.offersHints && iconButton("hint", "Hint", askForHint, { disabled: !decision }),
    !turn.chooser.owed &&
      kind !== "ask" &&
      button(kind === "jump-in" ? "Let it go" : "Pass", pass, "plain", {
        "aria-disabled": !turn.canPass,
        class: { urged: mustPass },
      }),
    // A grey button can still be pressed, to hear why the cards will not do, or to misplay.
    kind !== "ask" && button(verb ?? "Play", commit, "gold", { "aria-disabled": !isReady }),
  ];
}

/** @param {Turn} turn */
function ranksToAskFor(turn) {
  const chip = (/** @type {number} */ rank) =>
    h(
      "button.chip",
      {
        "aria-label": `Ask for ${rankName(rank)}`,
        onclick: () => act(turn, { type: "AskFor", rank }),
      },
      rankSign(rank),
    );
  return turn.decision?.kind === "ask" && h("div.chips.ranks", turn.decision.options.map(chip));
}

/** @param {TableMirror} table @param {Turn} turn */
export function controls(table, turn) {
  const left = turn.view.decision && table.timeLeft(turn.view.me);
  const seconds =
    left && `${Math.ceil(left.seconds)}${left.bank ? ` + ${Math.ceil(left.bank)}` : ""} s`;
  return h(
    "div.controls",
    { class: { asked: turn.decision } },
    h(
      "p.prompt",
      prompt(table, turn.view),
      seconds && h("span.seconds", { role: "timer" }, seconds),
    ),
    h("div.answers", answers(table, turn)),
    ranksToAskFor(turn),
  );
}
