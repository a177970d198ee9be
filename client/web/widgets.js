// The controls that every screen is made of.

import { icon } from "./art/icons.js";
import { h } from "./dom.js";
import { levelName } from "./names.js";
import { toast } from "./overlays.js";
import { LONGEST_FIELD } from "./protocol/shapes.js";
import { go, navigation } from "./router.js";
import { _, capitalised, say, shownName } from "./speech.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Props} Props */

/** @param {Child} label @param {() => unknown} onclick @param {string} look @param {Props} props */
export const button = (label, onclick, look = "plain", props = {}) =>
  h(`button.button.${look}`, { type: "button", onclick, ...props }, label);

/** @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} onclick
 * @param {Props} props */
export const iconButton = (name, label, onclick, props = {}) =>
  h(
    "button.icon-button",
    { type: "button", "aria-label": label, title: label, onclick, ...props },
    icon(name),
  );

/** To another of the page's screens. @param {string} where @param {Child} label */
export function link(where, label) {
  const onclick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(where);
    navigation.onArrival(); // Which closes any sheet that the link was in.
  };
  return h("a", { href: `#${where}`, onclick }, label);
}

/** A name, which leads to its owner's page if they have one.
 * @param {{ name: string, person?: number }} someone */
export const personLink = ({ name, person }) =>
  h("bdi.name", name && person ? link(`person/${person}`, name) : shownName(name));

/** @param {string} title @param {Child[]} children */
export const panel = (title, ...children) =>
  h("section.panel", { "aria-label": title }, h("h2", title), children);

/** @param {string} label @param {Child} control @param {string} help */
export const field = (label, control, help = "") =>
  h("label.field", h("span.field-name", label), control, help && h("small", help));

/** @param {string} label @param {boolean} checked @param {(on: boolean) => void} change */
export function toggle(label, checked, change, help = "") {
  const onchange = (/** @type {any} */ event) => change(event.target.checked);
  return field(label, h("input", { type: "checkbox", role: "switch", checked, onchange }), help);
}

/**
 * A drop-down list. A current value that is not among the choices is shown all the same.
 * @template {string | number} T
 * @param {string} label @param {T} value @param {T[]} values @param {(value: T) => void} change
 * @param {(value: T) => string} name
 */
export function select(label, value, values, change, name = String, help = "") {
  const all = values.includes(value) ? values : [...values, value];
  const onchange = (/** @type {any} */ event) => change(all[event.target.selectedIndex]);
  // Chromium does not measure a list again when an option's words change, so that is a new option.
  const options = all.map((it) => h("option", { key: `${it} ${name(it)}`, value: it }, name(it)));
  return field(label, h("select", { value, onchange, "aria-label": label }, options), help);
}

/**
 * A row of buttons, of which one is chosen.
 * @template {string | number} T
 * @param {string} label @param {T} value @param {T[]} values @param {(value: T) => void} change
 * @param {(value: T) => Child} name
 */
export function chips(label, value, values, change, name = String) {
  const chip = (/** @type {T} */ it) =>
    h(
      "button.chip",
      { type: "button", "aria-pressed": it === value, onclick: () => change(it) },
      name(it),
    );
  return h("div.chips", { role: "group", "aria-label": label }, values.map(chip));
}

/**
 * One line of text and its button. The text is kept unless `submit` answers true.
 * @param {string} label @param {string} action @param {(text: string) => unknown} submit
 * @param {Props} props
 */
export function lineForm(label, action, submit, props = {}) {
  const onsubmit = async (/** @type {any} */ event) => {
    event.preventDefault();
    const form = event.target;
    const input = form.elements[0];
    if (form.ariaBusy) return;
    const text = input.value;
    form.ariaBusy = "true";
    try {
      if ((await submit(text)) === true && input.value === text) input.value = "";
    } finally {
      form.ariaBusy = null;
    }
  };
  const attributes = { autocomplete: "off", required: true, "data-unsent": true };
  return h(
    "form.line-form",
    { onsubmit },
    h("label", h("small", label), h("input", { ...attributes, ...props })),
    h("button.button.gold", action),
  );
}

/** A button that asks for a file. Safari reports a choice only to an input that is in the page.
 * @param {string} label @param {(file: File) => unknown} use */
export function fileButton(label, use) {
  const onchange = (/** @type {any} */ { target }) => {
    const [file] = target.files;
    target.value = ""; // Or the same file, once mended, could not be chosen again.
    if (file) use(file);
  };
  const onclick = (/** @type {any} */ { currentTarget }) => currentTarget.nextSibling.click();
  return [
    h("button.button.plain", { type: "button", onclick }, label),
    h("input.unseen", { type: "file", tabindex: -1, "aria-hidden": true, onchange }),
  ];
}

/** A bot's level, as a control shows it. @param {string} level */
export const levelTitle = (level) => capitalised(say(levelName(level), level));

export const CODE_INPUT = {
  autocapitalize: "characters",
  spellcheck: "false",
  maxlength: LONGEST_FIELD,
};

/** Saves text as a file. @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** On plain HTTP there is no clipboard but through a selection.
 * @param {Element | null | undefined} element */
export function copyText(element) {
  if (element) getSelection()?.selectAllChildren(element);
  toast(document.execCommand("copy") ? _("Copied.") : _("It is selected; copy it from there."));
}
