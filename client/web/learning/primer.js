// A table's rules for a guest: a few lines while waiting, and each house rule as it comes up.

import { h } from "../dom.js";
import { useStyles } from "../loading.js";
import { announce } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { now } from "../protocol/mirror.js";
import { explanation } from "../screens/rulebook.js";
import { _, ngettext } from "../speech.js";
import { chipRow } from "../table/taxes.js";
import { cues } from "./cues.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const LINES_SHOWN = 6;
const READING_SECONDS = 8;

useStyles("learning");

/** @param {Wire.Settings} settings */
const tipsFor = ({ rules }) => explanation(rules).book?.tips ?? [];

/** @param {Wire.Tip} tip */
const illustrated = ({ picture, title, text }) => [
  picture.length > 0 &&
    h(
      "span.picture",
      picture.map((cards, at) => [
        at > 0 && h("span", { "aria-hidden": true }, "›"),
        chipRow(cards),
      ]),
    ),
  title && [h("b", title), " · "],
  text,
];

/** @param {Wire.Settings} settings */
export function primer(settings) {
  const lines = tipsFor(settings).map((it) => h("li", illustrated(it)));
  const rest = lines.splice(LINES_SHOWN);
  const more = ngettext("{count} more rule", "{count} more rules", rest.length);
  return [
    h("ul.primer", lines),
    rest.length > 0 && h("details.more-rules", h("summary", more), h("ul.primer", rest)),
  ];
}

/** In the place of the hand that a newcomer does not hold yet. @param {Wire.Settings} settings */
export const primerForLatecomer = (settings) =>
  h(
    "section.latecomer.scrolls",
    { tabindex: 0, "aria-label": _("How this table plays") },
    primer(settings),
  );

/** The rule on show, and whether the player has had a decision since it appeared.
 * @type {{ key: string, code: string, since: number, wasAsked: boolean } | null} */
let shown = null;

/** The house rule that touches this player most, of those that they have not met.
 * @param {Wire.Tip[]} tips @param {Wire.View} view */
function dueTip(tips, view) {
  const unmet = tips.filter((it) => it.cues.length && !preferences.rulesMet.includes(it.key));
  if (!unmet.length || !view.seating.includes(view.me ?? -1)) return undefined;
  return cues(view).flatMap((cue) => unmet.filter((it) => it.cues.includes(cue)))[0];
}

/** It stays until the player has had time to read it, and has moved on.
 * @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.View} view */
export function houseRule({ code }, { settings }, view) {
  const isRead = shown?.wasAsked && !view.decision && now() > shown.since + READING_SECONDS;
  if (isRead || shown?.code !== code) shown = null;
  const tips = tipsFor(settings);
  const due = !shown && dueTip(tips, view);
  if (due) {
    shown = { key: due.key, code, since: now(), wasAsked: false };
    prefer({ rulesMet: [...preferences.rulesMet, due.key] });
    announce(due.text);
  }
  const tip = tips.find((it) => it.key === shown?.key); // In the language of the moment.
  if (!shown || !tip) return null;
  shown.wasAsked ||= Boolean(view.decision);
  return h("p.teaching", { key: tip.key }, illustrated(tip));
}
