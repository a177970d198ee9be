// The tables on a television, each with its score and, between rounds, its result.

import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { pointsName, roundName, verdict } from "../labels.js";
import { lastOf } from "../lists.js";
import { isResting } from "../protocol/view.js";
import { _, say } from "../speech.js";
import { awaited } from "../table/attendance.js";
import { decreeLine, felt } from "../table/felt.js";
import { byMerit } from "../table/scores.js";
import { portrait, signed, titleBadge } from "../table/seats.js";
import { partOnShow } from "./parts.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const TABLES_AT_ONCE = 4;

/** The latest headline of each table. @type {WeakMap<TableMirror, import("../dom.js").Tag>} */
export const banners = new WeakMap();

/** In place of container units, which a television may lack. */
const tape = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    const { style } = /** @type {HTMLElement} */ (target);
    style.setProperty("--cloth-w", `${contentRect.width / 100}px`);
    style.setProperty("--cloth-h", `${contentRect.height / 100}px`);
    if (!target.isConnected) tape.unobserve(target);
  }
});

/** @param {TableMirror[]} tables */
export const onShow = (tables) => partOnShow(tables, TABLES_AT_ONCE);

/** @param {TableMirror[]} tables */
export function allTables(tables) {
  const shown = onShow(tables);
  return h("div.tv-tables", { "data-count": shown.length }, shown.map(oneTable));
}

/** @param {TableMirror} table */
function oneTable(table) {
  const { info, view } = table;
  if (!info || !view?.round) return null;
  return h(
    "article.tv-table",
    { key: info.rung },
    h(
      "header",
      info.rungs.length > 0 && h("h2", _("Table {number}", { number: info.rung + 1 })),
      h("p", say(roundName(view))),
      info.paused && h("p.tv-paused", _("Paused")),
      info.decree && decreeLine(info.decree),
    ),
    h(
      "div.tv-cloth",
      { mounted: (/** @type {Element} */ it) => tape.observe(it) },
      h(
        "div.tv-sizes",
        { class: { resting: isResting(view) } },
        felt(view, table),
        isResting(view) ? result(table, table.scored(view)) : banners.get(table),
      ),
    ),
  );
}

/** The round's order, or at the end the match's. @param {TableMirror} table @param {Wire.View} view */
function result(table, view) {
  const [last, { ending }] = [lastOf(view.results), view];
  if (!last) return null;
  const isWinner = (/** @type {number} */ player) => Boolean(ending?.winners.includes(player));
  const order = ending ? byMerit(view) : last.finish;
  const row = (/** @type {number} */ player, /** @type {number} */ at) =>
    h(
      "li",
      {
        key: player,
        class: { first: ending ? isWinner(player) : at === 0 },
        style: { "--at": at },
      },
      portrait(
        view,
        player,
        table,
        at === 0 ? "joyful" : at < order.length - 1 ? "calm" : "tearful",
      ),
      h("bdi.name", view.players[player]),
      !ending && [titleBadge(view, last.titles[player]), h("b.gain", signed(last.points[player]))],
      h("span.total", say(pointsName(view, last.totals[player]))),
    );
  return h(
    "section.tv-result",
    { key: view.results.length, style: { "--rows": order.length } },
    h("h2", ending ? [crown, say(verdict(view, ending))] : say(roundName(view))),
    h("ol", order.map(row)),
    h("p", awaited(table)),
  );
}
