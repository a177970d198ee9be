// What the host has changed for the next match, for everyone to see before the deal.

import { h } from "../dom.js";
import { _ } from "../speech.js";
import { explanation } from "./rulebook.js";
import { duration, seatsName } from "./table-settings.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** An option that is back at its standard value has no sentence, so the old one is quoted.
 * @param {Wire.TableInfo} info @param {Wire.View | null} view */
function ruleChanges({ settings, next_settings, rule_changes }, view) {
  if (!rule_changes.length) return [];
  const [before, after] = [view?.rules ?? settings.rules, (next_settings ?? settings).rules].map(
    (it) => explanation(it).book?.sentences ?? {},
  );
  const told = rule_changes.map(
    (name) => after[name] ?? (before[name] && _("No longer: {rule}", { rule: before[name] })),
  );
  return [...new Set(told)];
}

/** @param {Wire.TableInfo} info */
function otherChanges({ settings: now, next_settings: next }) {
  if (!next) return [];
  const rows = [
    next.seats !== now.seats && [_("Seats"), seatsName(next.seats)],
    next.clock !== now.clock && [_("Clock for each move"), duration(next.clock)],
    next.bank !== now.bank && [_("Reserve for the match"), duration(next.bank)],
    next.crowd !== now.crowd && [
      _("Tables"),
      next.crowd === "turns" ? _("One table") : _("A ladder of tables"),
    ],
  ];
  return rows.map((it) => it && _("{setting}: {value}", { setting: it[0], value: it[1] }));
}

/** @param {TableMirror} table */
export function comingChanges({ info, view }) {
  const lines = info ? [...ruleChanges(info, view), ...otherChanges(info)].filter(Boolean) : [];
  const items = lines.map((it) => h("li", it));
  return (
    items.length > 0 &&
    h("section.call.rulebook.coming", h("h3", _("Changed for the next match")), h("ul", items))
  );
}
