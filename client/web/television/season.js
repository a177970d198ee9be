// Between matches, the season takes turns with whatever else there is to show.

import { race, seasonName, seasonTable } from "../club/parts.js";
import { h } from "../dom.js";
import { now } from "../protocol/mirror.js";
import { SECONDS_A_PART } from "./parts.js";

const LINES_SHOWN = 8;

/** A season of tonight alone would only repeat tonight's standings.
 * @param {import("./broadcast.js").Broadcast} broadcast */
export function seasonOnShow({ season, standings, restingSince }) {
  if (!season || season.nights <= Math.sign(standings.length)) return null;
  if (Math.floor((now() - restingSince) / SECONDS_A_PART) % 2 === 0) return null;
  return h(
    "section.tv-season",
    h("h1", h("bdi", seasonName(season.summary))),
    seasonTable(season, undefined, LINES_SHOWN),
    race(season),
  );
}
