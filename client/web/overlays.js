// What lies over a screen: dialogs, a passing message, and what a screen reader is told.

import { h, refresh } from "./dom.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */

const TOAST_MS = 5000;
const ANNOUNCEMENTS_KEPT = 12;

/** @type {Array<{ key: number, title: string, body: () => Child }>} */
let dialogs = [];
/** @type {Array<{ key: number, text: string }>} */
let announcements = [];
let message = { key: 0, text: "" };
let lastKey = 0;

/** @param {string} title @param {() => Child} body */
export function openDialog(title, body) {
  dialogs = [...dialogs, { key: ++lastKey, title, body }];
  refresh();
}

/** Closes the top one. Closing the element, and not just removing it, gives the focus back. */
export function closeDialog() {
  /** @type {HTMLDialogElement | null} */
  const element = document.querySelector(`dialog[data-key="${dialogs.at(-1)?.key}"]`);
  element?.close();
  dialogs = dialogs.slice(0, -1);
  refresh();
}

export function closeAllDialogs() {
  while (dialogs.length) closeDialog();
}

export const topDialog = () => dialogs.at(-1)?.title;

/** Asks before doing something. The last choice is the usual one.
 * @param {string} title @param {string} text
 * @param {Record<string, () => void>} choices */
export function confirmThat(title, text, choices) {
  const choice = (/** @type {string} */ label) =>
    button(
      label,
      () => {
        closeAllDialogs();
        choices[label]();
      },
      label === Object.keys(choices).at(-1) ? "gold" : "plain",
    );
  openDialog(title, () => [
    h("p", text),
    h("div.buttons", button("Cancel", closeDialog), Object.keys(choices).map(choice)),
  ]);
}

/** @param {string} text */
export function toast(text) {
  const key = ++lastKey;
  message = { key, text };
  refresh();
  setTimeout(() => {
    if (message.key === key) message = { key: 0, text: "" };
    refresh();
  }, TOAST_MS);
}

/** For screen readers alone. @param {string} text */
export function announce(text) {
  announcements = [...announcements.slice(1 - ANNOUNCEMENTS_KEPT), { key: ++lastKey, text }];
}

export function overlays() {
  // All outside a modal dialog is inert, so what must be noticed goes inside the top one.
  const notices = [
    message.text && h("p.toast", { key: message.key, role: "alert" }, message.text),
    h(
      "div.unseen",
      { role: "log" },
      announcements.map((it) => h("p", { key: it.key }, it.text)),
    ),
  ];
  return dialogs.length
    ? dialogs.map((it) => dialog(it, it === dialogs.at(-1) && notices))
    : notices;
}

/** @param {(typeof dialogs)[number]} shown @param {Child} notices */
function dialog({ key, title, body }, notices) {
  return h(
    "dialog",
    {
      key,
      "data-key": key,
      "aria-label": title,
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      onclose: () => {
        dialogs = dialogs.filter((it) => it.key !== key);
      },
      onpointerdown: (/** @type {Event} */ event) => {
        if (event.target === event.currentTarget) closeDialog();
      },
    },
    h("header", h("h2", title), iconButton("close", "Close", closeDialog)),
    h("div.dialog-body", body()),
    notices,
  );
}
