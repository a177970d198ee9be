// Before a match: who is here, how to invite more, and the host's choices.

import { h } from "../dom.js";
import { onDemand } from "../loading.js";
import { closeAllDialogs } from "../overlays.js";
import { connection, send } from "../session.js";
import { _ } from "../speech.js";
import { seatButton, standing } from "../table/attendance.js";
import { chat } from "../table/chat.js";
import { askToLeave } from "../tables.js";
import { button, iconButton, panel } from "../widgets.js";
import { guests } from "./guests.js";
import { invitation } from "./invitation.js";
import { showSettings } from "./settings.js";
import { podium, standings } from "./standings.js";
import { settingsSaved, tableSettings } from "./table-settings.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const primer = onDemand(() => import("../learning/primer.js"));

/** @param {Omit<Wire.Start, "type">} how */
export async function start(how = {}) {
  await settingsSaved();
  closeAllDialogs();
  send({ type: "Start", ...how });
}

/** @param {TableMirror} table */
export function waitingForHost({ info, members }) {
  const name = members.find((it) => it.id === (info?.deputy || info?.host))?.name;
  return name ? _("Waiting for {name} to start", { name }) : _("Waiting for the host to start");
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
function starting(table, info) {
  const isSeated = table.me?.place === "seated";
  const buttons = table.maySetUp
    ? [
        info.seats.length < info.capacity &&
          button(_("Fill with bots"), () => start({ fill: true })),
        info.stage === "over" && button(_("Shuffle seats"), () => start({ shuffle: true })),
        button(_("Start"), () => start(), "gold"),
      ]
    : [h("p.wait", waitingForHost(table))];
  return (
    info.stage !== "playing" &&
    h(
      "footer.sticky",
      !isSeated && h("div.split", h("p.wait", standing(table)), seatButton(table)),
      h("div.split", buttons),
    )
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
      tableSettings(info, table.maySetUp),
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
      iconButton("back", _("Leave"), askToLeave),
      h("h1", _("The waiting room")),
      iconButton("settings", _("Settings"), showSettings),
    ),
    info.night === "podium" && podium(table.standings),
    !table.isHost && panel(_("How this table plays"), primer()?.primer(info.settings)),
    invitation(info),
    h(
      "div.columns",
      panel(
        _("Guests · {seated} of {seats}", { seated: info.seats.length, seats: info.capacity }),
        guests(table, info),
      ),
      panel(_("The match"), tableSettings(info, table.maySetUp)),
      panel(_("Chat"), chat(table)),
      table.standings.length > 0 && panel(_("Tonight’s standings"), standings(table)),
    ),
    starting(table, info),
  );
