// What the club's pages and the big screen share.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { useStyles } from "../loading.js";
import { _, day, decimal, ngettext, shownName } from "../speech.js";
import { personLink } from "../widgets.js";
import { chart } from "./chart.js";

const LINES_CHARTED = 6;

useStyles("club");

/** @param {string} name */
export const face = (name, isCrowned = false) =>
  h(
    "span.portrait",
    avatar(shownName(name), { mood: isCrowned ? "joyful" : "calm" }),
    isCrowned && crown,
  );

/** @param {Wire.SeasonSummary} season */
export const seasonName = ({ name, table }) =>
  [name || _("This season"), table].filter(Boolean).join(" · ");

/** @param {number} count */
export const nightCount = (count) => ngettext("{count} night", "{count} nights", count);

/** @param {Wire.SeasonInfo} season */
const charted = ({ lines, dates }) =>
  dates.length > 1 ? lines.filter((it) => it.running.length).slice(0, LINES_CHARTED) : [];

/** The leaders' totals, night by night. @param {Wire.SeasonInfo} season */
export function race(season) {
  const { dates } = season;
  const lines = charted(season).map((it) => ({ values: [0, ...it.running], mark: face(it.name) }));
  const ends = [dates[0], dates[dates.length - 1]];
  return lines.length > 0 && chart(_("The leaders’ totals, night by night"), lines, ends.map(day));
}

/** @param {Wire.SeasonInfo} season @param {number | undefined} me */
export function seasonTable(season, me, most = Infinity) {
  const tinted = charted(season);
  const row = (/** @type {Wire.SeasonLine} */ line) => {
    const { person, rank, nights, mean, crowns, won, score } = line;
    const counts = [
      nightCount(nights),
      won > 0 && ngettext("{count} night won", "{count} nights won", won),
      _("mean {score}", { score: decimal(mean) }),
      crowns > 0 && ngettext("{count} crown", "{count} crowns", crowns),
    ];
    return h(
      "li.row",
      {
        class: { mine: person === me },
        "data-tint": tinted.includes(line) && tinted.indexOf(line),
        style: { "--share": score / (season.lines[0].score || 1) },
      },
      h("b.position", rank),
      face(line.name),
      h("span.about", personLink(line), h("small", counts.filter(Boolean).join(" · "))),
      h("b.total", decimal(score)),
    );
  };
  return h("ol.rows.season", season.lines.slice(0, most).map(row));
}
