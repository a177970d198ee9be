// The way into the rule editor, which is fetched when it is first opened.

import { h } from "../dom.js";
import { load } from "../loading.js";
import { _ } from "../speech.js";
import { field } from "../widgets.js";
import { savedName } from "./rule-names.js";
import { explanation, rulesTitle } from "./rulebook.js";

/** @typedef {Wire.Settings["rules"]} Rules */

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
