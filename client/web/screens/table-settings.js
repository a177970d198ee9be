// How a table is set up. The host changes it, and everyone else sees it.

import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { prefer } from "../preferences.js";
import { BANKS, CLOCKS, LONGEST_FIELD, PACES } from "../protocol/shapes.js";
import { ask, connection, session } from "../session.js";
import { _, N_ } from "../speech.js";
import { button, field, levelTitle, select, toggle } from "../widgets.js";
import { presetOf, rulesField, savedName } from "./rule-editor.js";
import { playerCounts, playersFor, rulebook, rulesTitle } from "./rulebook.js";

const SPEEDS = new Map([
  [PACES.slow, N_("speed|Slow")],
  [PACES.normal, N_("speed|Normal")],
  [PACES.fast, N_("speed|Fast")],
  [PACES.instant, N_("speed|Instant")],
]);
const TYPING_PAUSE_MS = 800;

/** @param {number} seconds */
function duration(seconds) {
  if (!seconds) return _("time limit|None");
  return seconds % 60
    ? _("{seconds} s", { seconds })
    : _("{minutes} min", { minutes: seconds / 60 });
}

/** @param {number} rounds @param {(rounds: number) => void} change */
export const roundsField = (rounds, change) =>
  select(_("Rounds"), rounds, [1, 2, 3, 5, 10, 20], change, (it) => String(it || _("Open-ended")));

/** @param {Wire.Settings["rules"]} rules */
export const roundsOf = (rules) => Number(rules.rounds ?? presetOf(rules)?.rules.rounds ?? 0);

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/** Each change replaces all the settings, so it waits to build on the one before.
 * @param {Partial<Wire.Settings>} changes */
export function configure(changes) {
  lastChange = lastChange.then(() => {
    const info = connection.table?.info;
    if (!info) return;
    const settings = { ...(info.next_settings ?? info.settings), ...changes };
    return ask({ type: "Configure", settings, next_match: true }, "Table");
  });
  return lastChange;
}

/** A password as it is being typed. @type {{ password: string, timer: number } | null} */
let typed = null;

/** Sends what has been typed, and waits until every change has been made. */
export function settingsSaved() {
  if (!typed) return lastChange;
  const { password, timer } = typed;
  clearTimeout(timer);
  typed = null;
  return configure({ password });
}

/** It has no button to forget: what is typed applies. @param {boolean} isSet */
function passwordField(isSet) {
  const oninput = (/** @type {any} */ { target }) => {
    clearTimeout(typed?.timer);
    typed = { password: target.value, timer: setTimeout(settingsSaved, TYPING_PAUSE_MS) };
  };
  const input = h("input", {
    "aria-label": _("Table password"),
    placeholder: isSet ? "••••••" : _("password|None"),
    maxlength: LONGEST_FIELD,
    autocapitalize: "none",
    autocomplete: "off",
    spellcheck: "false",
    value: isSet || typed ? undefined : "",
    oninput,
    onchange: settingsSaved,
  });
  return [
    field(_("Table password"), input, isSet ? _("Guests must give it to join.") : ""),
    isSet && button(_("Remove the password"), () => configure({ password: "" })),
  ];
}

/** @param {Wire.TableInfo} info @param {boolean} isHost */
export function tableSettings(info, isHost) {
  const settings = (isHost && info.next_settings) || info.settings;
  const setting = (/** @type {keyof Wire.Settings} */ name) => (/** @type {unknown} */ value) =>
    configure({ [name]: value });
  const useRules = async (/** @type {Wire.Settings["rules"]} */ rules) => {
    const book = await ask({ type: "Explain", rules }, "Rulebook");
    if (!book) return;
    const seats = settings.seats && playersFor(book, settings.seats);
    if (await configure({ rules, seats, rules_title: savedName(rules) ?? "" })) prefer({ rules });
  };
  const setPace = (/** @type {number} */ pace) => {
    if (settings.solo) prefer({ soloPace: pace });
    configure({ pace });
  };
  const readRules = () =>
    openDialog(_("The rules"), () => rulebook(settings.rules, settings.rules_title));
  return [
    isHost &&
      info.stage === "playing" &&
      h("p.empty", _("Changes to the rules, seats and clock apply from the next match.")),
    !isHost
      ? field(_("Rules"), h("button.picker", { onclick: readRules }, rulesTitle(info.rules_name)))
      : rulesField(settings.rules, useRules),
    h(
      "fieldset",
      { disabled: !isHost },
      roundsField(roundsOf(settings.rules), (rounds) => useRules({ ...settings.rules, rounds })),
      select(
        _("Seats"),
        settings.seats,
        [0, ...playerCounts(settings.rules)],
        setting("seats"),
        (it) => String(it || _("As many as fit")),
      ),
      select(_("Clock for each move"), settings.clock, CLOCKS, setting("clock"), duration),
      settings.clock > 0 &&
        select(_("Reserve for the match"), settings.bank, BANKS, setting("bank"), duration),
    ),
    h(
      "fieldset",
      { disabled: !isHost },
      select(
        _("Bots that fill seats"),
        settings.level,
        session.catalogue.levels,
        setting("level"),
        levelTitle,
      ),
      select(_("Bot speed"), settings.pace, [...SPEEDS.keys()], setPace, (it) =>
        SPEEDS.has(it) ? _(SPEEDS.get(it) ?? "") : duration(it),
      ),
      !settings.solo && [
        toggle(_("Allow hints"), settings.hints, setting("hints")),
        toggle(_("Start when full"), settings.start_when_full, setting("start_when_full")),
        toggle(_("Lock the table"), settings.locked, setting("locked")),
      ],
    ),
    isHost && !settings.solo && passwordField(info.has_password),
  ];
}
