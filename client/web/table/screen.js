// The screen of a match in play.

import { h } from "../dom.js";
import { roundName } from "../labels.js";
import { onDemand } from "../loading.js";
import { isResting } from "../protocol/view.js";
import { claims } from "../screens/claims.js";
import { needsHost } from "../screens/guests.js";
import { rulesTitle } from "../screens/rulebook.js";
import { _, day, ngettext, say } from "../speech.js";
import { iconButton } from "../widgets.js";
import { hasUnread } from "./chat.js";
import { controls } from "./controls.js";
import { decreeLine, felt } from "./felt.js";
import { dragLooks, hand } from "./hand.js";
import { layout } from "./layout.js";
import { showMenu } from "./menu.js";
import { moments } from "./moments.js";
import { showPanel, sidebar } from "./panels.js";
import { results } from "./results.js";
import { currentTurn } from "./turn.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

const lessons = onDemand(() => import("../learning/lessons.js"));
const exercises = onDemand(() => import("./exercise.js"));
const primer = onDemand(() => import("../learning/primer.js"));

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.View} view */
function heading(table, info, view) {
  const about = [
    info.practice && _("noun|Practice"),
    info.daily && _("Daily deal, {date}", { date: day(info.daily) }),
    info.rungs.length > 1 && _("Table {number}", { number: info.rung + 1 }),
    !info.settings.solo && info.code,
    !info.daily && rulesTitle(info.rules_name),
    info.watching && ngettext("{count} onlooker", "{count} onlookers", info.watching),
  ];
  return [
    h("div.heading", h("h1", say(roundName(view))), h("p", about.filter(Boolean).join(" · "))),
    layout() !== "roomy" && [
      iconButton("log", _("Log"), () => showPanel("Log")),
      iconButton("scores", _("Scores"), () => showPanel("Scores")),
      iconButton("chat", _("Chat"), () => showPanel("Chat"), {
        class: { unread: hasUnread(table) },
      }),
    ],
  ];
}

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.View} view */
export function tableScreen(table, info, view) {
  const turn = currentTurn();
  const { exercise } = info;
  const isOver = exercise ? exercise.over : isResting(view) || info.stage === "over";
  const lesson = info.practice && !exercise ? lessons()?.guide(table, view) : null;
  const guide = exercise ? exercises()?.guide(exercise, view) : lesson;
  const isStopped = exercise?.over && exercise.kind !== "retry";
  const note = guide ? guide.note : primer()?.houseRule(table, info, view);
  const decree = info.decree?.round === view.round && !isOver && decreeLine(info.decree);
  const isLatecomer = ["seated", "queued"].includes(table.me?.place ?? "");
  return h(
    `main.game.${layout()}`,
    {
      class: {
        "my-turn": turn?.decision && !isOver,
        resting: isOver && !exercise,
        claiming: table.me?.claim || table.offer({ type: "HandSeat" }),
        exercise,
        guided: guide?.note,
        hinted: turn?.hint,
        ...dragLooks(),
      },
    },
    h(
      "header.bar",
      iconButton("menu", _("Menu"), showMenu, {
        "data-answer": "menu",
        class: { unread: needsHost(table) },
      }),
      guide?.heading ?? heading(table, info, view),
    ),
    note ? h("div.notices", decree, note) : decree,
    felt(isStopped ? { ...view, turn: null } : view, table),
    turn &&
      (isOver
        ? guide?.results || (!exercise && results(table, info, turn))
        : [
            controls(table, turn),
            table.isDealtIn
              ? hand(turn)
              : isLatecomer && primer()?.primerForLatecomer(info.settings),
          ]),
    claims(table),
    sidebar(table, view),
    moments(),
  );
}
