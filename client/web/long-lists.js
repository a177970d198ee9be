// A night can have hundreds of players, so their rows are drawn as the reader nears them.

import { refresh } from "./dom.js";

const AT_ONCE = 16; // More than a phone shows.
const AHEAD = 3;

const lookout = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings) {
    if (isIntersecting) target.setAttribute("data-reached", "");
    if (isIntersecting || !target.isConnected) lookout.unobserve(target);
  }
  refresh();
});

/** How many rows are to be drawn. @param {string} list Its selector. */
export const reachOf = (list) =>
  (document.querySelectorAll(`${list} > [data-reached]`).length + 1) * AT_ONCE;

/**
 * `draw` must give its props to the row, by which the page remembers how far the list was read.
 * @template T
 * @param {string} list @param {T[]} items
 * @param {(item: T, props: import("./dom.js").Props) => import("./dom.js").Tag} draw
 */
export function rowsInReach(list, items, draw) {
  const watched = { mounted: (/** @type {Element} */ row) => lookout.observe(row) };
  return items
    .slice(0, reachOf(list))
    .map((it, at) => draw(it, at % AT_ONCE === AT_ONCE - AHEAD ? watched : {}));
}
