// What can be done at a table besides playing cards.

import { h } from "../dom.js";
import { closeAllDialogs, confirmThat, openDialog } from "../overlays.js";
import { mayCallLastRound } from "../protocol/view.js";
import { needsHost } from "../screens/guests.js";
import { showSettings } from "../screens/settings.js";
import { setUpDialog } from "../screens/waiting-room.js";
import { connection, send } from "../session.js";
import { _ } from "../speech.js";
import { leave } from "../tables.js";
import { button } from "../widgets.js";
import { seatButton } from "./attendance.js";
import { showKeys } from "./keys.js";
import { layout } from "./layout.js";
import { showPanel } from "./panels.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @param {Wire.Request} request */
const sending = (request) => () => {
  closeAllDialogs();
  send(request);
};

/** A button for what cannot be taken back.
 * @param {string} label @param {string} consequence @param {Wire.Request} request */
const weighty = (label, consequence, request) =>
  button(label, () => confirmThat(label, consequence, { [_("Go ahead")]: sending(request) }));

/** @param {Wire.View} view */
export const lastRoundButton = (view) =>
  mayCallLastRound(view) &&
  weighty(_("Call last round"), _("Round {round} will end the match.", { round: view.round + 1 }), {
    type: "Choose",
    seq: 0,
    choice: { type: "LastRound" },
  });

export const endNightButton = () =>
  weighty(
    _("End the night"),
    _("Any match stops after this round, and everyone sees tonight’s podium."),
    {
      type: "EndNight",
    },
  );

/** @param {TableMirror} table @param {Wire.TableInfo} info */
function hosting({ isHost, maySetUp }, { stage, paused, settings, night, practice, rungs }) {
  const isPlaying = stage === "playing" || rungs.some((it) => !it.over);
  const isShared = isHost && !settings.solo;
  return [
    isPlaying &&
      maySetUp &&
      button(
        paused ? _("Resume the match") : _("Pause the match"),
        sending({ type: "SetPause", paused: !paused }),
      ),
    isPlaying &&
      isShared &&
      weighty(
        _("End the match after this round"),
        _("It will be decided by the scores as they then stand."),
        { type: "EndAfterRound" },
      ),
    isPlaying &&
      isHost &&
      (practice
        ? button(_("Start again"), sending({ type: "Restart" }))
        : weighty(
            _("Restart the match"),
            settings.solo
              ? _("This match is given up, which counts as a loss once you have played a round.")
              : _("This match is given up. If it is half over, it counts as it stands."),
            { type: "Restart" },
          )),
    isShared && night === "on" && endNightButton(),
  ];
}

export const showSetUp = () => openDialog(_("The table"), setUpDialog);

function menu() {
  const table = connection.table;
  if (!table?.info || !table.view) return null;
  const { info, view, me } = table;
  return h(
    "div.menu",
    layout() !== "roomy" && button(_("Rules"), () => showPanel("Rules")),
    button(_("Language, sound and looks"), showSettings),
    button(
      info.settings.solo ? _("Table and bot speed") : _("Table, guests and invitation"),
      showSetUp,
      needsHost(table) ? "gold" : "plain",
    ),
    lastRoundButton(view),
    info.stage === "playing" &&
      table.isDealtIn &&
      button(
        me?.away ? _("Take my seat back") : _("Let a bot play for me"),
        sending({ type: "SetAway", away: !me?.away }),
      ),
    me?.place === "seated" && !info.settings.solo
      ? button(_("Sit out from the next round"), sending({ type: "WantSeat", wanted: false }))
      : seatButton(table),
    hosting(table, info),
    button(_("Keys"), showKeys),
    button(_("Leave the table"), leave, "danger"),
  );
}

export const showMenu = () => openDialog(_("Menu"), menu);
