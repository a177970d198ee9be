// The leaderboard, and the matches that can be replayed.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { ratingText } from "../labels.js";
import { lastOf } from "../lists.js";
import { go } from "../router.js";
import { ask, session } from "../session.js";
import { _, ngettext, when } from "../speech.js";
import { counted } from "../table/scores.js";
import { button, chips, download, iconButton, personLink } from "../widgets.js";
import { Lookup, page, recordTabs } from "./page.js";
import { rulesTitle } from "./rulebook.js";

const leaderboard = new Lookup("Leaderboard");
const matches = new Lookup("History");
let whose = "mine";
let kind = "people";

/** @param {import("../dom.js").Child[] | undefined} rows @param {string} otherwise */
const list = (rows, otherwise) =>
  h(
    "section.panel",
    rows?.length ? h("ol.rows", rows) : h("p.empty", rows ? otherwise : _("Fetching…")),
  );

export function leaderboardScreen() {
  const row = (/** @type {Wire.Ranking} */ it, /** @type {number} */ place) =>
    h(
      "li.row",
      { class: { mine: it.profile === session.profile?.id } },
      h("b.position", place + 1),
      h(
        "span.portrait",
        avatar(it.name, { isBot: kind === "bots", mood: place ? "calm" : "smug" }),
        !place && crown,
      ),
      h(
        "span.about",
        personLink({ name: it.name, person: it.profile }),
        h("small", _("Won {won} · lost {lost}", { won: it.won, lost: it.lost })),
      ),
      h("b.total", ratingText(it)),
    );
  const load = () => leaderboard.load({ type: "GetLeaderboard", bots: kind === "bots" });
  const show = (/** @type {string} */ chosen) => {
    kind = chosen;
    load();
  };
  const rows = leaderboard.answer?.rankings.map(row);
  return page(
    _("Leaderboard"),
    load,
    recordTabs("leaderboard"),
    chips(_("Leaderboard"), kind, ["people", "bots"], show, (it) =>
      it === "bots" ? _("Bots") : _("People"),
    ),
    list(
      rows,
      kind === "bots"
        ? _("No named bot has finished a match here yet.")
        : _("Finish a match to be the first here."),
    ),
    leaderboard.answer?.rankings.some((it) => it.provisional) &&
      h("p.empty", _("A rating with a ? rests on too few matches, and ranks last.")),
  );
}

/** @param {number} match */
async function saveRecord(match) {
  const record = await ask({ type: "GetRecord", match }, "RecordFile");
  if (record) download(`president-${match}.json`, record.text);
}

/** @param {Wire.MatchSummary} match */
export function matchRow({
  id,
  ended,
  rules_name,
  players,
  winners,
  rounds,
  you,
  verdict,
  merged,
  daily,
}) {
  const names = winners.map((it) => players[it]);
  const hasWon = verdict ? verdict.outcome === "win" : you !== null && winners.includes(you);
  const others = names.length
    ? ngettext("one winner|{names} won", "{names} won", names.length, { names })
    : _("Nobody won");
  const own = verdict?.own_rounds.map((it) => it + 1) ?? [];
  return h(
    "li.row",
    { key: id },
    h(
      "span.about",
      h("bdi", hasWon ? _("You won") : others, hasWon && crown),
      h(
        "small",
        [
          daily ? _("Daily deal") : rulesTitle(rules_name),
          ngettext("{count} player", "{count} players", players.length - merged.length),
          ngettext("{count} round", "{count} rounds", rounds),
        ].join(" · "),
      ),
      own.length > 0 &&
        own.length < rounds &&
        h(
          "small",
          ngettext("You played round {rounds}.", "You played rounds {rounds}.", own.length, {
            rounds: own,
          }),
        ),
      verdict && !hasWon && h("small", counted(verdict)),
      h("small", when(ended)),
    ),
    iconButton("download", _("Download match {number}", { number: id }), () => saveRecord(id)),
    button(_("Replay"), () => go(`replay/${id}`)),
  );
}

export function historyScreen() {
  const load = (/** @type {number | undefined} */ before = undefined) =>
    matches.load({ type: "GetHistory", before, everyone: whose !== "mine" });
  const show = (/** @type {string} */ chosen) => {
    whose = chosen;
    load();
  };
  const found = matches.answer;
  return page(
    _("Replays"),
    () => load(),
    chips(_("Whose matches"), whose, ["mine", "all"], show, (it) =>
      it === "mine" ? _("My matches") : _("Everyone’s matches"),
    ),
    list(found?.matches.map(matchRow), _("No match has finished yet.")),
    found?.more && button(_("Older matches"), () => load(lastOf(found.matches)?.id)),
  );
}
