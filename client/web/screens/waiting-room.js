// Before a match: who is here, how to invite more, and the host's choices.

import { avatar } from "../art/avatars.js";
import { h } from "../dom.js";
import { closeAllDialogs, confirmThat } from "../overlays.js";
import { connection, send, session } from "../session.js";
import { chat } from "../table/chat.js";
import { leave } from "../tables.js";
import { button, iconButton, panel } from "../widgets.js";
import { capitalised } from "../words.js";
import { showSettings } from "./settings.js";
import { tableSettings } from "./table-settings.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @param {Wire.TableInfo} info */
const invitation = ({ code, settings }) =>
  !settings.solo &&
  h(
    "section.invitation",
    h("p.eyebrow", "Table"),
    h("p.big-code", code),
    h("p.address", `${location.host}/#${code}`),
  );

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.MemberInfo} member */
function memberRow(table, info, member) {
  const { id, name, level, bot } = member;
  const [isBot, isSeated] = [Boolean(level || bot), info.seats.includes(member)];
  const notes = [
    id === table.memberId && "you",
    id === info.host && "host",
    isBot && `${level} bot`.trim(),
    !isSeated && (member.wants_seat ? "waiting for a seat" : "watching"),
    !member.connected && "offline",
  ];
  const remove = () => send({ type: "Remove", member: id });
  const askToRemove = () =>
    confirmThat("Remove this guest?", `${name} will not be able to come back.`, { Remove: remove });
  const company = table.members.map((it) => it.name);
  return h(
    "li.row",
    { key: id },
    h("span.portrait", avatar(name, { company, isBot })),
    h(
      "span.about",
      h("bdi.name", name),
      h("small", capitalised(notes.filter(Boolean).join(" · "))),
    ),
    table.isHost &&
      id !== table.memberId && [
        isSeated &&
          !isBot &&
          iconButton("crown", `Make ${name} the host`, () =>
            send({ type: "MakeHost", member: id }),
          ),
        !(isBot && isSeated && info.stage === "playing") &&
          iconButton("close", `Remove ${name}`, isBot ? remove : askToRemove),
      ],
  );
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
function guests(table, info) {
  const hasRoom = info.stage !== "playing" && info.seats.length < info.capacity;
  const addBot = (/** @type {string} */ level) =>
    h(
      "button.chip",
      { "aria-label": `Add ${level} bot`, onclick: () => send({ type: "AddBot", level }) },
      `+ ${capitalised(level)}`,
    );
  return [
    h(
      "ul.rows",
      table.members.map((it) => memberRow(table, info, it)),
    ),
    table.isHost &&
      hasRoom && [
        h("p.eyebrow", "Add a bot"),
        h("div.chips", session.catalogue.levels.map(addBot)),
      ],
  ];
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
function starting(table, info) {
  const start = (/** @type {boolean} */ fill) => () => {
    closeAllDialogs();
    send({ type: "Start", fill });
  };
  const wanted = !table.me?.wants_seat;
  const waiting = [
    h("p.wait", "Waiting for the host to start"),
    !table.isSeated &&
      button(wanted ? "Take a seat" : "Just watch", () => send({ type: "WantSeat", wanted })),
  ];
  const hosting = [
    info.seats.length < info.capacity && button("Fill with bots", start(true)),
    button("Start", start(false), "gold"),
  ];
  return (
    info.stage !== "playing" && h("footer.sticky", h("div.split", table.isHost ? hosting : waiting))
  );
}

/** The same choices, during or after a match. */
export function setUpDialog() {
  const table = connection.table;
  const info = table?.info;
  return (
    table &&
    info && [
      invitation(info),
      guests(table, info),
      tableSettings(info, table.isHost),
      starting(table, info),
    ]
  );
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
export const waitingRoom = (table, info) =>
  h(
    "main.page.waiting-room",
    h(
      "header.bar",
      iconButton("back", "Leave", leave),
      h("h1", "The waiting room"),
      iconButton("settings", "Settings", showSettings),
    ),
    invitation(info),
    h(
      "div.columns",
      panel(`Guests · ${info.seats.length} of ${info.capacity}`, guests(table, info)),
      panel("The match", tableSettings(info, table.isHost)),
      panel("Conversation", chat(table)),
    ),
    starting(table, info),
  );
