// Keeping a rule set: in the profile by name, or in a file.

import { h } from "../dom.js";
import { confirmThat, toast } from "../overlays.js";
import { ask, session } from "../session.js";
import { _ } from "../speech.js";
import { button, download, fileButton, lineForm } from "../widgets.js";
import { savedName } from "./rule-editor.js";

/** @typedef {Wire.Settings["rules"]} Rules */

// In bytes, as JSON. A request may be only a little larger.
const LARGEST_FILE = 7900;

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

/** Gives whether the name has been dealt with. @param {string} name @param {Rules} rules */
async function save(name, rules) {
  const saveIt = async () => {
    const isSaved = await store(name, rules);
    if (isSaved) toast(_("Saved as {name}.", { name: name.trim() }));
    return isSaved;
  };
  const names = Object.keys(session.profile?.rule_sets ?? {});
  const taken = names.find((it) => keyOf(it) === keyOf(name));
  if (!taken) return saveIt();
  confirmThat(_("Replace it?"), _("You already have a rule set named {name}.", { name: taken }), {
    [_("Replace it")]: saveIt,
  });
  return true;
}

/** @param {string} name */
async function forget(name) {
  const rules = session.profile?.rule_sets[name] ?? null;
  if (await store(name, null)) toast(_("Forgot {name}.", { name }), () => store(name, rules));
}

/** Each value is a word, a number, a switch or a list, which TOML writes as JSON does.
 * @param {Rules} rules */
function asToml({ preset, ...options }) {
  const entries = [["preset", preset], ...Object.entries(options).sort()];
  return entries.map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`).join("");
}

/** @param {Rules} rules @param {(rules: Rules) => void} start */
export function saving(rules, start) {
  const name = savedName(rules);
  return h(
    "div.stack",
    lineForm(_("Name for these rules"), _("Save"), (it) => save(it, rules), { maxlength: 30 }),
    h(
      "div.buttons",
      name && button(_("Forget {name}", { name }), () => forget(name), "danger"),
      button(_("Download as a file"), () => download(`${name ?? "rules"}.toml`, asToml(rules))),
      fileButton(_("Open a file"), (file) => openFile(file, start)),
    ),
  );
}
