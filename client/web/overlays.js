// What lies over a screen: dialogs, a passing message, and what a screen reader is told.

import { h, refresh } from "./dom.js";
import { lastOf } from "./lists.js";
import { isFresh } from "./presses.js";
import { addStop, dropStop } from "./router.js";
import { _ } from "./speech.js";
import { button, iconButton } from "./widgets.js";

/** @typedef {import("./dom.js").Child} Child */
/** A function, if the language can change while it is open. @typedef {string | (() => string)} Title */
/** @typedef {{ key: number, title: Title, body: () => Child, hasChanges?: () => boolean }} Dialog */

const TOAST_MS = 5000;
const TOAST_MS_A_LETTER = 70;
const UNDO_MS = 10_000;
const ANNOUNCEMENTS_KEPT = 12;

/** @type {Dialog[]} */
let dialogs = [];
/** @type {Array<{ key: number, text: string }>} */
let announcements = [];
/** One that can be undone is not displaced by one that cannot.
 * @type {Array<{ key: number, text: string, undo?: () => unknown, stands: () => unknown }>} */
let toasts = [];
let lastKey = 0;

/** If it `hasChanges`, or text has been typed into a form in it, dismissing it is a question.
 * @param {Title} title @param {() => Child} body @param {Pick<Dialog, "hasChanges">} options */
export function openDialog(title, body, options = {}) {
  dialogs = [...dialogs, { key: ++lastKey, title, body, ...options }];
  addStop();
  refresh();
}

/** @param {Dialog | undefined} shown @returns {HTMLDialogElement | null} */
const elementOf = (shown) => document.querySelector(`dialog[data-key="${shown?.key}"]`);

/** Closes the top one. Closing the element, and not just removing it, gives the focus back. */
export function closeDialog() {
  const element = elementOf(lastOf(dialogs));
  dialogs = dialogs.slice(0, -1);
  element?.close();
  if (!dialogs.length) dropStop();
  refresh();
}

export function closeAllDialogs() {
  while (dialogs.length) closeDialog();
}

/** What ✕, Escape, Back and a tap outside all do. */
export function dismissDialog() {
  const top = lastOf(dialogs);
  /** @type {HTMLInputElement[]} */
  const lines = Array.from(elementOf(top)?.querySelectorAll("input[data-unsent]") ?? []);
  if (top?.hasChanges?.() || lines.some((it) => it.value)) {
    confirmThat(_("Discard your changes?"), _("They have not been used or saved."), {
      [_("Discard them")]: closeDialog,
    });
  } else {
    closeDialog();
    if (dialogs.length) addStop();
  }
}

export const topDialog = () => lastOf(dialogs);

/** Asks before doing something. The last choice is the usual one.
 * @param {string} title @param {string} text
 * @param {Record<string, () => void>} choices */
export function confirmThat(title, text, choices) {
  const choice = (/** @type {string} */ label) =>
    button(
      label,
      () => {
        closeDialog();
        choices[label]();
      },
      label === lastOf(Object.keys(choices)) ? "gold" : "plain",
    );
  openDialog(title, () => [
    h("p", text),
    h("div.buttons", button(_("Cancel"), closeDialog), Object.keys(choices).map(choice)),
  ]);
}

/** It shows for as long as it `stands`, and no longer than it takes to read.
 * @param {string} text @param {() => unknown} [undo] @param {() => unknown} stands */
export function toast(text, undo, stands = () => true) {
  const key = ++lastKey;
  toasts = [...toasts.filter((it) => !it.undo !== !undo), { key, text, undo, stands }];
  refresh();
  setTimeout(
    () => dropToast(key),
    Math.max(undo ? UNDO_MS : TOAST_MS, text.length * TOAST_MS_A_LETTER),
  );
}

/** @param {number} key */
function dropToast(key) {
  toasts = toasts.filter((it) => it.key !== key);
  refresh();
}

/** @param {(typeof toasts)[number]} shown */
function drawToast({ key, text, undo }) {
  const takeBack = () => {
    dropToast(key);
    undo?.();
  };
  return h("p.toast", { key, role: "alert" }, text, undo && button(_("Undo"), takeBack));
}

/** For screen readers alone. @param {string} text */
export function announce(text) {
  announcements = [...announcements.slice(1 - ANNOUNCEMENTS_KEPT), { key: ++lastKey, text }];
}

export function overlays() {
  // All outside a modal dialog is inert, so what must be noticed goes inside the top one.
  const notices = [
    h("div.toasts", toasts.filter((it) => it.stands()).map(drawToast)),
    h(
      "div.unseen",
      { role: "log" },
      announcements.map((it) => h("p", { key: it.key }, it.text)),
    ),
  ];
  return dialogs.length
    ? dialogs.map((it) => dialog(it, it === lastOf(dialogs) && notices))
    : notices;
}

/** @param {Dialog} shown @param {Child} notices */
function dialog(shown, notices) {
  const { key, body } = shown;
  const title = typeof shown.title === "string" ? shown.title : shown.title();
  return h(
    "dialog",
    {
      key,
      "data-key": key,
      "data-for": dialogs.length, // It is fresh again when a question over it goes.
      "aria-label": title,
      mounted: (/** @type {HTMLDialogElement} */ element) => element.showModal(),
      oncancel: (/** @type {Event} */ event) => {
        if (event.target !== event.currentTarget) return; // From a file picker.
        event.preventDefault();
        dismissDialog();
      },
      // A browser lets a page refuse Escape only once in a row.
      onclose: () => {
        if (dialogs.includes(shown) && !elementOf(shown)?.open) reopenAll();
      },
      onclick: (/** @type {Event & { target: Element }} */ event) => {
        if (event.target === event.currentTarget && !isFresh(event.target)) dismissDialog();
      },
    },
    h("header", h("h2", title), iconButton("close", _("Close"), dismissDialog)),
    h("div.dialog-body", body()),
    notices,
  );
}

function reopenAll() {
  for (const element of dialogs.map(elementOf)) {
    element?.close();
    element?.showModal();
  }
}
