// The rule editor. Its questions, options, help and checks are the server's, and this draws them.

import { h, refresh } from "../dom.js";
import { useStyles } from "../loading.js";
import { closeDialog, openDialog } from "../overlays.js";
import { ask } from "../session.js";
import { _, language, ngettext } from "../speech.js";
import { button, chips, field, select, toggle } from "../widgets.js";
import { differences, presetOf, rememberName, savedName, savedSets } from "./rule-names.js";
import { save, saving, typedName } from "./rule-sets.js";
import { rulebook, rulesTitle } from "./rulebook.js";

/** @typedef {Wire.Settings["rules"]} Rules */
/** @typedef {(change: Rules) => void} Change */

// Long enough to be refused for its length, and short enough to send.
const LONGEST_TYPED = 40;

useStyles("rules");

/** @param {Wire.RuleAnswer[]} answers */
const labelsOf = (answers) => answers.map((it) => it.label);
/** @param {Wire.RuleAnswer[]} answers */
const pickedOf = (answers) => answers.find((it) => it.chosen)?.label;
/** @param {Wire.RuleAnswer[]} answers @param {Change} change */
const picking = (answers, change) => (/** @type {string} */ label) =>
  change(answers.find((it) => it.label === label)?.change ?? {});

/** @param {Wire.RuleQuestion} question @param {Change} change */
const question = ({ text, answers }, change) =>
  h(
    "div.question",
    h("h4", text),
    chips(text, pickedOf(answers) ?? "", labelsOf(answers), picking(answers, change)),
    !pickedOf(answers) && h("small", _("Something else: see the options below.")),
  );

/** What is not a whole number stays text, for the server to refuse in its own words.
 * @param {string} text */
const asNumber = (text) => (/^-?\d{1,9}$/.test(text) ? Number(text) : text);

/** @param {Wire.RuleField} option @param {string} label @param {string | number} value
 * @param {(value: string | number) => void} set */
function typedIn({ form, low, high }, label, value, set) {
  const onchange = (/** @type {any} */ event) => {
    const text = event.target.value.slice(0, LONGEST_TYPED);
    set(form === "titles" ? text : asNumber(text));
  };
  const kind = form === "titles" ? { type: "text" } : { type: "number", min: low, max: high };
  return h("input", { ...kind, value, "aria-label": label, onchange });
}

/** @param {Wire.RuleField} option @param {Wire.RuleForm} form @param {Change} change */
function control(option, { rules, titles }, change) {
  const { name, label, help, answers } = option;
  const value = rules[name];
  const set = (/** @type {Rules[string]} */ it) => change({ [name]: it });
  /** @param {Array<string | number>} values @param {(at: number) => string} labelAt */
  const five = (values, labelAt) =>
    values.map((it, at) =>
      typedIn(option, labelAt(at), it, (to) =>
        set(values.map((old, place) => (place === at ? to : old))),
      ),
    );
  if (option.form === "switch") return toggle(label, value === true, set, help);
  if (option.form === "number")
    return field(label, typedIn(option, label, Number(value), set), help);
  if (option.form === "ranks") {
    const chip = (/** @type {Wire.RuleAnswer} */ it) =>
      h(
        "button.chip",
        { type: "button", "aria-pressed": it.chosen, onclick: () => change(it.change) },
        it.label,
      );
    const ranks = h("div.chips", { role: "group", "aria-label": label }, answers.map(chip));
    return h("div.question", h("span.field-name", label), ranks, h("small", help));
  }
  if (option.form === "numbers" && Array.isArray(value)) {
    const inputs = five(value, (at) => titles[at]);
    return field(label, h("span.numbers", inputs), help);
  }
  const picked = pickedOf(answers) ?? _("titles|Your own");
  const list = select(label, picked, labelsOf(answers), picking(answers, change), String, help);
  if (option.form !== "titles") return list;
  const names = five(titles, (at) => _("Title {number}", { number: at + 1 }));
  return [list, h("div.title-names", names)];
}

