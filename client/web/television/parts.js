// What could not be read from a sofa all at once is shown a part at a time.

import { now } from "../protocol/mirror.js";

export const SECONDS_A_PART = 15;

/** @template T @param {T[]} things @param {number} most */
export function partOnShow(things, most) {
  const parts = Math.ceil(things.length / most);
  const size = Math.ceil(things.length / parts);
  const first = (Math.floor(now() / SECONDS_A_PART) % parts) * size;
  return things.slice(first, first + size);
}
