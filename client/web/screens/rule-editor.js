// A rule set's name, and the way into its editor, which is fetched when it is first opened.

import { h } from "../dom.js";
import { load } from "../loading.js";
import { session } from "../session.js";
import { _ } from "../speech.js";
import { field } from "../widgets.js";
import { explanation, rulesTitle } from "./rulebook.js";

/** @typedef {Wire.Settings["rules"]} Rules */

/** @param {Rules} rules */
export const presetOf = (rules) =>
  session.catalogue.presets.find((it) => it.name === (rules.preset ?? "standard"));

/** The options in which two rule sets differ. @param {Rules} one @param {Rules} other */
export function differences(one, other) {
  const [ours, theirs] = [one, other].map((it) => ({ ...presetOf(it)?.rules, ...it }));
  return Object.keys(ours).filter((name) => String(ours[name]) !== String(theirs[name]));
}

/** The name under which the rules are saved, if they are, as `rule_files.saved_name` has it.
 * @param {Rules} rules */
export function savedName(rules) {
  const saved = Object.entries(session.profile?.rule_sets ?? {});
  const isAlike = (/** @type {Rules} */ other) =>
    differences(rules, other).every((name) => name === "rounds");
  const exact = saved.find(([, it]) => !differences(rules, it).length);
  const isPreset = isAlike(presetOf(rules)?.rules ?? {});
  return (exact ?? saved.find(([, it]) => !isPreset && isAlike(it)))?.[0];
}

/** @param {Rules} rules @param {(rules: Rules) => void} use */
export async function editRules(rules, use) {
  await (await load(() => import("./rule-form.js")))?.openEditor(rules, use);
}

/** The rules' name, on a button that opens the editor.
 * @param {Rules} rules @param {(rules: Rules) => void} use */
export function rulesField(rules, use) {
  const name = savedName(rules) ?? rulesTitle(explanation(rules).book?.name ?? "…");
  const props = {
    type: "button",
    "aria-label": _("Rules: {name}", { name }),
    onclick: () => editRules(rules, use),
  };
  return field(_("Rules"), h("button.picker", props, name));
}
