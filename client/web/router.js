// The URL's fragment names the screen: a page, or the code of a table. It never keeps a secret.

import { refresh } from "./dom.js";

export const route = () => location.hash.slice(1);

/** The table that the URL names, if it names one. */
export const routedTable = () => (/^(?!solo)[a-z]{4}$/i.test(route()) ? route().toUpperCase() : "");

/** Goes where the Back button can return from. @param {string} where */
export function go(where) {
  if (where !== route()) history.pushState(null, "", urlOf(where));
  scrollTo(0, 0);
  refresh();
}

/** @param {string} where */
export function replace(where) {
  history.replaceState(null, "", urlOf(where));
  refresh();
}

/** @param {string} where */
const urlOf = (where) => location.pathname + (where && `#${where}`);
