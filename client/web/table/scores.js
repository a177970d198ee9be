// The ladder of players, and the score sheet.

import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { isStill } from "../preferences.js";
import { signed, TITLES } from "../words.js";
import { portrait, titleBadge } from "./seats.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const INITIALS = ["P", "VP", "C", "VS", "S"];

/** @param {Wire.View} view @param {number} points */
const total = (view, points) => [
  String(points).replace("-", "−"),
  view.rules.scoring === "presidencies" && crown,
];

/** Players in their last finishing order. With `climb`, each comes from their place before that.
 * @param {Wire.View} view @param {TableMirror | null} table */
export function ladder(view, table, climb = false) {
  const [result, earlier] = [view.results.at(-1), view.results.at(-2)];
  const order = result?.finish ?? view.seating;
  const rung = (/** @type {number} */ player) => {
    const place = order.indexOf(player);
    const rise = climb && earlier ? earlier.finish.indexOf(player) - place : 0;
    const props = {
      key: player,
      class: { mine: player === view.me, climbing: rise && !isStill() },
      style: { "--place": place, "--rise": rise },
    };
    return h(
      "li.rung",
      props,
      portrait(view, player, table, climb ? undefined : "calm"),
      h("bdi.name", view.players[player]),
      rise !== 0 &&
        h("span.rise", {
          class: { fall: rise < 0 },
          role: "img",
          "aria-label": rise > 0 ? "up" : "down",
        }),
      titleBadge(result?.titles[player], result?.streaks[player]),
      climb && result && h("span.gain", signed(result.points[player])),
      h("b.total", total(view, result?.totals[player] ?? 0)),
    );
  };
  return h("ol.ladder", { style: { "--rungs": order.length } }, order.map(rung));
}

/** Each player's title and points for each round, the leader first. @param {Wire.View} view */
export function scoreSheet(view) {
  const last = view.results.at(-1);
  if (!last) return h("p.empty", "No round has finished yet.");
  const hasWon = (/** @type {number} */ player) =>
    Number(view.ending?.winners.includes(player) ?? 0);
  const order = [...last.finish].sort(
    (a, b) => hasWon(b) - hasWon(a) || last.totals[b] - last.totals[a],
  );
  const row = (/** @type {number} */ player) =>
    h(
      "tr",
      { class: { mine: player === view.me } },
      h("th", { scope: "row" }, h("bdi.name", view.players[player])),
      h("td", h("b.total", total(view, last.totals[player]))),
      view.results.map(({ titles, points }) =>
        h(
          "td",
          h(
            "abbr",
            { title: TITLES[titles[player]], "data-title": titles[player] },
            INITIALS[titles[player]],
          ),
          signed(points[player]),
        ),
      ),
    );
  const heads = ["Player", "Total", ...view.results.map((_, round) => `R${round + 1}`)];
  return h(
    "div.sheet",
    { tabindex: 0, role: "group", "aria-label": "Scores" },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          heads.map((it) => h("th", { scope: "col" }, it)),
        ),
      ),
      h("tbody", order.map(row)),
    ),
  );
}
