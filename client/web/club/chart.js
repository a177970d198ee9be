// A chart of lines. Its words and faces are HTML, so they keep their size at any width.

import { h } from "../dom.js";

/** @typedef {{ values: number[], mark: import("../dom.js").Child }} Line */

const ROUND_STEPS = [1, 2, 5, 10];
const MOST_GAPS = 5;
const MARKS_APART = 0.13; // Of the chart's height.

/** Round numbers that enclose the values. @param {number[]} values */
function levels(values) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (most - least) / MOST_GAPS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * (ROUND_STEPS.find((it) => it * power >= rough) ?? 1);
  const first = Math.floor(least / step);
  const gaps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: gaps + 1 }, (_none, at) => (first + at) * step);
}

/** Moves each down until it is clear of the one above, and all up if that ran off the chart.
 * @param {number[]} depths From the top down. */
function spread(depths) {
  /** @type {number[]} */
  const clear = [];
  for (const [at, depth] of depths.entries()) {
    clear.push(at ? Math.max(depth, clear[at - 1] + MARKS_APART) : depth);
  }
  return clear.map((it, at) => Math.min(it, 1 - (clear.length - 1 - at) * MARKS_APART));
}

/**
 * @param {string} label @param {Line[]} lines Of equal length, with the one that ends highest first.
 * @param {string[]} ends What the left and the right end stand for.
 */
export function chart(label, lines, ends) {
  const marks = levels(lines.flatMap((it) => it.values));
  const [low, high] = [marks[0], marks[marks.length - 1]];
  const depth = (/** @type {number} */ value) => (high - value) / (high - low);
  const stroke = (/** @type {Line} */ { values }, /** @type {number} */ tint) =>
    h("polyline", {
      "data-tint": tint,
      points: values.map((it, at) => `${at / (values.length - 1)},${depth(it)}`).join(" "),
    });
  const lasts = spread(lines.map(({ values }) => depth(values[values.length - 1])));
  return h(
    "figure.graph",
    { role: "img", "aria-label": label },
    h(
      "div.plot",
      marks.map((it) => h("small.level", { style: { "--depth": depth(it) } }, h("span", it))),
      h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, lines.map(stroke).reverse()),
      lines.map((it, at) =>
        h("span.line-end", { "data-tint": at, style: { "--depth": lasts[at] } }, it.mark),
      ),
    ),
    h(
      "figcaption",
      ends.map((it) => h("small", it)),
    ),
  );
}
