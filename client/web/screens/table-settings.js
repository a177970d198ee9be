// How a table is set up. The host changes it, and everyone else sees it.

import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { prefer } from "../preferences.js";
import { BANKS, CLOCKS, LONGEST_FIELD, PACES } from "../protocol/shapes.js";
import { ask, connection, session } from "../session.js";
import { button, field, lineForm, select, toggle } from "../widgets.js";
import { capitalised } from "../words.js";
import { presetOf, rulesField } from "./rule-editor.js";
import { playerCounts, playersFor, rulebook } from "./rulebook.js";

const SPEEDS = new Map(Object.entries(PACES).map(([name, pace]) => [pace, capitalised(name)]));

/** @param {number} seconds */
const duration = (seconds) =>
  !seconds ? "None" : seconds % 60 ? `${seconds} s` : `${seconds / 60} min`;

/** @type {Promise<unknown>} */
let lastChange = Promise.resolve();

/** Each change replaces all the settings, so it waits to build on the one before.
 * @param {Partial<Wire.Settings>} changes */
function configure(changes) {
  lastChange = lastChange.then(() => {
    const settings = connection.table?.info?.settings;
    return settings && ask({ type: "Configure", settings: { ...settings, ...changes } }, "Table");
  });
  return lastChange;
}

/** @param {Wire.TableInfo} info @param {boolean} isHost */
export function tableSettings({ settings, stage, rules_name, has_password }, isHost) {
  const setting = (/** @type {keyof Wire.Settings} */ name) => (/** @type {unknown} */ value) =>
    configure({ [name]: value });
  const useRules = async (/** @type {Wire.Settings["rules"]} */ rules) => {
    const book = await ask({ type: "Explain", rules }, "Rulebook");
    if (!book) return;
    const seats = settings.seats && playersFor(book, settings.seats);
    if (await configure({ rules, seats })) prefer({ rules });
  };
  const setPace = (/** @type {number} */ pace) => {
    if (settings.solo) prefer({ soloPace: pace });
    configure({ pace });
  };
  const readRules = () => openDialog("The rules", () => rulebook(settings.rules));
  const rounds = Number(settings.rules.rounds ?? presetOf(settings.rules)?.rules.rounds ?? 0);
  const isFixed = !isHost || stage === "playing";
  return [
    isFixed
      ? field("Rules", h("button.picker", { onclick: readRules }, capitalised(rules_name)))
      : rulesField(settings.rules, useRules),
    h(
      "fieldset",
      { disabled: isFixed },
      select(
        "Rounds",
        rounds,
        [1, 2, 3, 5, 10, 20],
        (it) => useRules({ ...settings.rules, rounds: it }),
        (it) => String(it || "Open-ended"),
      ),
      select(
        "Seats",
        settings.seats,
        [0, ...playerCounts(settings.rules)],
        setting("seats"),
        (it) => String(it || "As many as fit"),
      ),
      select("Clock for each move", settings.clock, CLOCKS, setting("clock"), duration),
      settings.clock > 0 &&
        select("Reserve for the match", settings.bank, BANKS, setting("bank"), duration),
    ),
    h(
      "fieldset",
      { disabled: !isHost },
      select(
        "Bots that fill seats",
        settings.level,
        session.catalogue.levels,
        setting("level"),
        capitalised,
      ),
      select(
        "Bot speed",
        settings.pace,
        [...SPEEDS.keys()],
        setPace,
        (it) => SPEEDS.get(it) ?? `${it} s`,
      ),
      !settings.solo && [
        toggle("Allow hints", settings.hints, setting("hints")),
        toggle("Start when full", settings.start_when_full, setting("start_when_full")),
        toggle("Lock the table", settings.locked, setting("locked")),
      ],
    ),
    isHost &&
      !settings.solo &&
      (has_password
        ? button("Remove the password", () => configure({ password: "" }))
        : lineForm("Table password", "Set", (password) => configure({ password }), {
            maxlength: LONGEST_FIELD,
          })),
  ];
}
