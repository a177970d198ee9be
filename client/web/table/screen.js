// The screen of a match in play.

import { h } from "../dom.js";
import { closeAllDialogs, openDialog } from "../overlays.js";
import { isResting } from "../protocol/view.js";
import { showSettings } from "../screens/settings.js";
import { setUpDialog } from "../screens/waiting-room.js";
import { connection, send } from "../session.js";
import { leave } from "../tables.js";
import { button, iconButton } from "../widgets.js";
import { capitalised, roundName } from "../words.js";
import { hasUnread } from "./chat.js";
import { controls } from "./controls.js";
import { felt } from "./felt.js";
import { hand } from "./hand.js";
import { showKeys } from "./keys.js";
import { layout } from "./layout.js";
import { moments } from "./moments.js";
import { showPanel, sidebar } from "./panels.js";
import { lastRoundButton, results } from "./results.js";
import { currentTurn } from "./turn.js";

function menu() {
  const table = connection.table;
  if (!table?.info || !table.view) return null;
  const { info, view, me, isHost } = table;
  const isPlaying = info.stage === "playing";
  const item = (/** @type {string} */ label, /** @type {Wire.Request} */ request) =>
    button(label, () => {
      closeAllDialogs();
      send(request);
    });
  return h(
    "div.menu",
    button("Sound, felt and automatic play", showSettings),
    button(info.settings.solo ? "Table and bot speed" : "Table, guests and invitation", () =>
      openDialog("The table", setUpDialog),
    ),
    lastRoundButton(view),
    isPlaying &&
      isHost &&
      item(info.paused ? "Resume the match" : "Pause the match", {
        type: "SetPause",
        paused: !info.paused,
      }),
    isPlaying &&
      view.me !== null &&
      item(me?.away ? "Take my seat back" : "Let a bot play for me", {
        type: "SetAway",
        away: !me?.away,
      }),
    button("Keys", showKeys),
    button("Leave the table", leave, "danger"),
  );
}

/** @param {import("../protocol/mirror.js").TableMirror} table @param {Wire.TableInfo} info
 * @param {Wire.View} view */
export function tableScreen(table, info, view) {
  const turn = currentTurn();
  const about = [
    capitalised(info.rules_name),
    !info.settings.solo && info.code,
    info.watching && `${info.watching} watching`,
  ];
  const isNextLast = view.last_round === view.round + 1 && view.round !== view.rules.rounds;
  return h(
    `main.game.${layout()}`,
    h(
      "header.bar",
      iconButton("menu", "Menu", () => openDialog("Menu", menu)),
      h(
        "div.heading",
        h("h1", roundName(view), isNextLast && ", then the last"),
        h("p", about.filter(Boolean).join(" · ")),
      ),
      layout() !== "roomy" && [
        iconButton("rules", "Rules", () => showPanel("Rules")),
        iconButton("scores", "Scores", () => showPanel("Scores")),
        iconButton("chat", "Chat", () => showPanel("Chat"), {
          class: { unread: hasUnread(table) },
        }),
      ],
    ),
    felt(view, table),
    turn &&
      (isResting(view)
        ? results(table, turn)
        : [controls(table, turn), view.me !== null && hand(turn)]),
    sidebar(table, view),
    moments(),
  );
}
