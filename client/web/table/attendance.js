// Where someone stands who is not playing, how they get in or out, and who is awaited.

import { h } from "../dom.js";
import { send } from "../session.js";
import { _, listed, ngettext } from "../speech.js";
import { button, iconButton } from "../widgets.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const MOST_NAMED = 5;

/** What the next deal holds for this player. @param {TableMirror} table */
export function standing({ me, info }) {
  switch (me?.place) {
    case "seated":
      return info?.stage === "playing" && !info.rungs.some((it) => it.players.includes(me.name))
        ? _("You will be dealt in at the next round.")
        : _("You have a seat in the next match.");
    case "queued":
      return _("You are number {number} in the queue for a seat.", { number: me.queue });
    case "benched":
      return _("The host has benched you. Your points are kept.");
    case "resting":
      return _("You are sitting out. Your points are kept.");
    default:
      return _("You are watching.");
  }
}

/** @param {TableMirror} table */
export function seatButton({ me, info }) {
  if (info?.settings.solo || me?.place === "benched") return null;
  const want = (/** @type {boolean} */ wanted) => () => send({ type: "WantSeat", wanted });
  if (me?.place === "seated") return button(_("Sit out"), want(false));
  if (me?.place === "queued") return button(_("Leave the queue"), want(false));
  return button(me?.place === "resting" ? _("Deal me in") : _("Take a seat"), want(true), "gold");
}

/** For someone who is watching another table of a ladder. @param {TableMirror} table */
export function homewardButton({ me, info }) {
  const rung = info?.rungs.findIndex((it) => it.players.includes(me?.name ?? "")) ?? -1;
  const isAbroad = rung >= 0 && rung !== info?.rung;
  return isAbroad && button(_("Back to my table"), () => send({ type: "WatchTable", rung }));
}

/** The others who are awaited, as a sentence, or "". @param {TableMirror} table */
export function awaited({ info, members, memberId }) {
  const others = members.filter((it) => it.id !== memberId && info?.awaited.includes(it.id));
  const names = others.map((it) => it.name);
  if (names.length <= MOST_NAMED) return names.length ? _("Waiting for {names}", { names }) : "";
  const rest = ngettext("{count} other", "{count} others", names.length - MOST_NAMED + 1);
  return _("Waiting for {names}", { names: [...names.slice(0, MOST_NAMED - 1), rest] });
}

/** The tables of a ladder, any of which can be watched by someone who is not in play.
 * @param {Wire.TableInfo} info */
export function ladderTables({ rungs, rung }) {
  const row = (/** @type {Wire.Rung} */ { players, round, over }, /** @type {number} */ at) => {
    const name = _("Table {number}", { number: at + 1 });
    const progress = over ? _("table|Finished") : _("Round {round}", { round });
    const label = _("Watch table {number}", { number: at + 1 });
    return h(
      "li.row",
      { class: { mine: at === rung } },
      h("span.about", h("span.name", `${name} · ${progress}`), h("small", listed(players))),
      at !== rung && iconButton("eye", label, () => send({ type: "WatchTable", rung: at })),
    );
  };
  return rungs.length > 1 && h("ol.rows", rungs.map(row));
}
