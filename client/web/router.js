// The URL's fragment names the screen: a page, or the code of a table. It never keeps a secret.
// While a sheet is open, the history holds one extra stop, which gives Back something to undo.

import { refresh } from "./dom.js";

let current = location.hash.slice(1);
/** Changes that wait for the browser to finish stepping back. @type {Array<() => void> | null} */
let waiting = null;
/** Whether the extra stop is the entry on show. */
let isAtStop = Boolean(history.state?.isStop);

/** What to do when Back is pressed at the stop, and when the user goes to another URL. */
export const navigation = { onBack() {}, onArrival() {} };

export const route = () => current;

/** The table that the URL names, if it names one. A solo table's code is twice as long. */
export const routedTable = () =>
  /^((?!solo)[a-zA-Z]{4}|[A-Z]{8})$/.test(current) ? current.toUpperCase() : "";

/** Goes where the Back button can return from. @param {string} where */
export function go(where) {
  if (where !== current) change(where, () => push(urlOf(where)));
  scrollTo(0, 0);
}

/** @param {string} where */
export const replace = (where) =>
  change(where, () => history.replaceState(history.state, "", urlOf(where)));

/** For someone who came by a link, puts the home screen behind this one. */
export function keepBackInside() {
  const url = urlOf(current);
  inOrder(() => {
    if (history.state?.isInside) return;
    history.replaceState(null, "", urlOf(""));
    push(url);
  });
}

export const addStop = () => inOrder(() => isAtStop || push(location.href, true));

export const dropStop = () =>
  inOrder(() => {
    if (!isAtStop) return;
    waiting = [];
    history.back();
  });

/** @param {string} where @param {() => void} record */
function change(where, record) {
  current = where;
  dropStop();
  inOrder(record);
  refresh();
}

/** @param {string} url */
function push(url, isStop = false) {
  history.pushState({ isInside: true, isStop }, "", url);
  isAtStop = isStop;
}

/** @param {() => unknown} step */
function inOrder(step) {
  if (waiting) waiting.push(step);
  else step();
}

/** @param {string} where */
const urlOf = (where) => location.pathname + (where && `#${where}`);

addEventListener("popstate", () => {
  const [steps, wasAtStop] = [waiting, isAtStop];
  [waiting, isAtStop] = [null, Boolean(history.state?.isStop)];
  if (steps) return steps.forEach(inOrder);
  if (wasAtStop && location.hash.slice(1) === current) return navigation.onBack();
  current = location.hash.slice(1);
  navigation.onArrival();
});
