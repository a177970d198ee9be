// The people round the table.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { PRESIDENT, SCUM, titleOf } from "../labels.js";
import { lastOf } from "../lists.js";
import { cardCount, ordinal, titleName } from "../names.js";
import { ofType, placeOf, sittingOut } from "../protocol/view.js";
import { _, ngettext, say } from "../speech.js";
import { isAudible, spoken } from "./chat.js";
import { seatPoints } from "./layout.js";
import { taxes } from "./taxes.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

export const HURRY_SECONDS = 6;

/** @param {number} number */
export const signed = (number) => (number < 0 ? `−${-number}` : `+${number}`);

/** @param {Wire.View} view @param {number} player @returns {import("../art/avatars.js").Mood} */
function mood(view, player) {
  const place = placeOf(view, player);
  if (place === view.seating.length - 1) return "tearful";
  if (place !== undefined) return place < view.seating.length / 2 ? "joyful" : "calm";
  if (view.turn === player) return "thinking";
  if (view.phase === "exchange" && taxes(view).some((it) => it.payer === player)) return "tearful";
  if (sittingOut(view).has(player)) return "glum";
  return lastOf(ofType(view.history, "Played"))?.player === player ? "smug" : "calm";
}

/** A player's face, under the crown if it is theirs.
 * @param {Wire.View} view @param {number} player @param {TableMirror | null} table */
export function portrait(view, player, table, feeling = mood(view, player)) {
  const member = table?.info?.seats.find((it) => it.player === player);
  const isBot = Boolean(member && (member.level || member.bot || member.away));
  return h(
    "span.portrait",
    avatar(view.players[player], { company: view.players, mood: feeling, isBot }),
    lastOf(view.results)?.titles[player] === PRESIDENT && crown,
  );
}

/** The title that a player holds, unless they missed the last round.
 * @param {Wire.View} view @param {number} player */
export function heldTitle(view, player) {
  const result = lastOf(view.results);
  return (
    result?.finish.includes(player) &&
    titleBadge(view, result.titles[player], result.streaks[player])
  );
}

/** With no view, under its usual name. @param {Wire.View | null} view @param {number} title */
export function titleBadge(view, title, streak = 0) {
  const rounds = Math.abs(streak);
  return h(
    "span.title",
    { class: { president: title === PRESIDENT, scum: title === SCUM }, "data-title": title },
    say(view ? titleOf(view, title) : titleName(title)),
    rounds > 1 &&
      h(
        "b",
        { title: ngettext("{count} round running", "{count} rounds running", rounds) },
        ` ×${rounds}`,
      ),
  );
}

/** @param {TableMirror} table @param {number} player */
function timer(table, player) {
  const [left, settings] = [table.timeLeft(player), table.info?.settings];
  if (!left || !settings) return null;
  const share = left.seconds ? left.seconds / settings.clock : left.bank / (settings.bank || 1);
  const props = {
    key: table.seq,
    viewBox: "0 0 40 40",
    class: { hurry: left.seconds < HURRY_SECONDS },
  };
  return h(
    "svg.timer",
    props,
    h("circle", { cx: 20, cy: 20, r: 18.5, pathLength: 1, style: { "--share": share } }),
  );
}

/** What the seat has just done, or what keeps it from playing.
 * @param {Wire.View} view @param {number} player @param {Wire.MemberInfo | undefined} member */
function note(view, player, member) {
  const place = placeOf(view, player);
  if (place !== undefined) return h("span.note.place", say(ordinal(place)));
  const tax = taxes(view).find((it) => it.payer === player || it.receiver === player);
  if (tax)
    return h(
      "span.note.tax",
      _("Tax {cards}", { cards: signed(tax.payer === player ? -tax.count : tax.count) }),
    );
  const out = sittingOut(view).get(player);
  if (out) return h("span.note.passed", out === "Passed" ? _("badge|Passed") : _("badge|Skipped"));
  if (member?.place === "gone" || member?.place === "removed")
    return h("span.note", _("guest|Gone"));
  return (
    member &&
    (!member.connected || member.away) &&
    h("span.note", member.connected ? _("Away") : _("Offline"))
  );
}

/** @param {Wire.View} view @param {number} player @param {TableMirror | null} table @param {number[]} point */
function seat(view, player, table, [x, y]) {
  const member = table?.info?.seats.find((it) => it.player === player);
  const count = view.counts[player];
  const said = lastOf(table?.chat ?? [], (it) => it.isNews && member && it.member === member.id);
  const state = {
    "on-turn": view.turn === player,
    out: !count,
    near: y === 100 && x === 50,
    offline: member?.connected === false,
  };
  return h(
    "li.seat",
    {
      key: player,
      "data-player": player,
      "data-side": x === 0 ? "left" : x === 100 ? "right" : "middle",
      "aria-current": view.turn === player,
      class: state,
      style: { "--x": x / 100, "--y": y / 100 },
    },
    h(
      "span.sitter",
      portrait(view, player, table),
      table && timer(table, player),
      count > 0 &&
        h(
          "span.count.back",
          { role: "img", "aria-label": say(cardCount(count)), class: { few: count < 3 } },
          h("b", count),
        ),
      note(view, player, member),
    ),
    h("bdi.name", view.players[player]),
    heldTitle(view, player),
    said &&
      isAudible(said) &&
      h("bdi.speech", { key: said.number, "aria-hidden": true }, spoken(said)),
  );
}

/** `table` is null in a replay. @param {Wire.View} view @param {TableMirror | null} table */
export function seats(view, table) {
  // Seats move with the deal, when the results no longer hide them.
  const seating = ofType(view.history, "Dealt")[0]?.seating ?? view.seating;
  const points = seatPoints(seating.length);
  const nearest = Math.max(0, seating.indexOf(view.me ?? 0));
  const pointOf = (/** @type {number} */ player) =>
    points[(seating.indexOf(player) - nearest + seating.length) % seating.length];
  return h(
    "ul.seats",
    { "aria-label": _("Players"), class: { crowded: seating.length > 8 } },
    // In a fixed order, since an element that is moved does not glide.
    [...seating].sort((a, b) => a - b).map((player) => seat(view, player, table, pointOf(player))),
  );
}
