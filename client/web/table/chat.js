import { h } from "../dom.js";
import { lastOf } from "../lists.js";
import { toast } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { now } from "../protocol/mirror.js";
import { LONGEST_CHAT } from "../protocol/shapes.js";
import { ask, session } from "../session.js";
import { _, say } from "../speech.js";
import { iconButton, lineForm } from "../widgets.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

// One evening. After that, the name may well be someone else's.
const MUTE_SECONDS = 12 * 3600;

/** The last line that has been on screen, for each table. @type {WeakMap<TableMirror, number>} */
const seen = new WeakMap();
/** It outlasts the sheet that it was typed in. */
let draft = "";

const silenced = () => preferences.silenced.filter(([, until]) => until > now());

/** @param {Wire.Said} line */
export const isAudible = ({ name }) => !silenced().some(([it]) => it === name);

/** Notices and ready-made reactions are read in the reader's language. @param {Wire.Said} line */
export const spoken = ({ phrase, text }) =>
  session.catalogue.reactions.includes(text) ? _(text) : say(phrase, text);

/** @param {string} name */
const unmute = (name) => prefer({ silenced: silenced().filter(([it]) => it !== name) });

/** @param {string} name */
function mute(name) {
  prefer({ silenced: [...silenced(), [name, now() + MUTE_SECONDS]] });
  toast(_("{name} is muted for you.", { name }), () => unmute(name));
}

/** @param {TableMirror} table */
export const hasUnread = (table) =>
  table.chat.some(
    (it) => it.isNews && it.member !== null && it.number > (seen.get(table) ?? 0) && isAudible(it),
  );

/** @param {string} text */
const speak = async (text) => Boolean(await ask({ type: "Say", text }, "Said"));

/** @param {string} text */
async function sendDraft(text) {
  const isSent = await speak(text);
  if (isSent && draft === text) draft = "";
  return isSent;
}

/** @param {TableMirror} table @param {TableMirror["chat"][number]} said */
function line(table, said) {
  const { number, member, name } = said;
  return h(
    "li",
    { key: number, class: { notice: member === null } },
    h("span", name && h("b", h("bdi", name), " "), h("bdi", spoken(said))),
    member !== null &&
      member !== table.memberId &&
      iconButton("mute", _("Mute {name}", { name }), () => mute(name)),
  );
}

/** @param {TableMirror} table */
export function chat(table) {
  seen.set(table, lastOf(table.chat)?.number ?? 0);
  const maySpeak = table.offer({ type: "Say" });
  const lines = table.chat.filter(isAudible).map((it) => line(table, it));
  return h(
    "div.chat",
    h(
      "div.scroll",
      { tabindex: 0, role: "group", "aria-label": _("Chat") },
      lines.length ? h("ol.lines", lines) : h("p.empty", _("Nobody has spoken yet.")),
    ),
    h(
      "div.chips",
      maySpeak &&
        session.catalogue.reactions.map((it) =>
          h("button.chip", { onclick: () => speak(it) }, _(it)),
        ),
      silenced().map(([name]) =>
        h("button.chip", { onclick: () => unmute(name) }, _("Unmute {name}", { name })),
      ),
    ),
    maySpeak &&
      lineForm(_("Say something"), _("Send"), sendDraft, {
        maxlength: LONGEST_CHAT,
        enterkeyhint: "send",
        "data-unsent": false,
        value: draft,
        oninput: (/** @type {any} */ event) => {
          draft = event.target.value;
        },
      }),
  );
}
