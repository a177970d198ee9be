// What this browser remembers.

import { PACES } from "./protocol/shapes.js";

const KEY = "president";

const DEFAULTS = {
  name: "",
  /** By server id. @type {Record<string, string>} */
  secrets: {},
  /** The server's, so that a phone which reloads is not asked again in mid-turn. */
  password: "",
  /** Empty for the browser's. */
  language: "",
  felt: "emerald",
  room: "claret",
  effects: true,
  music: false,
  stillness: false,
  /** Whether a hand is sorted by suit, and not by rank. */
  bySuit: false,
  passing: false,
  exchange: false,
  /** By name, until when, in seconds since 1970. @type {Array<[string, number]>} */
  silenced: [],
  /** @type {Wire.Settings["rules"]} */
  rules: { preset: "standard" },
  /** The rules that were last picked, saved or opened, by that name.
   * @type {Record<string, Wire.Settings["rules"]>} */
  rulesNamed: {},
  /** Which ones, from 0; or how many, from the first. @type {number[] | number} */
  lessonsDone: 0,
  lessonsDeclined: false,
  /** The house rules that have been explained here. @type {string[]} */
  rulesMet: [],
  soloSeats: 4,
  soloLevel: "sharp",
  soloPace: PACES.normal,
};

/** A browser that forbids storage can still play, for as long as the page is open. */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {typeof DEFAULTS} */
export const preferences = { ...DEFAULTS, ...stored() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    // Only the changes, or this tab would undo what another has stored.
    localStorage.setItem(KEY, JSON.stringify({ ...stored(), ...changes }));
  } catch {}
}

addEventListener("storage", () => Object.assign(preferences, stored()));

const systemStillness = matchMedia("(prefers-reduced-motion: reduce)");
export const isStill = () => preferences.stillness || systemStillness.matches;
