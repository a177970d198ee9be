// Getting to a table, and away from it.

import { h } from "./dom.js";
import { closeAllDialogs, confirmThat, openDialog, toast } from "./overlays.js";
import { preferences } from "./preferences.js";
import { blank } from "./protocol/codec.js";
import { Refusal } from "./protocol/connection.js";
import { replace, routedTable } from "./router.js";
import { savedName } from "./screens/rule-names.js";
import { playersFor } from "./screens/rulebook.js";
import { ask, connection, report, send, session } from "./session.js";
import { _, inARow, phrase, say } from "./speech.js";
import { lineForm } from "./widgets.js";

/** With no code, any open table. @param {string} code */
export async function join(code, watch = false, password = "") {
  try {
    await connection.request({ type: "Join", code, watch, password }, "Joined");
  } catch (error) {
    if (routedTable() && !connection.table && connection.status === "online") replace("");
    if (!(error instanceof Refusal && error.code === "needs-password")) return report(error);
    const submit = (/** @type {string} */ typed) => join(code, watch, typed);
    openDialog(_("A private table"), () => [
      h("p", error.message),
      lineForm(_("Password"), _("Join"), submit, { type: "password", autofocus: true }),
    ]);
  }
}

/** @param {Wire.Settings["rules"]} rules @param {Partial<Wire.Settings>} others @returns {Wire.Settings} */
const settingsFor = (rules, others = {}) => ({
  ...blank("Settings"),
  rules_title: savedName(rules) ?? "",
  ...others,
  rules,
});

export function openTable() {
  send({ type: "Open", settings: settingsFor(preferences.rules) });
}

/** @param {Partial<Wire.Settings>} chosen */
export async function playSolo(chosen) {
  const rules = chosen.rules ?? preferences.rules;
  const book = await ask({ type: "Explain", rules }, "Rulebook");
  if (!book) return;
  const settings = settingsFor(rules, {
    clock: 0,
    level: preferences.soloLevel,
    pace: preferences.soloPace,
    ...chosen,
    seats: chosen.seats || playersFor(book, preferences.soloSeats),
    solo: true,
  });
  if (await ask({ type: "Open", settings }, "Joined")) send({ type: "Start", fill: true });
}

const giveUp = () => send({ type: "Leave" });

/** The try that counts cannot be put aside, so this leads back to it, and says why.
 * @param {string} [wanted] The date of the daily deal that was asked for, if one was. */
export function returnsToDaily(wanted) {
  const info = connection.table?.info;
  if (!info?.daily || info.practice || info.stage !== "playing") return false;
  if (wanted !== info.daily) toast(say(phrase("refused.daily.leave")));
  closeAllDialogs();
  replace(info.code);
  return true;
}

/** For one of the page's other screens. @param {string} where */
export async function leaveFor(where) {
  session.isMoving = true;
  const hasLeft = await ask({ type: "Leave" }, "Left");
  session.isMoving = false;
  if (hasLeft) replace(where);
}

/** Asks first, if leaving would cost anything. */
export function leave() {
  if (connection.table?.offersLike({ type: "Leave" }).some((it) => it.effect)) askToLeave();
  else giveUp();
}

export function askToLeave() {
  const table = connection.table;
  const [forGood, forNow] = [false, true].map((it) =>
    table?.offer({ type: "Leave", keep_seat: it }),
  );
  const costs = inARow([say(forGood?.effect), say(forNow?.effect)]);
  const [go, stepAway] = table?.info?.settings.solo
    ? [_("Abandon"), _("Save and leave")]
    : [_("Leave"), _("Step away")];
  const harmless = table?.info?.practice
    ? _("Practice counts for nothing, so you lose nothing.")
    : _("Your place is kept until you do.");
  closeAllDialogs();
  if (forNow?.effect) {
    confirmThat(_("Leave the match?"), costs, {
      [go]: giveUp,
      [stepAway]: () => send(forNow.request),
    });
  } else {
    confirmThat(_("Leave the table?"), costs || harmless, {
      [_("Leave")]: giveUp,
    });
  }
}

connection.listeners.push((reply) => {
  if (reply?.type !== "Readmitted") return;
  toast(_("The host has let you back in."));
  join(reply.code);
});

/** A link from a stranger must not merge a phone's record into theirs. */
async function mayLink() {
  if (["127.0.0.1", "localhost", "[::1]"].includes(location.hostname)) return true;
  const stats = (await ask({ type: "GetProfile" }, "Profile"))?.info.stats;
  return stats?.won === 0 && stats.lost === 0;
}

/** What `president play --web` asks for. @param {URLSearchParams} wishes */
export async function playSoloFromLink(wishes) {
  const code = wishes.get("code");
  if (code && (await mayLink())) await ask({ type: "Link", code }, "Welcome");
  try {
    await playSolo({ ...JSON.parse(wishes.get("settings") ?? "{}") });
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    toast(_("The settings in that link cannot be read."));
  }
}
