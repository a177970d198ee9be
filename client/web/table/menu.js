// What can be done at a table besides playing cards.

import { h } from "../dom.js";
import { closeAllDialogs, openDialog } from "../overlays.js";
import { needsHost } from "../screens/guests.js";
import { showSettings } from "../screens/settings.js";
import { setUpDialog } from "../screens/waiting-room.js";
import { connection } from "../session.js";
import { _ } from "../speech.js";
import { leave } from "../tables.js";
import { button } from "../widgets.js";
import { showKeys } from "./keys.js";
import { layout } from "./layout.js";
import { offered } from "./offers.js";
import { showPanel } from "./panels.js";

/** @type {Array<Wire.Request["type"]>} */
const LISTED = [
  "Choose",
  "SetAway",
  "WantSeat",
  "UndoMakeHost",
  "TakeHost",
  "SetPause",
  "EndAfterRound",
  "Restart",
  "EndNight",
];

export const showSetUp = () => openDialog(_("The table"), setUpDialog);

function menu() {
  const table = connection.table;
  if (!table?.info) return null;
  return h(
    "div.menu",
    layout() !== "roomy" && button(_("Rules"), () => showPanel("Rules")),
    button(_("Language, sound and looks"), showSettings),
    button(
      table.info.settings.solo ? _("Table and bot speed") : _("Table, guests and invitation"),
      showSetUp,
      needsHost(table) ? "gold" : "plain",
    ),
    LISTED.map((type) => offered(table, { type }, "plain", closeAllDialogs)),
    button(_("Keys"), showKeys),
    button(_("Leave the table"), leave, "danger"),
  );
}

export const showMenu = () => openDialog(() => _("Menu"), menu);
