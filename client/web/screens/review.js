// The coach's review: the decisions that cost most, and the prospects in each round.

import { h } from "../dom.js";
import { accuracyText } from "../labels.js";
import { ordinal } from "../names.js";
import { _, decimal, pieces, say } from "../speech.js";
import { placeText } from "../table/hint.js";
import { chipRow } from "../table/taxes.js";
import { button } from "../widgets.js";

/** @typedef {(round: number, index: number) => void} Visit */

const [WIDTH, HEIGHT, MARGIN] = [240, 56, 6];

/** @param {Wire.Named} named */
const drawn = ({ phrase, cards }) => h("b", pieces(phrase, { cards: chipRow(cards) }));

/** @param {Wire.Lesson} lesson */
export const lessonLine = ({ advised, done }) =>
  pieces("Try {better} instead of {played}", { better: drawn(advised), played: drawn(done) });

/** @param {Wire.Lesson} lesson @param {Visit} show @param {Visit} retry */
function lessonRow(lesson, show, retry) {
  const { round, index, cost, proved, reason, place } = lesson;
  const missed = place ? _("missed a sure {place}", { place: ordinal(place) }) : _("a missed win");
  const price = proved ? missed : _("{cost} of a place", { cost: decimal(cost) });
  return h(
    "li.row.lesson",
    h(
      "span.about",
      h("small", _("Round {round}", { round: round + 1 }), " · ", price),
      h("span", lessonLine(lesson)),
      say(reason) && h("span.reason", say(reason)),
    ),
    button(_("verb|Show"), () => show(round, index)),
    button(_("Try it again"), () => retry(round, index)),
  );
}

/** First place is at the top, and the last point is the place taken.
 * @param {Wire.Prospects} prospects @param {Wire.Lesson[]} lessons */
function chart({ round, players, indexes, places, finish }, lessons) {
  const all = finish === null ? places : [...places, finish];
  const x = (/** @type {number} */ at) =>
    MARGIN + ((WIDTH - 2 * MARGIN) * at) / (all.length - 1 || 1);
  const y = (/** @type {number} */ place) =>
    MARGIN + ((HEIGHT - 2 * MARGIN) * place) / (players - 1);
  const slips = lessons.filter((it) => it.round === round).map((it) => indexes.indexOf(it.index));
  const label = _("Expected place: {places}", { places: places.map(placeText).join(" · ") });
  return h(
    "svg.chart",
    { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    h("path.levels", {
      d: Array.from({ length: players }, (_none, place) => `M0 ${y(place)}H${WIDTH}`).join(""),
    }),
    h("polyline", { points: all.map((place, at) => `${x(at)},${y(place)}`).join(" ") }),
    slips.map((at) => h("circle", { cx: x(at), cy: y(places[at]), r: 4 })),
  );
}

/** @param {Wire.Review} review @param {Visit} show @param {Visit} retry */
export function reviewSheet({ lessons, prospects, accuracy }, show, retry) {
  const roundRow = (/** @type {Wire.Prospects} */ it) =>
    h(
      "li.row",
      h(
        "span.about",
        h(
          "small",
          _("Round {round}", { round: it.round + 1 }),
          it.finish !== null && [" · ", _("finished {place}", { place: ordinal(it.finish) })],
        ),
        chart(it, lessons),
      ),
      button(_("verb|Show"), () => show(it.round, it.indexes[0])),
    );
  return [
    accuracy !== null && h("p.accuracy", accuracyText(accuracy)),
    h("h3.eyebrow", _("The decisions that cost most")),
    lessons.length
      ? h(
          "ol.rows",
          lessons.map((it) => lessonRow(it, show, retry)),
        )
      : h("p.empty", _("The coach finds nothing to mend.")),
    prospects.length > 0 && [
      h("h3.eyebrow", _("Prospects, choice by choice")),
      h("small", _("The top line is first place. A dot marks a costly decision.")),
      h("ol.rows", prospects.map(roundRow)),
    ],
  ];
}
