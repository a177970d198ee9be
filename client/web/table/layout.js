// The three shapes of the table, and where each puts the seats.

/** A phone held `upright` or `sideways`, or a `roomy` window. */
export function layout() {
  if (innerHeight < 500 && innerWidth > innerHeight) return "sideways";
  return innerWidth < 860 ? "upright" : "roomy";
}

/** Too short for a column of the far seat, the pile, what is in force, one's own seat and a hint. */
export const isShort = () => layout() === "upright" && innerHeight < 780;

// The others sit along a line from the viewer's left, over the top, to the right. Each point is
// in hundredths of the space that a seat's middle can be in.
const ARCHES = {
  upright: (/** @type {number} */ others) => {
    const sides = others < 5 ? 2 : others < 8 ? 4 : 6;
    const heights = isShort() ? [[55], [100, 34], [100, 66, 32]] : [[42], [70, 30], [93, 61, 29]];
    return arch(others - sides, others, [21, 0, 79], heights);
  },
  sideways: (/** @type {number} */ others) =>
    arch(others - (others > 7 ? 4 : 2), others, [19, 0, 81], [[62], [100, 36]]),
  roomy: (/** @type {number} */ others) =>
    arch(others - (others > 5 ? 4 : 2), others, [24, 0, 76], [[46], [76, 28]]),
};

/**
 * @param {number} top How many sit along the top. The rest share the two sides.
 * @param {number} others @param {number[]} topEdge Its left end, height and right end.
 * @param {number[][]} sideHeights From the bottom up, for one seat a side, for two, and so on.
 */
function arch(top, others, [from, y, to], sideHeights) {
  const heights = sideHeights[(others - top) / 2 - 1] ?? [];
  const spacing = Math.min(36, (to - from) / Math.max(1, top - 1));
  const along = Array.from({ length: top }, (_, at) => [50 + (at - (top - 1) / 2) * spacing, y]);
  return [...heights.map((it) => [0, it]), ...along, ...heights.map((it) => [100, it]).reverse()];
}

/** Clockwise from the viewer. @param {number} players */
export const seatPoints = (players) => [
  [50, 100],
  ...(players > 2 ? ARCHES[layout()](players - 1) : [[50, 0]]),
];
