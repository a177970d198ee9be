// Who is here, and what the host can do about each of them.

import { avatar } from "../art/avatars.js";
import { h } from "../dom.js";
import { closeDialog, openDialog } from "../overlays.js";
import { connection } from "../session.js";
import { _, N_, ngettext } from "../speech.js";
import { accept, answerButton, offered, tablesName } from "../table/offers.js";
import { chips, iconButton, levelTitle } from "../widgets.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @type {Partial<Record<Wire.MemberInfo["place"], string>>} */
const PLACES = {
  benched: N_("Benched"),
  resting: N_("Sitting out"),
  watching: N_("Watching"),
  knocking: N_("Asking to be let in"),
  gone: N_("guest|Gone"),
  removed: N_("guest|Removed"),
};

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.MemberInfo} member */
function notes(table, info, member) {
  const { id, level, place, prospect } = member;
  return [
    id === table.memberId && _("You"),
    id === info.host && _("noun|Host"),
    id === info.deputy && _("Standing in for the host"),
    member.owner && _("Owner"),
    member.screen && _("Big screen"),
    (level || member.bot) && _("Bot"),
    level && levelTitle(level),
    member.filler && _("Making up the numbers"),
    member.elsewhere && _("At another table"),
    prospect === "next-round" && _("Dealt in next round"),
    prospect === "next-match" && info.stage === "playing" && _("Plays in the next match"),
    prospect === "in-turn" && _("Number {number} in the queue", { number: member.queue }),
    PLACES[place] && _(PLACES[place]),
    member.connected ? member.away && _("Away") : _("Offline"),
  ].filter(Boolean);
}

/** @type {Array<Wire.Request["type"]>} */
const CHOICES = ["Seat", "MakeHost", "UndoHandSeat"];

/** @param {number} member */
function choicesFor(member) {
  const table = connection.table;
  const buttons = table
    ? [
        ...CHOICES.flatMap((type) => offered(table, { type, member }, "plain", closeDialog)),
        ...offered(table, { type: "Remove", member }, "danger", closeDialog),
      ]
    : [];
  return buttons.length
    ? h("div.menu", buttons)
    : h("p.empty", _("Nothing can be done here any more."));
}

/** Removing is a cross if it is all there is, or all that a bot is likely to need.
 * @param {TableMirror} table @param {Wire.MemberInfo} member */
function memberButtons(table, { id: member, name, place, level }) {
  const hasMenu = CHOICES.some((type) => table.offer({ type, member }));
  const remove = table.offer({ type: "Remove", member });
  const isKnocking = place === "knocking";
  const admission = isKnocking ? _("Let in") : _("Let back in");
  return [
    offered(table, { type: "Claim", member }),
    answerButton(table, { type: "Admit", member }, admission, isKnocking ? "gold" : "plain"),
    hasMenu &&
      iconButton("more", _("Choices for {name}", { name }), () =>
        openDialog(name, () => choicesFor(member)),
      ),
    remove &&
      (level || !hasMenu) &&
      iconButton("close", _("Remove {name}", { name }), () => accept(table, remove)),
  ];
}

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.MemberInfo[]} members */
function memberRows(table, info, members) {
  const company = table.members.map((it) => it.name);
  const row = (/** @type {Wire.MemberInfo} */ it) =>
    h(
      "li.row.wraps",
      { key: it.id },
      h("span.portrait", avatar(it.name, { company, isBot: Boolean(it.level || it.bot) })),
      h("span.about", h("bdi.name", it.name), h("small", notes(table, info, it).join(" · "))),
      memberButtons(table, it),
    );
  return members.length > 0 && h("ul.rows", members.map(row));
}

/** One table, at which any crowd takes turns, or a ladder of several.
 * @param {TableMirror} table @param {Wire.TableInfo} info */
function tablesChoice(table, info) {
  const others = table
    .offersLike({ type: "Arrange" })
    .map((it) => /** @type {Wire.Arrange} */ (it.request).tables);
  const deck = offered(table, { type: "AddDeck" }, "gold");
  const isLadder = (info.next_settings ?? info.settings).crowd === "ladder";
  const count = (isLadder && info.ladder.length) || 1;
  const isCrowded = deck.length > 0 || info.watchers.some((it) => it.place === "queued");
  if (!others.length && !isCrowded && count === 1) return null;
  const arrange = (/** @type {number} */ tables) => {
    const offer = table.offer({ type: "Arrange", tables });
    if (offer) accept(table, offer);
  };
  const counts = [...new Set([count, ...others])].sort((a, b) => a - b);
  const explanation =
    count > 1
      ? _(
          "Each match is played at tables of {sizes}. Then the best moves up, and the worst moves down.",
          { sizes: info.ladder },
        )
      : isCrowded &&
        _("After each round, whoever came last gives way to whoever has waited longest.");
  return h(
    "section.call",
    { class: { quiet: !isCrowded } },
    h("h3", isCrowded && count === 1 ? _("More people than seats") : _("Tables")),
    deck,
    others.length > 0 && chips(_("Tables"), count, counts, arrange, tablesName),
    explanation && h("small", explanation),
  );
}

/** Whether the host has something to decide. @param {TableMirror} table */
export const needsHost = (table) =>
  Boolean(table.offer({ type: "AddDeck" })) ||
  table.members.some(
    (it) => it.place === "knocking" && table.offer({ type: "Admit", member: it.id }),
  );

/** @param {TableMirror} table @param {Wire.TableInfo} info */
export function guests(table, info) {
  const bots = table.offersLike({ type: "AddBot" }).map((offer) => {
    const level = levelTitle(/** @type {Wire.AddBot} */ (offer.request).level);
    const props = {
      "aria-label": _("Add a bot: {level}", { level }),
      onclick: () => accept(table, offer),
    };
    return h("button.chip", props, `+ ${level}`);
  });
  const knocking = table.members.filter((it) => it.place === "knocking");
  const removed = info.removed.filter((it) => table.offer({ type: "Admit", member: it.id }));
  const listed = new Map([...knocking, ...table.members, ...removed].map((it) => [it.id, it]));
  const unlisted = info.watching - info.watchers.length;
  return [
    tablesChoice(table, info),
    memberRows(table, info, [...listed.values()]),
    unlisted > 0 &&
      h("p.empty", ngettext("{count} more is watching.", "{count} more are watching.", unlisted)),
    offered(table, { type: "UndoMakeHost" }),
    offered(table, { type: "TakeHost" }),
    bots.length > 0 && [h("p.eyebrow", _("Add a bot")), h("div.chips", bots)],
  ];
}
