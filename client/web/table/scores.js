// The ladder of players, and the score sheet.

import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { titleOf } from "../labels.js";
import { lastOf } from "../lists.js";
import { reachOf, rowsInReach } from "../long-lists.js";
import { ordinal } from "../names.js";
import { isStill } from "../preferences.js";
import { _, say } from "../speech.js";
import { heldTitle, portrait, signed } from "./seats.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const SHEET = ".sheet tbody";

/** @param {Wire.View} view @param {number} points */
const total = (view, points) => [
  String(points).replace("-", "−"),
  view.rules.scoring === "presidencies" && crown,
];

/** Players in their last finishing order. With `climb`, each comes from their place before that.
 * @param {Wire.View} view @param {TableMirror | null} table */
export function ladder(view, table, climb = false) {
  const [result, earlier] = [lastOf(view.results), lastOf(view.results.slice(0, -1))];
  const ranked = result?.finish ?? [];
  const order = climb
    ? ranked
    : [...new Set([...ranked, ...view.seating])].filter((it) => view.seating.includes(it));
  const rung = (/** @type {number} */ player) => {
    const place = order.indexOf(player);
    const rise =
      climb && earlier?.finish.includes(player) ? earlier.finish.indexOf(player) - place : 0;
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
          "aria-label": rise > 0 ? _("Moved up") : _("Moved down"),
        }),
      heldTitle(view, player),
      climb && result && h("span.gain", signed(result.points[player])),
      h("b.total", total(view, result?.totals[player] ?? 0)),
    );
  };
  return h("ol.ladder", { style: { "--rungs": order.length } }, order.map(rung));
}

/** @param {Wire.View} view @param {Wire.RoundEnded} result @param {number} player */
function roundCell(view, { finish, titles, points }, player) {
  const [place, title] = [finish.indexOf(player), titles[player]];
  if (place < 0) return h("td", { title: _("Missed this round") }, "–");
  return h(
    "td",
    { title: say(titleOf(view, title)), "data-title": title },
    h("small", say(ordinal(place))),
    signed(points[player]),
  );
}

/** Everyone who has finished a round of this match, with the winners first. @param {Wire.View} view */
export function byMerit({ results, ending }) {
  const totals = lastOf(results)?.totals ?? [];
  const hasWon = (/** @type {number} */ player) => Number(ending?.winners.includes(player) ?? 0);
  const players = new Set([...results].reverse().flatMap((it) => it.finish));
  return [...players].sort((a, b) => hasWon(b) - hasWon(a) || totals[b] - totals[a]);
}

/** What follows a long sheet need not be drawn before then. @param {Wire.View} view */
export const isSheetRead = (view) => byMerit(view).length <= reachOf(SHEET);

/** Each player's place and points for each round: the leader first, and the latest round first.
 * @param {Wire.View} view */
export function scoreSheet(view) {
  const last = lastOf(view.results);
  if (!last) return h("p.empty", _("No round has finished yet."));
  const order = byMerit(view);
  const rounds = [...view.results.keys()].reverse();
  const row = (/** @type {number} */ player, /** @type {object} */ props) =>
    h(
      "tr",
      { ...props, class: { mine: player === view.me } },
      h("th", { scope: "row" }, h("bdi.name", view.players[player])),
      h("td", h("b.total", total(view, last.totals[player]))),
      rounds.map((it) => roundCell(view, view.results[it], player)),
    );
  const heads = [
    _("Player"),
    _("Total"),
    ...rounds.map((it) => _("Round {round}", { round: it + 1 })),
  ];
  return h(
    "div.sheet.scrolls",
    { tabindex: 0, role: "group", "aria-label": _("Scores") },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          heads.map((it) => h("th", { scope: "col" }, it)),
        ),
      ),
      h("tbody", rowsInReach(SHEET, order, row)),
    ),
  );
}

/** What a match put on a player's record, said to them. @param {Wire.Verdict} verdict */
export function counted({ outcome, why, place, out_of }) {
  if (outcome === "loss" && place !== null)
    return _("You finished {place} of {count}.", { place: ordinal(place), count: out_of });
  if (outcome === "none") return say(why, _("This match does not count for your record."));
  return outcome === "win" ? _("It counts as a win for you.") : _("It counts as a loss for you.");
}
