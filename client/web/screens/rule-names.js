// What a rule set is called, and how it differs from another. See presentation/rule_names.py.

import { prefer, preferences } from "../preferences.js";
import { session } from "../session.js";

/** @typedef {Wire.Settings["rules"]} Rules */

export const savedSets = () => session.profile?.rule_sets ?? {};

/** @param {Rules} rules */
export const presetOf = (rules) =>
  session.catalogue.presets.find((it) => it.name === (rules.preset ?? "standard"));

/** The options in which two rule sets differ. @param {Rules} one @param {Rules} other */
export function differences(one, other) {
  const [ours, theirs] = [one, other].map((it) => ({ ...presetOf(it)?.rules, ...it }));
  return Object.keys(ours).filter((name) => String(ours[name]) !== String(theirs[name]));
}

/** The name by which rules were last picked, saved or opened comes before any other that they have.
 * A preset's is empty. @param {string} name @param {Rules | null} rules */
export const rememberName = (name, rules) => prefer({ rulesNamed: rules ? { [name]: rules } : {} });

/** The rules' own name, if they have one. @param {Rules} rules */
export function savedName(rules) {
  const saved = [...Object.entries(preferences.rulesNamed), ...Object.entries(savedSets())];
  const isAlike = (/** @type {Rules} */ other) =>
    differences(rules, other).every((name) => name === "rounds");
  const exact = saved.find(([, it]) => !differences(rules, it).length);
  const isPreset = isAlike(presetOf(rules)?.rules ?? {});
  return (exact ?? saved.find(([, it]) => !isPreset && isAlike(it)))?.[0] || undefined;
}
