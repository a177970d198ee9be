// How a table is set up. The host changes it, and everyone else sees it.

import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { prefer } from "../preferences.js";
import { BANKS, CLOCKS, LONGEST_FIELD, PACES } from "../protocol/shapes.js";
import { ask, connection, session } from "../session.js";
import { _, N_ } from "../speech.js";
import { offered } from "../table/offers.js";
import { button, field, levelTitle, select, toggle } from "../widgets.js";
import { rulesField } from "./rule-editor.js";
import { presetOf, savedName } from "./rule-names.js";
import { explanation, playerCounts, playersFor, rulebook, rulesTitle } from "./rulebook.js";

const SPEEDS = new Map([
  [PACES.slow, N_("speed|Slow")],
  [PACES.normal, N_("speed|Normal")],
  [PACES.fast, N_("speed|Fast")],
  [PACES.instant, N_("speed|Instant")],
]);
const TYPING_PAUSE_MS = 800;

/** @param {number} seconds */
export function duration(seconds) {
  if (!seconds) return _("time limit|None");
  return seconds % 60
    ? _("{seconds} s", { seconds })
    : _("{minutes} min", { minutes: seconds / 60 });
}

/** @param {number} seats */
export const seatsName = (seats) => String(seats || _("As many as fit"));

/** @param {number} rounds @param {(rounds: number) => void} change */
export const roundsField = (rounds, change) =>
  select(_("Rounds"), rounds, [1, 2, 3, 5, 10, 20], change, (it) => String(it || _("Open-ended")));

/** @param {Wire.Settings["rules"]} rules */
export const roundsOf = (rules) => Number(rules.rounds ?? presetOf(rules)?.rules.rounds ?? 0);

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/** Each change replaces all the settings, so it waits to build on the one before.
 * @param {Partial<Wire.Settings>} changes */
function configure(changes) {
  lastChange = lastChange.then(() => {
    const request = connection.table?.offer({ type: "Configure" })?.request;
    if (request?.type !== "Configure") return;
    return ask({ ...request, settings: { ...request.settings, ...changes } }, "Table");
  });
  return lastChange;
}

/** A password as it is being typed. @type {{ password: string, timer: number } | null} */
let typed = null;
/** Each empties the box, which must not show a password that is not set. */
let refusals = 0;

/** Sends what has been typed, and waits until every change has been made. */
export function settingsSaved() {
  if (!typed) return lastChange;
  const { password, timer } = typed;
  clearTimeout(timer);
  typed = null;
  return configure({ password }).then((answer) => {
    if (!answer) refusals++;
  });
}

/** It has no button to forget: what is typed applies. @param {boolean} isSet */
function passwordField(isSet) {
  const oninput = (/** @type {any} */ { target }) => {
    clearTimeout(typed?.timer);
    typed = { password: target.value, timer: setTimeout(settingsSaved, TYPING_PAUSE_MS) };
  };
  const input = h("input", {
    key: refusals,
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

/** Those of the coming match.
 * @param {import("../protocol/mirror.js").TableMirror} table @param {Wire.TableInfo} info */
export function tableSettings(table, info) {
  const mayChange = Boolean(table.offer({ type: "Configure" }));
  const settings = info.next_settings ?? info.settings;
  const title = settings.rules_title || rulesTitle(explanation(settings.rules).book?.name ?? "…");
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
    mayChange &&
      info.stage === "playing" &&
      h("p.empty", _("Changes to the rules, seats and clock apply from the next match.")),
    !mayChange
      ? field(_("Rules"), h("button.picker", { onclick: readRules }, title))
      : rulesField(settings.rules, useRules),
    h(
      "fieldset",
      { disabled: !mayChange },
      roundsField(roundsOf(settings.rules), (rounds) => useRules({ ...settings.rules, rounds })),
      select(
        _("Seats"),
        settings.seats,
        [0, ...playerCounts(settings.rules)],
        setting("seats"),
        seatsName,
      ),
      select(_("Clock for each move"), settings.clock, CLOCKS, setting("clock"), duration),
      settings.clock > 0 &&
        select(_("Reserve for the match"), settings.bank, BANKS, setting("bank"), duration),
    ),
    h(
      "fieldset",
      { disabled: !mayChange },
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
      ],
    ),
    !settings.solo && [
      h(
        "fieldset",
        { disabled: !table.guards },
        toggle(_("Lock the table"), settings.locked, setting("locked")),
      ),
      table.guards && passwordField(info.has_password),
    ],
    offered(table, { type: "KeepTable" }),
  ];
}
