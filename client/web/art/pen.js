// The strokes that the drawings are made of.

import { h } from "../dom.js";

/** @typedef {import("../dom.js").Child} Child */

/** @param {string} d @param {string} fill */
export const filled = (d, fill) => h("path", { d, fill });

/** @param {string} d @param {string} stroke @param {number} width */
export const line = (d, stroke, width) => h("path.line", { d, stroke, "stroke-width": width });

/** @param {number} cx @param {number} cy @param {number} rx @param {string} fill */
export const oval = (cx, cy, rx, fill, ry = rx) => h("ellipse", { cx, cy, rx, ry, fill });

/** @param {string} transform @param {Child[]} parts */
export const moved = (transform, ...parts) => h("g", { transform }, parts);

/** The parts, and their reflection in the middle of a drawing 100 wide. @param {Child[]} parts */
export const mirrored = (...parts) => [parts, moved("matrix(-1 0 0 1 100 0)", parts)];

/** @param {string} name @param {string} viewBox @param {Child[]} parts */
export const drawing = (name, viewBox, ...parts) =>
  h(`svg.${name}`, { viewBox, "aria-hidden": true }, parts);

/**
 * Draws each picture once. The page skips a description that it has already shown.
 * @template {unknown[]} A @template R
 * @param {(...given: A) => R} draw @returns {(...given: A) => R}
 */
export function once(draw) {
  const drawn = new Map();
  return (...given) => {
    const key = given.join();
    if (!drawn.has(key)) drawn.set(key, draw(...given));
    return drawn.get(key);
  };
}
