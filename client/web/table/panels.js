// What can be looked up during play: beside the table if there is room, and over it if not.

import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { comingChanges } from "../screens/coming-match.js";
import { rulebook } from "../screens/rulebook.js";
import { standings } from "../screens/standings.js";
import { connection } from "../session.js";
import { _, N_ } from "../speech.js";
import { chips } from "../widgets.js";
import { ladderTables } from "./attendance.js";
import { chat, hasUnread } from "./chat.js";
import { layout } from "./layout.js";
import { log } from "./log.js";
import { isSheetRead, ladder, scoreSheet } from "./scores.js";
import { unseenRanks } from "./unseen.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @satisfies {Record<string, (view: Wire.View, table: TableMirror) => import("../dom.js").Child>} */
const PANELS = {
  Log: log,
  Chat: (_view, table) => chat(table),
  Scores: (view, table) => [
    scoreSheet(table.scored(view)),
    isSheetRead(table.scored(view)) && [
      table.info && ladderTables(table, table.info),
      !table.info?.settings.solo && [h("h3", _("Tonight’s standings")), standings(table)],
    ],
  ],
  Unseen: unseenRanks,
  Rules: (_view, table) => [
    table.info && rulebook(table.info.settings.rules, table.info.settings.rules_title),
    comingChanges(table),
  ],
};

/** @typedef {keyof typeof PANELS} PanelName */

/** @type {Record<PanelName, string>} */
const TITLES = {
  Log: N_("Log"),
  Chat: N_("Chat"),
  Scores: N_("Scores"),
  Unseen: N_("cards|Unseen"),
  Rules: N_("Rules"),
};

/** @type {PanelName} */
let shown = "Log";

/** @param {PanelName} name */
export function showPanel(name) {
  shown = name;
  if (layout() !== "roomy") openDialog(_("At the table"), tabs);
}

function tabs() {
  const table = connection.table;
  if (!table?.view) return null;
  const body = PANELS[shown](table.view, table);
  const label = (/** @type {PanelName} */ name) =>
    h("span", { class: { unread: name === "Chat" && hasUnread(table) } }, _(TITLES[name]));
  const show = (/** @type {PanelName} */ name) => {
    shown = name;
  };
  const isOpen = Boolean(table.info?.exercise?.hands.length);
  const names = /** @type {PanelName[]} */ (Object.keys(PANELS)).filter(
    (it) => !(isOpen && it === "Unseen"),
  );
  return h(
    "div.tabs",
    chips(_("Panels"), shown, names, show, label),
    h("div.tab", { key: shown, tabindex: 0 }, body),
  );
}

/** @param {TableMirror} table @param {Wire.View} view */
export const sidebar = (table, view) =>
  layout() === "roomy" &&
  h(
    "aside.sidebar",
    h("h2.eyebrow", _("The pecking order")),
    ladder(table.scored(view), table),
    tabs(),
  );
