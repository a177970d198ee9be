// The lobby: a solo game, the tables on this server, and the way to everything else.

import { avatar } from "../art/avatars.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { ratingText, streakText } from "../labels.js";
import { toast } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { decoded, go, isTableCode } from "../router.js";
import { connection, send, session } from "../session.js";
import { _, ngettext } from "../speech.js";
import { join, openTable, playSolo } from "../tables.js";
import { button, CODE_INPUT, iconButton, levelTitle, lineForm, panel, select } from "../widgets.js";
import { hero } from "./entrance.js";
import { editRules, rulesField } from "./rule-editor.js";
import { explanation, playerCounts, playersFor, rulesTitle } from "./rulebook.js";
import { showSettings } from "./settings.js";
import { roundsField, roundsOf } from "./table-settings.js";

const LOBBY_REFRESH_MS = 2000;

function refreshLobby() {
  const isInSight = !document.hidden && document.querySelector(".home");
  if (isInSight && connection.status === "online") send({ type: "ListTables" });
}

function arrive() {
  refreshLobby();
  if (connection.status === "online") send({ type: "GetProfile" });
}

setInterval(refreshLobby, LOBBY_REFRESH_MS);

/** For solo play, in place of the rules' own length. @type {number | null} */
let chosenRounds = null;

/** @param {Wire.Settings["rules"]} rules */
function useRules(rules) {
  chosenRounds = null;
  prefer({ rules });
}

function everyDay() {
  const { played_today = false, daily_streak = 0, puzzles } = session.profile ?? {};
  const way = (/** @type {string} */ label, /** @type {string} */ about) => [
    label,
    about && h("small", about),
  ];
  const today = [played_today && "✓", streakText(daily_streak)].filter(Boolean).join(" ");
  return h(
    "div.split.every-day",
    button(way(_("Daily deal"), today), () => go("daily"), played_today ? "plain" : "gold"),
    button(way(_("Puzzles"), puzzles?.tried ? ratingText(puzzles) : ""), () => go("puzzles")),
  );
}

function solo() {
  const { rules, soloSeats, soloLevel } = preferences;
  const { book } = explanation(rules);
  const seats = book ? playersFor(book, soloSeats) : soloSeats;
  const rounds = chosenRounds ?? roundsOf(rules);
  const play = () => playSolo({ rules: chosenRounds ? { ...rules, rounds } : rules });
  const label = rounds
    ? ngettext("Play {count} round", "Play {count} rounds", rounds)
    : _("verb|Play");
  return panel(
    _("Play against bots"),
    button(label, play, "gold"),
    h(
      "div.quartet",
      rulesField(rules, useRules),
      roundsField(rounds, (it) => {
        chosenRounds = it;
      }),
      select(_("Players"), seats, playerCounts(rules), (it) => prefer({ soloSeats: it })),
      select(
        _("Bots"),
        soloLevel,
        session.catalogue.levels,
        (it) => prefer({ soloLevel: it }),
        levelTitle,
      ),
    ),
  );
}

/** @param {Wire.TableSummary} table */
function progress({ stage, round, paused }) {
  if (paused === "fault") return _("This version cannot open it");
  if (paused) return _("Paused in round {round}", { round });
  if (stage === "playing") return _("Round {round}", { round });
  return stage === "waiting" ? _("table|Waiting") : _("table|Finished");
}

/** @param {Wire.TableSummary} table @param {import("../dom.js").Child[]} buttons */
function tableRow(table, ...buttons) {
  const about = [
    table.standing && table.host && _("Standing table"),
    rulesTitle(table.rules_name),
    `${table.seated}/${table.capacity}`,
    progress(table),
  ];
  return h(
    "li.row.wraps",
    { key: table.code },
    !table.solo && h("b.code", table.code),
    h(
      "span.about",
      h(
        "span",
        h(
          "bdi",
          table.solo
            ? (table.daily && _("Daily deal")) || _("Against bots")
            : table.host || (table.standing ? _("Standing table") : _("Bots")),
        ),
        (table.has_password || table.locked) && icon("lock"),
      ),
      h("small", about.filter(Boolean).join(" · ")),
    ),
    buttons,
  );
}

/** Takes a whole invitation link too. @param {string} typed */
function joinTyped(typed) {
  const code = decoded(typed)
    .normalize("NFKC")
    .replace(/.*[#=]|\s/g, "");
  if (isTableCode(code)) join(code.toUpperCase());
  else toast(_("Type the table’s code, or paste its link."));
}

function tables() {
  const { tables, seats } = session.lobby;
  const others = tables.filter((table) => !seats.some((it) => it.code === table.code));
  const row = (/** @type {Wire.TableSummary} */ it) =>
    tableRow(
      it,
      !it.locked &&
        iconButton("eye", _("Watch {code}", { code: it.code }), () => join(it.code, true)),
      !it.locked &&
        button(_("Join"), () => join(it.code), "plain", {
          "aria-label": _("Join {code}", { code: it.code }),
        }),
    );
  return panel(
    _("Play with friends"),
    h(
      "div.split",
      button(_("Open a table"), openTable),
      button(_("Quick join"), () => join("")),
    ),
    lineForm(_("Table code"), _("Join"), joinTyped, CODE_INPUT),
    others.length > 0 && h("ul.rows", others.map(row)),
  );
}

/** For someone who has neither played here, nor tried a lesson, nor said no. */
function offerOfLessons() {
  const hasPlayed = session.profile?.stats.titles.some(Boolean) || session.lobby.seats.length;
  return (
    !(hasPlayed || preferences.lessonsDone || preferences.lessonsDeclined) &&
    panel(
      _("New to President?"),
      h(
        "div.split",
        button(_("No, thanks"), () => prefer({ lessonsDeclined: true })),
        button(_("Teach me"), () => go("learn/1"), "gold"),
      ),
    )
  );
}

export function homeScreen() {
  const { seats } = session.lobby;
  const link = (
    /** @type {Parameters<typeof icon>[0]} */ name,
    /** @type {string} */ label,
    /** @type {() => void} */ open,
  ) => h("button.link", { onclick: open }, icon(name), label);
  const resume = (/** @type {Wire.TableSummary} */ it) =>
    tableRow(
      it,
      button(_("Resume"), () => join(it.code), "gold"),
    );
  return h(
    "main.page.home",
    { mounted: arrive },
    h(
      "header.bar",
      h(
        "button.whoami",
        { title: _("Your profile"), onclick: () => go("profile") },
        h("span.portrait", avatar(preferences.name)),
        h("bdi.name", preferences.name),
      ),
      iconButton("settings", _("Settings"), showSettings),
    ),
    hero(),
    everyDay(),
    offerOfLessons(),
    seats.length > 0 && panel(_("Your seat is waiting"), h("ul.rows", seats.map(resume))),
    h("div.columns", solo(), tables()),
    h(
      "nav.links",
      link("hint", _("verb|Learn"), () => go("learn")),
      link("person", _("Profile"), () => go("profile")),
      link("scores", _("Season"), () => go("season")),
      link("crown", _("Leaderboard"), () => go("leaderboard")),
      link("clock", _("Replays"), () => go("history")),
      link("rules", _("Rules"), () => editRules(preferences.rules, useRules)),
      session.profile?.owner && link("lock", _("Admin"), () => go("admin")),
    ),
  );
}
