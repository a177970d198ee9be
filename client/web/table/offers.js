// The server lists what this member may do. Here each offer gets its words and its button.

import { confirmThat, toast } from "../overlays.js";
import { ask, connection, send } from "../session.js";
import { _, ngettext, say } from "../speech.js";
import { button } from "../widgets.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */
/** @typedef {import("../protocol/mirror.js").Pattern} Pattern */

/** @param {number} count */
export const tablesName = (count) =>
  count === 1 ? _("One table") : ngettext("{count} table", "{count} tables", count);

/** @param {TableMirror} table @param {Wire.Request} request */
function labelOf({ info, me, isDealtIn }, request) {
  switch (request.type) {
    case "Start":
      if (request.afresh) return _("Start a new night");
      if (request.fill) return _("Fill with bots");
      if (request.shuffle) return _("Shuffle seats");
      return info?.night === "podium" ? _("Play on") : _("Start");
    case "WantSeat":
      if (request.wanted) return me?.place === "resting" ? _("Deal me in") : _("Take a seat");
      if (me?.place === "queued") return _("Leave the queue");
      return isDealtIn && info?.stage === "playing"
        ? _("Sit out from the next round")
        : _("Sit out");
    case "SetAway":
      return request.away ? _("Let a bot play for me") : _("Take my seat back");
    case "SetPause":
      return request.paused ? _("Pause the match") : _("Resume the match");
    case "Restart":
      return info?.practice ? _("Start again") : _("Restart the match");
    case "Seat":
      return request.seated ? _("Give a seat") : _("Bench from the next round");
    case "Arrange":
      return tablesName(request.tables);
    case "Choose":
      return _("Call last round");
    case "EndAfterRound":
      return _("End the match after this round");
    case "EndNight":
      return _("End the night");
    case "AddDeck":
      return _("Add a second deck, and seat everyone");
    case "Claim":
      return _("That is me");
    case "Disclaim":
      return request.member === me?.id ? _("I am someone else") : _("That is someone else");
    case "HandSeat":
      return _("Hand over the seat");
    case "UndoHandSeat":
      return _("Give the seat back to the old device");
    case "MakeHost":
      return _("Make the host");
    case "UndoMakeHost":
      return _("Be the host again");
    case "TakeHost":
      return _("Take over as the host");
    case "KeepTable":
      return request.kept ? _("Keep this table") : _("Stop keeping this table");
    case "Remove":
      return _("Remove from the table");
    default:
      return "";
  }
}

/** What is to be agreed to first, or "". @param {TableMirror} table @param {Wire.Offer} offer */
function consequence({ view }, { request, effect }) {
  if (effect) return say(effect);
  switch (request.type) {
    case "Choose":
      return _("Round {round} will end the match.", { round: (view?.round ?? 0) + 1 });
    case "EndAfterRound":
      return _("It will be decided by the scores as they then stand.");
    case "EndNight":
      return _("Any match stops after this round, and everyone sees tonight’s podium.");
    default:
      return "";
  }
}

/** What is said once it is done, and the offer that would take it back.
 * @param {TableMirror} table @param {Wire.Request} request @returns {[string, Pattern] | null} */
function undoing(table, request) {
  if (!("member" in request)) return null;
  const { member } = request;
  const name = table.member(member)?.name ?? "";
  switch (request.type) {
    case "Remove":
      return [_("You removed {name}.", { name }), { type: "Admit", member }];
    case "Seat":
      return request.seated
        ? null
        : [_("You benched {name}.", { name }), { type: "Seat", member, seated: true }];
    case "HandSeat":
      return [_("{name} plays on the new device.", { name }), { type: "UndoHandSeat", member }];
    case "MakeHost":
      return [_("You made {name} the host.", { name }), { type: "UndoMakeHost" }];
    default:
      return null;
  }
}

/** @param {TableMirror} table @param {Wire.Request} request */
async function carryOut(table, request) {
  const undo = undoing(table, request);
  if (!undo) return send(request);
  if (!(await ask(request, "Table"))) return;
  const offer = () => connection.table?.offer(undo[1]);
  toast(undo[0], () => send(/** @type {Wire.Offer} */ (offer()).request), offer);
}

/** @param {TableMirror} table @param {Wire.Offer} offer @param {() => unknown} before */
export function accept(table, offer, before = () => {}) {
  const goAhead = async () => {
    await before();
    carryOut(table, offer.request);
  };
  const question = consequence(table, offer);
  if (question) confirmThat(labelOf(table, offer.request), question, { [_("Go ahead")]: goAhead });
  else goAhead();
}

/**
 * A button for each offer that fits.
 * @param {TableMirror} table @param {Pattern} pattern @param {string} look
 * @param {() => unknown} [before] Done just before the request is sent, as closing a menu is.
 */
export const offered = (table, pattern, look = "plain", before) =>
  table
    .offersLike(pattern)
    .map((it) => button(labelOf(table, it.request), () => accept(table, it, before), look));

/** One offer's button, under words that suit its place.
 * @param {TableMirror} table @param {Pattern} pattern @param {string} label */
export function answerButton(table, pattern, label, look = "gold", props = {}) {
  const offer = table.offer(pattern);
  return offer && button(label, () => accept(table, offer), look, props);
}
