// Choosing, editing and saving rule sets. The options, their help and their checks are the server's.

import { h } from "../dom.js";
import { closeDialog, openDialog, toast } from "../overlays.js";
import { ask, send, session } from "../session.js";
import {
  button,
  chips,
  download,
  field,
  fileButton,
  lineForm,
  select,
  toggle,
} from "../widgets.js";
import { capitalised, TITLES } from "../words.js";
import { explanation, rulebook } from "./rulebook.js";

/** @typedef {Wire.Settings["rules"]} Rules */

// In bytes, as JSON. A request may be only a little larger.
const LARGEST_FILE = 7900;

/** @param {Rules} rules */
export const presetOf = (rules) =>
  session.catalogue.presets.find((it) => it.name === (rules.preset ?? "standard"));

/** Only what differs from the preset. @param {Rules} rules @returns {Rules} */
function brief(rules) {
  const preset = presetOf(rules);
  const differs = (/** @type {string} */ name) =>
    name in rules && String(rules[name]) !== String(preset?.rules[name]);
  // Left out, the most players would follow the number of decks.
  const changes = Object.entries(rules).filter(
    ([name]) => differs(name) || (name === "max_players" && differs("decks")),
  );
  return { preset: preset?.name ?? "standard", ...Object.fromEntries(changes.sort()) };
}

/** @param {Rules} rules */
function savedName(rules) {
  const saved = Object.entries(session.profile?.rule_sets ?? {});
  return saved.find(([, it]) => JSON.stringify(brief(it)) === JSON.stringify(brief(rules)))?.[0];
}

/** The rules' name, on a button that opens the editor.
 * @param {Rules} rules @param {(rules: Rules) => void} use */
export function rulesField(rules, use) {
  const name = capitalised(savedName(rules) ?? explanation(rules).book?.name ?? "…");
  const props = {
    type: "button",
    "aria-label": `Rules: ${name}`,
    onclick: () => editRules(rules, use),
  };
  return field("Rules", h("button.picker", props, name));
}

/** @param {Wire.OptionInfo} option @param {Rules[string]} value @param {(value: Rules[string]) => void} change */
function optionField({ title, help, choices, low, high }, value, change) {
  if (typeof value === "boolean") return toggle(title, value, change, help);
  if (typeof value === "string") return select(title, value, choices, change, String, help);
  /** @param {string} label @param {number} number @param {(number: number) => void} set */
  const input = (label, number, set) => {
    const onchange = (/** @type {any} */ event) =>
      event.target.value && set(Number(event.target.value));
    return h("input", {
      type: "number",
      min: low,
      max: high,
      value: number,
      "aria-label": label,
      onchange,
    });
  };
  if (typeof value === "number") return field(title, input(title, value, change), help);
  const inputs = value.map((it, at) =>
    input(TITLES[at], Number(it), (typed) => change(value.with(at, typed))),
  );
  return field(title, h("span.numbers", inputs), help);
}

/** @param {Rules} rules @param {(rules: Rules) => void} change */
function optionSections(rules, change) {
  const { options } = session.catalogue;
  const values = { ...presetOf(rules)?.rules, ...explanation(rules).book?.rules, ...rules };
  return [...new Set(options.map((it) => it.section))].map((section) => {
    const own = options.filter((it) => it.section === section);
    const changed = own.filter((it) => it.name in rules).length;
    return h(
      "details",
      h("summary", section, changed > 0 && h("small", `${changed} changed`)),
      own.map((it) =>
        optionField(it, values[it.name], (value) => change({ ...rules, [it.name]: value })),
      ),
    );
  });
}

/** @param {File} file @param {(rules: Rules) => void} change */
function openFile(file, change) {
  // Unlike `file.text()`, this follows the byte order marks that Windows editors write.
  const reader = new FileReader();
  reader.onerror = () => toast("That file cannot be read.");
  reader.onload = async () => {
    const text = String(reader.result);
    if (file.size > LARGEST_FILE || new Blob([JSON.stringify(text)]).size > LARGEST_FILE) {
      return toast("That file is too long for a rule set; is it the right one?");
    }
    const book = await ask({ type: "ReadRules", text }, "Rulebook");
    if (!book) return;
    change(book.rules);
    toast(`Opened ${file.name}.`);
  };
  reader.readAsText(file.slice(0, LARGEST_FILE));
}

/** @param {Rules} rules @param {(rules: Rules) => void} change */
function saving(rules, change) {
  const name = savedName(rules);
  const save = async (/** @type {string} */ typed) => {
    const isSaved = Boolean(await ask({ type: "SaveRules", name: typed, rules }, "Profile"));
    if (isSaved) toast("The rule set is saved in your profile.");
    return isSaved;
  };
  // Each value is a word, a number, a switch or a list of numbers, which TOML writes as JSON does.
  const toml = Object.entries(rules).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  return [
    lineForm("Name for these rules", "Save", save, { maxlength: 30 }),
    h(
      "div.buttons",
      name &&
        button(`Forget ${name}`, () => send({ type: "SaveRules", name, rules: null }), "danger"),
      button("Download as a file", () => download(`${name ?? "rules"}.toml`, toml.join(""))),
      fileButton("Open a file", (file) => openFile(file, change)),
    ),
  ];
}

/** @param {Rules} given @param {(rules: Rules) => void} use */
export function editRules(given, use) {
  let rules = brief(given);
  const change = (/** @type {Rules} */ changed) => {
    rules = brief(changed);
  };
  const finish = async () => {
    if (!(await ask({ type: "Explain", rules }, "Rulebook"))) return;
    closeDialog();
    use(rules);
  };
  openDialog("House rules", () => {
    const saved = session.profile?.rule_sets ?? {};
    const names = [...session.catalogue.presets.map((it) => it.name), ...Object.keys(saved)];
    const load = (/** @type {string} */ name) =>
      change(Object.hasOwn(saved, name) ? saved[name] : { preset: name });
    const { fault } = explanation(rules);
    return [
      chips("Rule sets", savedName(rules) ?? String(rules.preset), names, load, capitalised),
      h("p.blurb", presetOf(rules)?.blurb),
      h("h3", "Change any option"),
      h("div", optionSections(rules, change)),
      h(
        "div",
        h("details", h("summary", "Read the rulebook"), rulebook(rules)),
        h("details", h("summary", "Save, share or open"), h("div.stack", saving(rules, change))),
      ),
      h(
        "footer.sticky",
        fault && h("p.problem", { role: "alert" }, fault),
        button("Use these rules", finish, "gold", { disabled: Boolean(fault) }),
      ),
    ];
  });
}
