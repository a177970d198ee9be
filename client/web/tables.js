// Getting to a table, and away from it.

import { h } from "./dom.js";
import { closeAllDialogs, confirmThat, openDialog, toast } from "./overlays.js";
import { prefer, preferences } from "./preferences.js";
import { Refusal } from "./protocol/connection.js";
import { replace, routedTable } from "./router.js";
import { playersFor } from "./screens/rulebook.js";
import { ask, connection, report, send, settingsWith } from "./session.js";
import { lineForm } from "./widgets.js";

/** With no code, any open table. @param {string} code */
export async function join(code, watch = false, password = "") {
  try {
    await connection.request({ type: "Join", code, watch, password }, "Joined");
  } catch (error) {
    if (routedTable() && !connection.table && connection.status === "online") replace("");
    if (!(error instanceof Refusal && error.code === "needs-password")) return report(error);
    const submit = (/** @type {string} */ typed) => join(code, watch, typed);
    openDialog("A private table", () => [
      h("p", error.message),
      lineForm("Password", "Join", submit, { type: "password", autofocus: true }),
    ]);
  }
}

export function openTable() {
  send({ type: "Open", settings: settingsWith({ rules: preferences.rules }) });
}

/** @param {Partial<Wire.Settings>} chosen */
export async function playSolo(chosen) {
  const rules = chosen.rules ?? preferences.rules;
  const book = await ask({ type: "Explain", rules }, "Rulebook");
  if (!book) return;
  const settings = settingsWith({
    clock: 0,
    level: preferences.soloLevel,
    pace: preferences.soloPace,
    ...chosen,
    rules,
    seats: chosen.seats || playersFor(book, preferences.soloSeats),
    solo: true,
  });
  if (await ask({ type: "Open", settings }, "Joined")) send({ type: "Start", fill: true });
}

/** Asks first, if there is a seat in a match to lose, or if it may have been a slip. */
export function leave(mayBeSlip = false) {
  const table = connection.table;
  const giveUp = () => send({ type: "Leave" });
  const stepAway = () => send({ type: "Leave", keep_seat: true });
  closeAllDialogs();
  if (table?.info?.stage !== "playing" || !table.isSeated) {
    if (mayBeSlip !== true) return giveUp();
    confirmThat("Leave the table?", "Your place is kept until you do.", { Leave: giveUp });
  } else if (table.info.settings.solo) {
    const text = "Once you have made a move, a saved match waits for you on the home screen.";
    confirmThat("Leave the match?", text, { Abandon: giveUp, "Save and leave": stepAway });
  } else {
    const text = "A bot will play your cards. If you only step away, the seat stays yours.";
    confirmThat("Leave the match?", text, { Leave: giveUp, "Step away": stepAway });
  }
}

/** A link from a stranger must not part a phone from its record. */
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
    toast("The settings in that link cannot be read.");
  }
}

connection.listeners.push((reply) => {
  const table = connection.table;
  if (reply?.type === "Left") prefer({ watching: "" });
  if (reply?.type !== "Table" || !table?.me) return;
  const watching = table.isSeated || table.me.wants_seat ? "" : table.code;
  if (watching !== preferences.watching) prefer({ watching });
});