/** @param {Wire.RuleForm} form @param {Change} change */
function sections(form, change) {
  return [...new Set(form.fields.map((it) => it.section))].map((section) => {
    const own = form.fields.filter((it) => it.section === section);
    const changed = own.filter((it) => it.changed).length;
    const marked = own.some((it) => it.marked);
    return h(
      "details",
      h(
        "summary",
        section,
        changed > 0 && h("small", ngettext("{count} changed", "{count} changed", changed)),
        marked && h("small.problem", _("To be mended")),
      ),
      own.map((it) =>
        h(
          "div.option",
          { class: { marked: it.marked } },
          control(it, form, change),
          it.idle && h("small.idle", it.idle),
        ),
      ),
    );
  });
}

let listsEveryPreset = false;

/** A saved set may have a preset's name, so each choice says which it is.
 * @param {Wire.RuleForm} form @param {(rules: Rules) => void} start */
function startingPoints({ rules, presets, more_presets }, start) {
  const own = savedName(rules);
  const choices = [
    ...Object.keys(savedSets()).map((it) => `saved:${it}`),
    ...[...presets, ...(listsEveryPreset ? more_presets : [])].map((it) => `preset:${it}`),
    ...(listsEveryPreset ? [] : ["more:"]),
  ];
  const nameIn = (/** @type {string} */ choice) => choice.slice(choice.indexOf(":") + 1);
  const shown = (/** @type {string} */ choice) => {
    if (choice === "more:") return _("More presets…");
    return choice.startsWith("preset:") ? rulesTitle(nameIn(choice)) : nameIn(choice);
  };
  const load = (/** @type {string} */ choice) => {
    const [name, isSaved] = [nameIn(choice), choice.startsWith("saved:")];
    if (choice === "more:") {
      listsEveryPreset = true;
      return refresh();
    }
    const picked = isSaved ? savedSets()[name] : { preset: name };
    rememberName(isSaved ? name : "", picked);
    start(picked);
  };
  const picked = own ? `saved:${own}` : `preset:${rules.preset}`;
  return select(_("Start from"), picked, choices, load, shown);
}

/** @param {Rules} rules @param {Rules} change */
async function formOf(rules, change = {}) {
  const request = { rules, change, language: language() };
  return (await ask({ type: "EditRules", ...request }, "RuleEditing"))?.form;
}

/** @param {Rules} given @param {(rules: Rules) => void} use */
export async function openEditor(given, use) {
  const first = await formOf(given);
  if (!first) return;
  let form = first;
  // Each edit waits for the one before it. It gives whether the server took it.
  let lastEdit = Promise.resolve(true);
  let waiting = 0;
  /** @param {() => Promise<Wire.RuleForm | undefined>} fetchForm */
  const edit = (fetchForm) => {
    waiting += 1;
    lastEdit = lastEdit.then(fetchForm).then((next) => {
      form = next ?? form;
      waiting -= 1;
      refresh();
      return Boolean(next);
    });
  };
  const change = (/** @type {Rules} */ it) => edit(() => formOf(form.rules, it));
  const start = (/** @type {Rules} */ rules) => edit(() => formOf(rules));
  const finish = async () => {
    if ((waiting && !(await lastEdit)) || form.problem) return;
    const name = typedName();
    const leave = () => {
      closeDialog();
      use(form.brief);
    };
    if (name) await save(name, form.rules, leave);
    else leave();
  };
  const hasChanges = () =>
    [first.rules, presetOf(form.rules)?.rules ?? {}, ...Object.values(savedSets())].every(
      (it) => differences(form.rules, it).length,
    );
  const body = () => [
    startingPoints(form, start),
    h("p.blurb", form.blurb),
    form.questions.map((it) => question(it, change)),
    h("h3", _("All options")),
    h("div", sections(form, change)),
    h(
      "div",
      { hidden: Boolean(form.problem) },
      h("details", h("summary", _("Read the rulebook")), !form.problem && rulebook(form.brief)),
      h("details", h("summary", _("Save, share or open")), saving(form.rules, start)),
    ),
    h(
      "footer.sticky",
      form.problem && h("p.problem", { role: "alert" }, form.problem),
      button(_("Use these rules"), finish, "gold", { disabled: Boolean(form.problem) }),
    ),
  ];
  openDialog(_("House rules"), body, { hasChanges });
}
