// Where someone stands who is not playing, how they get in or out, and who is awaited.

import { h } from "../dom.js";
import { _, listed, ngettext } from "../speech.js";
import { iconButton } from "../widgets.js";
import { accept, answerButton, offered } from "./offers.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const MOST_NAMED = 5;

/** What the next deal holds for this player. @param {TableMirror} table */
export function standing({ me }) {
  switch (me?.prospect || me?.place) {
    case "next-round":
      return _("You will be dealt in at the next round.");
    case "next-match":
    case "seated":
      return _("You have a seat in the next match.");
    case "in-turn":
    case "queued":
      return _("You are number {number} in the queue for a seat.", { number: me?.queue ?? 0 });
    case "not-tonight":
      return _("The night is ending. You will play if the host goes on.");
    case "benched":
      return _("The host has benched you. Your points are kept.");
    case "resting":
      return _("You are sitting out. Your points are kept.");
    default:
      return _("You are watching.");
  }
}

/** @param {TableMirror} table @param {() => unknown} [before] */
export const seatButtons = (table, before) => [
  offered(table, { type: "WantSeat", wanted: true }, "gold", before),
  offered(table, { type: "WantSeat", wanted: false }, "plain", before),
];

/** @param {TableMirror} table */
export const resumeButton = (table) =>
  answerButton(table, { type: "SetPause", paused: false }, _("Resume"));

/** For someone who is watching another table of a ladder. @param {TableMirror} table */
export function homewardButton(table) {
  const rung = table.info?.rungs.findIndex((it) => it.players.includes(table.me?.name ?? ""));
  return answerButton(table, { type: "WatchTable", rung }, _("Back to my table"), "plain");
}

/** The others who are awaited, as a sentence, or "". @param {TableMirror} table */
export function awaited({ info, members, memberId }) {
  const others = members.filter((it) => it.id !== memberId && info?.awaited.includes(it.id));
  const names = others.map((it) => it.name);
  if (names.length <= MOST_NAMED) return names.length ? _("Waiting for {names}", { names }) : "";
  const rest = ngettext("{count} other", "{count} others", names.length - MOST_NAMED + 1);
  return _("Waiting for {names}", { names: [...names.slice(0, MOST_NAMED - 1), rest] });
}

/** The tables of a ladder. @param {TableMirror} table @param {Wire.TableInfo} info */
export function ladderTables(table, { rungs, rung }) {
  const row = (/** @type {Wire.Rung} */ { players, round, over }, /** @type {number} */ at) => {
    const name = _("Table {number}", { number: at + 1 });
    const progress = over ? _("table|Finished") : _("Round {round}", { round });
    const label = _("Watch table {number}", { number: at + 1 });
    const watch = table.offer({ type: "WatchTable", rung: at });
    return h(
      "li.row",
      { class: { mine: at === rung } },
      h("span.about", h("span.name", `${name} · ${progress}`), h("small", listed(players))),
      watch && iconButton("eye", label, () => accept(table, watch)),
    );
  };
  return rungs.length > 1 && h("ol.rows", rungs.map(row));
}
