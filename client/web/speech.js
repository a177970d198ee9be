// Turns phrases and marked sentences into text, as president/words/speech.py does.

import { LANGUAGES } from "./languages.js";
import { hasKey, lastOf } from "./lists.js";

/** @typedef {{key: string, args: Record<string, any>}} Phrase */
/** @typedef {number | string | Phrase | Array<number | string | Phrase>} Arg */

const PLACEHOLDER = /\{(\w+)(?::(or|capital))?\}/;
const CONTEXT = /^[\w ,.-]+\|(?=\S)/;

let catalogue = {
  code: "en",
  locale: "en-GB",
  /** Which form each count below 200 takes. */
  plurals: "",
  /** @type {Record<string, string[]>} */
  phrases: {},
  /** @type {Record<string, string[]>} */
  sentences: {},
};

/** @param {string} code */
const subtags = (code) => code.toLowerCase().split(/[-_]/);

/** The wished region's, else the plain language, else another region's, as in words/choice.py.
 * @param {string} wish @returns {string | undefined} */
function nearest(wish) {
  const wished = subtags(wish);
  const unwished = (/** @type {string} */ code) =>
    subtags(code).filter((it) => !wished.includes(it)).length;
  return [...Object.keys(LANGUAGES), "pseudo"]
    .filter((code) => subtags(code)[0] === wished[0])
    .sort((a, b) => unwished(a) - unwished(b) || subtags(b).length - subtags(a).length)[0];
}

/** Fetches the language of the player's `setting`, or else the browser's. */
export async function speak(setting = "") {
  const code = [setting, ...navigator.languages].map(nearest).find(Boolean) ?? "en";
  const response = await fetch(new URL(`languages/${code}.json`, import.meta.url));
  catalogue = { code, ...(await response.json()) };
  document.documentElement.lang = catalogue.locale;
}

export const language = () => catalogue.code;

/** @param {string} key @param {Record<string, Arg>} args @returns {Phrase} */
export const phrase = (key, args = {}) => ({ key, args });

/** A screen's own sentence, with `{name}` placeholders.
 * @param {string} sentence @param {Record<string, Arg>} args */
export const _ = (sentence, args = {}) => split(formsOf(sentence)[0], args, {}).join("");

/** @param {string} one @param {string} many @param {number} count
 * @param {Record<string, Arg>} args */
export const ngettext = (one, many, count, args = {}) =>
  split(formFor(formsOf(one, many), count), { count, ...args }, {}).join("");

/** Marks a sentence for the catalogue where it is written, to be given to `_` later.
 * @param {string} sentence */
export const N_ = (sentence) => sentence;

/** `otherwise` stands in for what another version may have sent.
 * @param {Phrase | null | undefined} said @returns {string} */
export const say = (said, otherwise = "") =>
  said && hasKey(catalogue.phrases, said.key) ? pieces(said, {}).join("") : otherwise;

/** A sentence in pieces, with `things` such as elements standing as they are.
 * @template T @param {string | Phrase} said @param {Record<string, T>} things */
export const pieces = (said, things) =>
  typeof said === "string"
    ? split(formsOf(said)[0], {}, things)
    : split(formFor(catalogue.phrases[said.key], said.args.count), said.args, things);

/** Joined with "and", or as `alternatives` with "or". @param {Arg[]} items @returns {string} */
export function listed(items, alternatives = false) {
  const type = alternatives ? "disjunction" : "conjunction";
  return new Intl.ListFormat(catalogue.locale, { type }).format(items.map((it) => text(it)));
}

/** Without the empty ones. A wide full stop brings its own space. @param {string[]} sentences */
export const inARow = (sentences) => sentences.filter(Boolean).join(" ").replaceAll("。 ", "。");

/** For a name such as "two 7s" where it stands alone. @param {string} name */
export const capitalised = (name) => name.charAt(0).toUpperCase() + name.slice(1);

/** The reader's own region, if their browser names one for this language. */
const locale = () =>
  navigator.languages.find((it) => nearest(it) === catalogue.code) ?? catalogue.locale;

/** The local date and time. @param {number} seconds Since 1970. */
export const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** @param {string | number} date As 2027-01-31, or in seconds since 1970. */
export const day = (date) =>
  new Date(typeof date === "number" ? date * 1000 : `${date}T12:00`).toLocaleDateString(locale(), {
    dateStyle: "medium",
  });

/** Someone who was deleted or banned has no name. @param {string} name */
export const shownName = (name) => name || _("Former player");

/** Making one takes far longer than using it. @type {Record<string, Intl.NumberFormat>} */
const tenths = {};

/** To one place. @param {number} number */
export function decimal(number) {
  const digits = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  tenths[catalogue.code] ??= new Intl.NumberFormat(locale(), digits);
  return tenths[catalogue.code].format(number);
}

/** @param {string[]} english */
const formsOf = (...english) =>
  hasKey(catalogue.sentences, english[0])
    ? catalogue.sentences[english[0]]
    : english.map((it) => it.replace(CONTEXT, ""));

/** @param {string[]} forms */
function formFor(forms, count = 1) {
  const size = Math.abs(count);
  return forms[Number(catalogue.plurals[size < 100 ? size : 100 + (size % 100)])] ?? lastOf(forms);
}

/** @template T @param {string} sentence @param {Record<string, Arg>} args
 * @param {Record<string, T>} things @returns {Array<string | T>} */
function split(sentence, args, things) {
  const parts = sentence.split(PLACEHOLDER);
  const filled = parts.map((part, at) => {
    if (at % 3 !== 1) return at % 3 ? "" : part;
    return hasKey(things, part) ? things[part] : text(args[part], parts[at + 1]);
  });
  return filled.filter((it) => it !== "");
}

/** @param {Arg} value @returns {string} */
function text(value, style = "") {
  if (style === "capital") return capitalised(text(value));
  if (Array.isArray(value)) return listed(value, style === "or");
  if (typeof value === "number" && value % 1) return value.toLocaleString(locale());
  return typeof value === "object" ? say(value) : String(value);
}
