// What has happened at the table, and why.

import { h } from "../dom.js";
import { story } from "../narration.js";
import { _, say } from "../speech.js";
import { spoken } from "./chat.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** A view never changes, so its story is worked out once. @type {WeakMap<Wire.View, ReturnType<typeof story>>} */
const stories = new WeakMap();

/** @param {Wire.View} view */
function storyOf(view) {
  const told = stories.get(view) ?? story(view);
  stories.set(view, told);
  return told;
}

/** One round's events, with the table's notices where they came.
 * @param {Wire.View} view @param {TableMirror["chat"]} notices */
function roundLines(view, notices) {
  const own = notices.filter((it) => it.view?.round === view.round);
  return storyOf(view).map(({ phrase, move }, at) => [
    h("li", { key: `${view.round}.${at}`, class: { notice: !move } }, say(phrase)),
    own
      .filter((it) => it.view && storyOf(it.view).length === at + 1)
      .map((it) => h("li.notice", { key: it.number }, spoken(it))),
  ]);
}

/** `table` is null in a replay. @param {Wire.View} view @param {TableMirror | null} table */
export function log(view, table = null) {
  const notices = table?.chat.filter((it) => it.member === null && it.match === table.matchNumber);
  const lines = [...(table?.pastRounds ?? []), view].map((it) => roundLines(it, notices ?? []));
  const props = { tabindex: 0, role: "group", "aria-label": _("Log") };
  return h("div.scroll", props, h("ol.lines", lines));
}
