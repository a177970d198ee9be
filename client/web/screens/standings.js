// Tonight's standings, across matches and tables, and the podium that ends the night.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { rowsInReach } from "../long-lists.js";
import { ordinal } from "../names.js";
import { _, decimal, ngettext, say, shownName } from "../speech.js";
import { link, personLink } from "../widgets.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

export const PODIUM_STEPS = 3;

/** @typedef {Omit<Wire.Standing, "member"> & { person?: number }} Line */

/** @template {Line} T @param {T[]} lines @param {(line: T) => boolean} isMine */
export function standingRows(lines, isMine) {
  const company = lines.map((it) => it.name);
  const row = (/** @type {T} */ line, /** @type {object} */ props) => {
    const { name, rank, score, rounds, crowns, wins } = line;
    const counts = [
      ngettext("{count} round", "{count} rounds", rounds),
      crowns > 0 && ngettext("{count} crown", "{count} crowns", crowns),
      wins > 0 && ngettext("{count} match won", "{count} matches won", wins),
    ];
    return h(
      "li.row",
      { ...props, class: { mine: isMine(line) } },
      h("b.position", rank),
      h("span.portrait", avatar(name, { company })),
      h("span.about", personLink(line), h("small", counts.filter(Boolean).join(" · "))),
      h("b.total", decimal(score)),
    );
  };
  return h("ol.rows.standings", rowsInReach(".standings", lines, row));
}

/** @param {TableMirror} table */
export function standings({ standings, memberId, info }) {
  if (!standings.length) return h("p.empty", _("No round has finished yet."));
  return [
    standingRows(standings, (it) => it.member === memberId),
    h(
      "p.empty",
      _("Each round that you play yourself adds the share of players that you beat."),
      " ",
      info && link(`season/at-${info.standing ? info.code : ""}`, _("See the season")),
    ),
  ];
}

/** @param {Line[]} rows */
export function podium(rows) {
  const company = rows.map((it) => it.name);
  const honoured = rows.filter((it) => it.rank <= PODIUM_STEPS);
  // The winners stand in the middle, and the others to their left and right by turns.
  const winners = rows.filter((it) => it.rank === 1).length;
  const order = (/** @type {number} */ at) => (at < winners ? 0 : (at - winners) % 2 ? at : -at);
  const step = (/** @type {Line} */ { name, rank, score }, /** @type {number} */ at) =>
    h(
      "li",
      { "data-rank": rank, style: { order: order(at) } },
      h("span.portrait", avatar(name, { company, mood: "joyful" }), rank === 1 && crown),
      h("bdi.name", shownName(name)),
      h("span.step", h("b", say(ordinal(rank - 1))), decimal(score)),
    );
  return h("ol.podium", honoured.map(step));
}
