// What can be looked up during play: beside the table if there is room, and over it if not.

import { JOKER, RANKS, rankName, rankOf, rankSign, SUIT_NAMES } from "../cards.js";
import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { ofType } from "../protocol/view.js";
import { rulebook } from "../screens/rulebook.js";
import { connection } from "../session.js";
import { chips } from "../widgets.js";
import { narrate } from "../words.js";
import { chat, hasUnread } from "./chat.js";
import { layout } from "./layout.js";
import { ladder, scoreSheet } from "./scores.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @param {Wire.View} view */
export function log(view) {
  const lines = view.history.map((event, key) => {
    const text = narrate(event, view);
    return text && h("li", { key, class: { notice: event.type !== "Played" } }, text);
  });
  return h("div.scroll", { tabindex: 0, role: "group", "aria-label": "Log" }, h("ol.lines", lines));
}

/** It rests only on this seat's own cards and on what was played. @param {Wire.View} view */
function unseenCards({ hand, history, rules }) {
  const seen = [
    ...hand,
    ...ofType(history, "Played").flatMap((it) => it.move.cards),
    ...ofType(history, "Discarded").flatMap((it) => it.cards),
  ];
  const tile = (/** @type {number} */ rank) => {
    const inDeck = rules.decks * (rank === JOKER ? rules.jokers : SUIT_NAMES.length);
    const left = inDeck - seen.filter((it) => rankOf(it) === rank).length;
    const props = { class: { gone: !left }, "aria-label": `${rankName(rank)}: ${left} unseen` };
    return inDeck > 0 && h("li", props, h("b", rankSign(rank)), h("span", `×${left}`));
  };
  return [
    h("p.empty", "Cards that are neither in your hand nor played yet."),
    h("ul.counter", RANKS.map(tile)),
  ];
}

/** @satisfies {Record<string, (view: Wire.View, table: TableMirror) => import("../dom.js").Child>} */
const PANELS = {
  Log: log,
  Chat: (_, table) => chat(table),
  Scores: scoreSheet,
  Unseen: unseenCards,
  Rules: (_, table) => rulebook(table.info?.settings.rules ?? {}),
};

/** @typedef {keyof typeof PANELS} PanelName */

/** @type {PanelName} */
let shown = "Log";

/** @param {PanelName} name */
export function showPanel(name) {
  shown = name;
  if (layout() !== "roomy") openDialog("At the table", tabs);
}

function tabs() {
  const table = connection.table;
  if (!table?.view) return null;
  const body = PANELS[shown](table.view, table);
  const label = (/** @type {PanelName} */ name) =>
    h("span", { class: { unread: name === "Chat" && hasUnread(table) } }, name);
  const show = (/** @type {PanelName} */ name) => {
    shown = name;
  };
  const names = /** @type {PanelName[]} */ (Object.keys(PANELS));
  return h(
    "div.tabs",
    chips("Panels", shown, names, show, label),
    h("div.tab", { key: shown }, body),
  );
}

/** @param {TableMirror} table @param {Wire.View} view */
export const sidebar = (table, view) =>
  layout() === "roomy" &&
  h("aside.sidebar", h("h2.eyebrow", "The ladder"), ladder(view, table), tabs());
