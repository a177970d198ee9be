// Keeping a rule set: in the profile by name, or in a file.

import { h } from "../dom.js";
import { hasKey } from "../lists.js";
import { confirmThat, toast } from "../overlays.js";
import { ask } from "../session.js";
import { _ } from "../speech.js";
import { button, download, fileButton, lineForm } from "../widgets.js";
import { differences, rememberName, savedName, savedSets } from "./rule-names.js";

/** @typedef {Wire.Settings["rules"]} Rules */

// In bytes, as JSON. A request may be only a little larger.
const LARGEST_FILE = 7900;
const LONGEST_NAME = 30;

/** @param {File} file @param {(rules: Rules) => void} start */
function openFile(file, start) {
  // Unlike `file.text()`, this follows the byte order marks that Windows editors write.
  const reader = new FileReader();
  reader.onerror = () => toast(_("That file cannot be read."));
  reader.onload = async () => {
    const text = String(reader.result);
    if (file.size > LARGEST_FILE || new Blob([JSON.stringify(text)]).size > LARGEST_FILE) {
      return toast(_("That file is too long for a rule set; is it the right one?"));
    }
    const book = await ask({ type: "ReadRules", text }, "Rulebook");
    if (!book) return;
    rememberName(file.name.replace(/\.toml$/i, "").slice(0, LONGEST_NAME), book.rules);
    start(book.rules);
    toast(_("Opened {name}.", { name: file.name }));
  };
  reader.readAsText(file.slice(0, LARGEST_FILE));
}

/** As `name_key` in engine/rules.py has it. @param {string} name */
const keyOf = (name) =>
  name.normalize().trim().replace(/\s+/g, " ").replaceAll("’", "'").toUpperCase();

/** @param {string} name @param {Rules | null} rules */
const store = async (name, rules) =>
  Boolean(await ask({ type: "SaveRules", name, rules }, "Profile"));

/** Gives whether the name has been dealt with. Once the rules are saved, it goes on to `then`.
 * @param {string} typed @param {Rules} rules @param {() => unknown} then */
export async function save(typed, rules, then = () => {}) {
  const stored = () => Object.keys(savedSets()).find((it) => keyOf(it) === keyOf(typed));
  const saveIt = async () => {
    if (!(await store(typed, rules))) return false;
    const name = stored() ?? typed;
    rememberName(name, rules);
    toast(_("Saved as {name}.", { name }));
    await then();
    return true;
  };
  const taken = stored();
  if (!taken || !differences(rules, savedSets()[taken]).length) return saveIt();
  confirmThat(_("Replace it?"), _("You already have a rule set named {name}.", { name: taken }), {
    [_("Replace it")]: saveIt,
  });
  return true;
}

/** @param {string} name @param {string} typed */
const rename = (name, typed) =>
  save(typed, savedSets()[name], () => keyOf(name) !== keyOf(typed) && store(name, null));

/** @param {string} name */
async function forget(name) {
  const rules = savedSets()[name];
  if (!(await store(name, null))) return;
  rememberName(name, null);
  toast(_("Forgot {name}.", { name }), () => save(name, rules));
}

/** Each value is a word, a number, a switch or a list, which TOML writes as JSON does.
 * @param {Rules} rules */
const asToml = (rules) =>
  Object.entries(rules)
    .map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`)
    .join("");

/** A name that has been typed, but not yet saved. */
export const typedName = () =>
  /** @type {HTMLInputElement | null} */ (document.querySelector("#rules-name"))?.value.trim();

/** @param {Rules} rules Every option. @param {(rules: Rules) => void} start */
export function saving(rules, start) {
  const name = savedName(rules);
  const isKept = name !== undefined && hasKey(savedSets(), name);
  const short = { maxlength: LONGEST_NAME };
  return h(
    "div.stack",
    lineForm(_("Name for these rules"), _("Save"), (it) => save(it, rules), {
      ...short,
      id: "rules-name",
    }),
    isKept &&
      lineForm(_("New name for {name}", { name }), _("Rename"), (it) => rename(name, it), short),
    h(
      "div.buttons",
      isKept && button(_("Forget {name}", { name }), () => forget(name), "danger"),
      button(_("Download as a file"), () => download(`${name ?? "rules"}.toml`, asToml(rules))),
      fileButton(_("Open a file"), (file) => openFile(file, start)),
    ),
  );
}
