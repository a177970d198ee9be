import { h } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { LONGEST_CHAT } from "../protocol/shapes.js";
import { ask, session } from "../session.js";
import { lineForm, toggle } from "../widgets.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** The last line that has been on screen, for each table. @type {WeakMap<TableMirror, number>} */
const seen = new WeakMap();

/** @param {TableMirror} table */
const audible = (table) => table.chat.filter((it) => !preferences.muted || it.member === null);

/** @param {TableMirror} table */
export const hasUnread = (table) =>
  audible(table).some(
    (it) => it.isNews && it.member !== null && it.number > (seen.get(table) ?? 0),
  );

/** @param {string} text */
const say = async (text) => Boolean(await ask({ type: "Say", text }, "Said"));

/** @param {TableMirror} table */
export function chat(table) {
  seen.set(table, table.chat.at(-1)?.number ?? 0);
  const lines = audible(table).map(({ number, member, name, text }) =>
    h(
      "li",
      { key: number, class: { notice: member === null } },
      name && h("b", h("bdi", name), " "),
      h("bdi", text),
    ),
  );
  return h(
    "div.chat",
    h(
      "div.scroll",
      { tabindex: 0, role: "group", "aria-label": "Chat" },
      lines.length ? h("ol.lines", lines) : h("p.empty", "Nobody has spoken yet."),
    ),
    h(
      "div.chips",
      session.catalogue.reactions.map((it) => h("button.chip", { onclick: () => say(it) }, it)),
    ),
    lineForm("Say something", "Send", say, { maxlength: LONGEST_CHAT, enterkeyhint: "send" }),
    toggle("Mute chat", preferences.muted, (muted) => prefer({ muted })),
  );
}
