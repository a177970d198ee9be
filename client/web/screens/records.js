// The leaderboard, and the matches that can be replayed.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { go } from "../router.js";
import { ask, session } from "../session.js";
import { button, chips, download, iconButton } from "../widgets.js";
import { capitalised, counted, day, listed } from "../words.js";
import { Lookup, page } from "./page.js";

const leaderboard = new Lookup("Leaderboard");
const matches = new Lookup("History");
let whose = "Mine";

/** @param {import("../dom.js").Child[] | undefined} rows @param {string} otherwise */
const list = (rows, otherwise) =>
  rows && h("section.panel", rows.length ? h("ol.rows", rows) : h("p.empty", otherwise));

export function leaderboardScreen() {
  const row = (/** @type {Wire.Ranking} */ it, /** @type {number} */ place) =>
    h(
      "li.row",
      { class: { mine: it.profile === session.profile?.id } },
      h("b.position", place + 1),
      h("span.portrait", avatar(it.name, { mood: place ? "calm" : "smug" }), !place && crown),
      h("span.about", h("bdi.name", it.name), h("small", `Won ${it.won} · lost ${it.lost}`)),
      h("b.total", it.rating),
    );
  const rows = leaderboard.answer?.rankings.map(row);
  return page(
    "Leaderboard",
    () => leaderboard.load({ type: "GetLeaderboard" }),
    list(rows, "Finish a match to be the first here."),
  );
}

/** @param {number} match */
async function saveRecord(match) {
  const record = await ask({ type: "GetRecord", match }, "RecordFile");
  if (record) download(`president-${match}.json`, record.text);
}

/** @param {Wire.MatchSummary} match */
function matchRow({ id, ended, rules_name, players, winners, rounds, you }) {
  const hasWon = you !== null && winners.includes(you);
  return h(
    "li.row",
    { key: id },
    h(
      "span.about",
      h("bdi", `${hasWon ? "You" : listed(winners.map((it) => players[it]))} won`, hasWon && crown),
      h(
        "small",
        `${capitalised(rules_name)} · ${counted(players.length, "player")} · ${counted(rounds, "round")}`,
      ),
      h("small", day(ended)),
    ),
    iconButton("download", `Download match ${id}`, () => saveRecord(id)),
    button("Replay", () => go(`replay/${id}`)),
  );
}

export function historyScreen() {
  const load = (/** @type {number | undefined} */ before = undefined) =>
    matches.load({ type: "GetHistory", before, everyone: whose !== "Mine" });
  const show = (/** @type {string} */ chosen) => {
    whose = chosen;
    load();
  };
  const found = matches.answer;
  return page(
    "Replays",
    () => load(),
    chips("Whose matches", whose, ["Mine", "Everyone’s"], show),
    list(found?.matches.map(matchRow), "No match has finished yet."),
    found?.more && button("Older matches", () => load(found.matches.at(-1)?.id)),
  );
}
