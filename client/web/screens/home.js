// The lobby: a solo game, the tables on this server, and the way to everything else.

import { avatar } from "../art/avatars.js";
import { icon } from "../art/icons.js";
import { h } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { go } from "../router.js";
import { connection, send, session } from "../session.js";
import { join, openTable, playSolo } from "../tables.js";
import { button, CODE_INPUT, iconButton, lineForm, panel, select } from "../widgets.js";
import { capitalised } from "../words.js";
import { hero } from "./page.js";
import { editRules, rulesField } from "./rule-editor.js";
import { explanation, playerCounts, playersFor } from "./rulebook.js";
import { showSettings } from "./settings.js";

const LOBBY_REFRESH_MS = 2000;

function refreshLobby() {
  const isInSight = !document.hidden && document.querySelector(".home");
  if (isInSight && connection.status === "online") send({ type: "ListTables" });
}

setInterval(refreshLobby, LOBBY_REFRESH_MS);

function solo() {
  const { rules, soloSeats, soloLevel } = preferences;
  const counts = playerCounts(rules);
  const { book } = explanation(rules);
  const seats = book ? playersFor(book, soloSeats) : soloSeats;
  const play = (/** @type {number} */ rounds) => () => playSolo({ rules: { ...rules, rounds } });
  return panel(
    "Play the house",
    h("div.split", button("Play 5 rounds", play(5), "gold"), button("10 rounds", play(10), "gold")),
    h(
      "div.trio",
      rulesField(rules, (chosen) => prefer({ rules: chosen })),
      select("Players", seats, counts, (it) => prefer({ soloSeats: it })),
      select(
        "Bots",
        soloLevel,
        session.catalogue.levels,
        (it) => prefer({ soloLevel: it }),
        capitalised,
      ),
    ),
  );
}

/** @param {Wire.TableSummary} table @param {import("../dom.js").Child[]} buttons */
function tableRow(table, ...buttons) {
  const stage = { waiting: "waiting", playing: `round ${table.round}`, over: "finished" }[
    table.stage
  ];
  return h(
    "li.row",
    { key: table.code },
    h("b.code", table.solo ? "Solo" : table.code),
    h(
      "span.about",
      h(
        "span",
        h("bdi", table.solo ? "Against the house" : table.host || "Bots"),
        (table.has_password || table.locked) && icon("lock"),
      ),
      h("small", `${capitalised(table.rules_name)} · ${table.seated}/${table.capacity} · ${stage}`),
    ),
    buttons,
  );
}

function tables() {
  const { tables, seats } = session.lobby;
  const others = tables.filter((table) => !seats.some((it) => it.code === table.code));
  const row = (/** @type {Wire.TableSummary} */ it) =>
    tableRow(
      it,
      !it.locked && iconButton("eye", `Watch ${it.code}`, () => join(it.code, true)),
      !it.locked &&
        it.free > 0 &&
        button("Join", () => join(it.code), "plain", { "aria-label": `Join ${it.code}` }),
    );
  return panel(
    "Play with friends",
    h(
      "div.split",
      button("Open a table", openTable),
      button("Quick join", () => join("")),
    ),
    lineForm("Table code", "Join", (code) => join(code), CODE_INPUT),
    others.length > 0 && h("ul.rows", others.map(row)),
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
      button("Resume", () => join(it.code), "gold"),
    );
  return h(
    "main.page.home",
    { mounted: refreshLobby },
    h(
      "header.bar",
      h(
        "button.whoami",
        { title: "Your profile", onclick: () => go("profile") },
        h("span.portrait", avatar(preferences.name)),
        h("bdi.name", preferences.name),
      ),
      iconButton("settings", "Settings", showSettings),
    ),
    hero(),
    seats.length > 0 && panel("Your seat is waiting", h("ul.rows", seats.map(resume))),
    h("div.columns", solo(), tables()),
    h(
      "nav.links",
      link("person", "Profile", () => go("profile")),
      link("crown", "Leaderboard", () => go("leaderboard")),
      link("clock", "Replays", () => go("history")),
      link("rules", "Rules", () => editRules(preferences.rules, (rules) => prefer({ rules }))),
    ),
  );
}
