// What can be looked up during play: beside the table if there is room, and over it if not.

import { JOKER, RANKS, rankOf, rankSign } from "../cards.js";
import { h } from "../dom.js";
import { rankName } from "../names.js";
import { openDialog } from "../overlays.js";
import { ofType } from "../protocol/view.js";
import { rulebook } from "../screens/rulebook.js";
import { standings } from "../screens/standings.js";
import { connection } from "../session.js";
import { _, N_ } from "../speech.js";
import { chips } from "../widgets.js";
import { ladderTables } from "./attendance.js";
import { chat, hasUnread } from "./chat.js";
import { layout } from "./layout.js";
import { log } from "./log.js";
import { ladder, scoreSheet } from "./scores.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const SUITS = 4;

/** It rests only on this seat's own cards and on what was played. @param {Wire.View} view */
function unseenCards({ hand, history, rules }) {
  const seen = [
    ...hand,
    ...ofType(history, "Played").flatMap((it) => it.move.cards),
    ...ofType(history, "Discarded").flatMap((it) => it.cards),
  ];
  const tile = (/** @type {number} */ rank) => {
    const inDeck = rules.decks * (rank === JOKER ? rules.jokers : SUITS);
    const left = inDeck - seen.filter((it) => rankOf(it) === rank).length;
    const props = {
      class: { gone: !left },
      "aria-label": _("{rank}: {number} unseen", { rank: rankName(rank), number: left }),
    };
    return inDeck > 0 && h("li", props, h("b", rankSign(rank)), h("span", `×${left}`));
  };
  return [
    h("p.empty", _("Cards that are neither in your hand nor played yet.")),
    h("ul.counter", RANKS.map(tile)),
  ];
}

/** @satisfies {Record<string, (view: Wire.View, table: TableMirror) => import("../dom.js").Child>} */
const PANELS = {
  Log: log,
  Chat: (_view, table) => chat(table),
  Scores: (view, table) => [
    scoreSheet(view),
    table.info && ladderTables(table.info),
    !table.info?.settings.solo && [h("h3", _("Tonight’s standings")), standings(table)],
  ],
  Unseen: unseenCards,
  Rules: (_view, table) => rulebook(table.info?.settings.rules ?? {}),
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
  const names = /** @type {PanelName[]} */ (Object.keys(PANELS));
  return h(
    "div.tabs",
    chips(_("Panels"), shown, names, show, label),
    h("div.tab", { key: shown, tabindex: 0 }, body),
  );
}

/** @param {TableMirror} table @param {Wire.View} view */
export const sidebar = (table, view) =>
  layout() === "roomy" &&
  h("aside.sidebar", h("h2.eyebrow", _("The pecking order")), ladder(view, table), tabs());
