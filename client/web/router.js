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

/** These name screens, so no table has one for its code, as in protocol/text.py. */
export const PAGE_WORDS = [
  ...["admin", "daily", "history", "leaderboard", "learn", "night", "nights", "person"],
  ...["profile", "puzzles", "replay", "screen", "season", "solo"],
];

/** A part of the URL as text. One that was cut off in a letter stays as it is. @param {string} part */
export function decoded(part) {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

/** @param {string} text */
export const isTableCode = (text) =>
  /^[\p{L}\p{N}]{2,20}$/u.test(text) && !PAGE_WORDS.includes(text.toLowerCase());

/** The table that the URL names, if it names one. */
export const routedTable = () =>
  isTableCode(decoded(current)) ? decoded(current).toUpperCase() : "";

/** Goes where the Back button can return from. @param {string} where */
export function go(where) {
  if (encoded(where) !== current) change(where, () => push(urlOf(where)));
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
  current = encoded(where);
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

/** As the browser will have it. @param {string} where */
const encoded = (where) => new URL(urlOf(where), location.href).hash.slice(1);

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
