// Who is here, and what the host can do about each of them.

import { avatar } from "../art/avatars.js";
import { h } from "../dom.js";
import { closeDialog, openDialog, toast } from "../overlays.js";
import { ask, connection, send, session } from "../session.js";
import { _, N_, ngettext } from "../speech.js";
import { button, chips, iconButton, levelTitle } from "../widgets.js";
import { configure } from "./table-settings.js";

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
  const { id, level, place } = member;
  return [
    id === table.memberId && _("You"),
    id === info.host && _("noun|Host"),
    id === info.deputy && _("Standing in for the host"),
    member.screen && _("Big screen"),
    (level || member.bot) && _("Bot"),
    level && levelTitle(level),
    member.filler && _("Making up the numbers"),
    member.elsewhere && _("At another table"),
    place === "seated" &&
      info.stage === "playing" &&
      !member.elsewhere &&
      !info.seats.includes(member) &&
      _("Dealt in next round"),
    place === "queued" && _("Number {number} in the queue", { number: member.queue }),
    PLACES[place] && _(PLACES[place]),
    member.connected ? member.away && _("Away") : _("Offline"),
  ].filter(Boolean);
}

/** @param {Wire.MemberInfo} member */
async function remove({ id, name, level }) {
  if (!(await ask({ type: "Remove", member: id }, "Table")) || level) return;
  toast(_("You removed {name}.", { name }), () => send({ type: "Admit", member: id }));
}

/** @param {number} id */
function hostChoices(id) {
  const table = connection.table;
  const member = table?.members.find((it) => it.id === id);
  if (!table?.isHost || !member) return h("p.empty", _("Nothing can be done here any more."));
  const { name, place, connected } = member;
  const isPerson = !member.level && !member.bot && !member.screen;
  const item = (/** @type {string} */ label, /** @type {Wire.Request} */ request) =>
    button(label, () => {
      closeDialog();
      send(request);
    });
  const devices = table.members.filter(
    (it) => it.connected && !it.level && !it.bot && !it.screen && it.id !== table.memberId,
  );
  const removeThem = () => {
    closeDialog();
    remove(member);
  };
  return h(
    "div.menu",
    place !== "seated" && item(_("Give a seat"), { type: "Seat", member: id, seated: true }),
    ["seated", "queued"].includes(place) &&
      item(_("Bench from the next round"), { type: "Seat", member: id, seated: false }),
    isPerson &&
      connected &&
      id !== table.memberId &&
      item(_("Make the host"), { type: "MakeHost", member: id }),
    isPerson &&
      !connected &&
      devices.length > 0 && [
        h("p", _("Is {name} back on another device? Hand it the seat, name and points.", { name })),
        devices.reverse().map((it) =>
          item(_("Hand the seat to {name}", { name: it.name }), {
            type: "HandSeat",
            member: id,
            to: it.id,
          }),
        ),
      ],
    id !== table.memberId && button(_("Remove from the table"), removeThem, "danger"),
  );
}

/** @param {TableMirror} table @param {Wire.MemberInfo} member */
function memberButtons(table, member) {
  const { id, name, place } = member;
  const admit = () => send({ type: "Admit", member: id });
  const cross = iconButton("close", _("Remove {name}", { name }), () => remove(member));
  if (place === "knocking" && table.maySetUp) {
    return [button(_("Let in"), admit, "gold"), table.isHost && cross];
  }
  if (!table.isHost || member.filler) return null;
  if (place === "removed") return button(_("Let back in"), admit);
  if (member.level || member.screen) return cross;
  return iconButton("more", _("Choices for {name}", { name }), () =>
    openDialog(name, () => hostChoices(id)),
  );
}

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.MemberInfo[]} members */
function memberRows(table, info, members) {
  const company = table.members.map((it) => it.name);
  const row = (/** @type {Wire.MemberInfo} */ it) =>
    h(
      "li.row",
      { key: it.id },
      h("span.portrait", avatar(it.name, { company, isBot: Boolean(it.level || it.bot) })),
      h("span.about", h("bdi.name", it.name), h("small", notes(table, info, it).join(" · "))),
      memberButtons(table, it),
    );
  return members.length > 0 && h("ul.rows", members.map(row));
}

/** @param {Wire.TableInfo} info */
export const deckButton = ({ offers_deck }) =>
  offers_deck &&
  button(_("Add a second deck, and seat everyone"), () => send({ type: "AddDeck" }), "gold");

/** What to do about more people than seats. @param {Wire.TableInfo} info */
function crowdChoice(info) {
  const { crowd } = info.next_settings ?? info.settings;
  const name = (/** @type {string} */ it) =>
    it === "turns" ? _("Take turns") : _("A ladder of tables");
  return h(
    "section.call",
    h("h3", _("More people than seats")),
    deckButton(info),
    chips(
      _("More people than seats"),
      crowd,
      ["turns", "ladder"],
      (it) => configure({ crowd: it }),
      name,
    ),
    h(
      "small",
      crowd === "turns"
        ? _("After each round, whoever came last gives way to whoever has waited longest.")
        : _(
            "Each match is played at tables of {sizes}. Then the best moves up, and the worst moves down.",
            { sizes: info.ladder },
          ),
    ),
  );
}

/** Whether the host has something to decide. @param {TableMirror} table */
export const needsHost = ({ maySetUp, info }) =>
  maySetUp && Boolean(info?.offers_deck || info?.watchers.some((it) => it.place === "knocking"));

/** @param {TableMirror} table @param {Wire.TableInfo} info */
export function guests(table, info) {
  const hasRoom = info.seats.length < info.capacity;
  const addBot = (/** @type {string} */ level) =>
    h(
      "button.chip",
      {
        "aria-label": _("Add a bot: {level}", { level: levelTitle(level) }),
        onclick: () => send({ type: "AddBot", level }),
      },
      `+ ${levelTitle(level)}`,
    );
  const knocking = table.members.filter((it) => it.place === "knocking");
  const removed = table.isHost ? info.removed : [];
  const listed = new Map([...knocking, ...table.members, ...removed].map((it) => [it.id, it]));
  const unlisted = info.watching - info.watchers.length;
  return [
    table.maySetUp && (info.ladder.length > 1 || info.offers_deck) && crowdChoice(info),
    memberRows(table, info, [...listed.values()]),
    unlisted > 0 &&
      h("p.empty", ngettext("{count} more is watching.", "{count} more are watching.", unlisted)),
    table.maySetUp &&
      hasRoom && [
        h("p.eyebrow", _("Add a bot")),
        h("div.chips", session.catalogue.levels.map(addBot)),
      ],
  ];
}
