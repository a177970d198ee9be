// Before a match: who is here, how to invite more, and the host's choices.

import { h } from "../dom.js";
import { onDemand } from "../loading.js";
import { closeAllDialogs } from "../overlays.js";
import { connection } from "../session.js";
import { _ } from "../speech.js";
import { seatButtons, standing } from "../table/attendance.js";
import { chat } from "../table/chat.js";
import { offered } from "../table/offers.js";
import { askToLeave } from "../tables.js";
import { iconButton, panel } from "../widgets.js";
import { claims } from "./claims.js";
import { comingChanges } from "./coming-match.js";
import { guests } from "./guests.js";
import { invitation } from "./invitation.js";
import { showSettings } from "./settings.js";
import { podium, standings } from "./standings.js";
import { settingsSaved, tableSettings } from "./table-settings.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const primer = onDemand(() => import("../learning/primer.js"));

async function beforeStarting() {
  await settingsSaved();
  closeAllDialogs();
}

/** @param {TableMirror} table */
export function waitingForHost({ info, members }) {
  const name = members.find((it) => it.id === (info?.deputy || info?.host))?.name;
  return name ? _("Waiting for {name} to start", { name }) : _("Waiting for the host to start");
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
function starting(table, info) {
  const start = (/** @type {object} */ how, look = "plain") =>
    offered(table, { type: "Start", ...how }, look, beforeStarting);
  const buttons = [
    ...start({ fill: true }),
    ...start({ shuffle: true }),
    ...start({ afresh: true }),
    ...start({ fill: false, shuffle: false, afresh: false }, "gold"),
  ];
  const isUnderWay = info.stage === "playing" || info.rungs.some((it) => !it.over);
  return (
    !isUnderWay &&
    h(
      "footer.sticky",
      table.me?.place !== "seated" &&
        h("div.split", h("p.wait", standing(table)), seatButtons(table)),
      h("div.split.wraps", buttons.length ? buttons : h("p.wait", waitingForHost(table))),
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
      claims(table),
      invitation(info),
      guests(table, info),
      comingChanges(table),
      tableSettings(table, info),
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
    claims(table),
    info.night === "podium" && podium(table.standings),
    comingChanges(table),
    info.host !== table.memberId &&
      panel(_("How this table plays"), primer()?.primer(info.next_settings ?? info.settings)),
    invitation(info),
    h(
      "div.columns",
      panel(
        _("Guests · {seated} of {seats}", { seated: info.seats.length, seats: info.capacity }),
        guests(table, info),
        table.me?.place === "seated" && seatButtons(table),
      ),
      panel(_("The match"), tableSettings(table, info)),
      panel(_("Chat"), chat(table)),
      table.standings.length > 0 && panel(_("Tonight’s standings"), standings(table)),
    ),
    starting(table, info),
  );
