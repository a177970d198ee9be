// What newer browsers have built in, and that of a television from 2022 lacks.

/** @template T @param {T[]} items @param {(item: T, at: number) => unknown} fits */
export function lastIndexIn(items, fits) {
  let at = items.length - 1;
  while (at >= 0 && !fits(items[at], at)) at--;
  return at;
}

/**
 * @template T @template {T} [S=T]
 * @param {T[]} items @param {((item: T, at: number) => item is S) | ((item: T, at: number) => unknown)} fits
 * @returns {S | undefined}
 */
export const lastOf = (items, fits = () => true) =>
  /** @type {S | undefined} */ (items[lastIndexIn(items, fits)]);

/** Whether a table has this key of its own, and not from every object's prototype.
 * @param {object} table @param {string} key */
export const hasKey = (table, key) => Object.getOwnPropertyDescriptor(table, key) !== undefined;
