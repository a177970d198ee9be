// The daily deal: the way to its table, and how the day went.

import { h } from "../dom.js";
import { accuracyText, streakText } from "../labels.js";
import { useStyles } from "../loading.js";
import { ordinal } from "../names.js";
import { go, replace } from "../router.js";
import { session } from "../session.js";
import { _, day, N_, ngettext, say } from "../speech.js";
import { button, copyText, iconButton, levelTitle, panel, personLink } from "../widgets.js";
import { Lookup, page } from "./page.js";
import { practise } from "./practice.js";
import { lessonLine } from "./review.js";

useStyles("replay");

const DAY_MS = 24 * 3600 * 1000;
const PLAYING = {
  open: N_("Play today's deal"),
  playing: N_("Resume"),
  spent: N_("Play it again, for practice"),
  missed: N_("Play it, for practice"),
};

const daily = new Lookup("Daily");

/** @param {Wire.DailyInfo} info */
function playButton({ date, state }) {
  const look = state === "spent" ? "plain" : "gold";
  const when = state === "open" ? "" : date; // After midnight, this date would be only practice.
  return button(_(PLAYING[state]), () => practise({ type: "PlayDaily", date: when }), look);
}

/** @param {Wire.DailyInfo} info */
const terms = (info) =>
  panel(
    _("Daily deal"),
    h(
      "p",
      _(
        "Three rounds against three experts, with the same cards for everyone. Only your first try counts: it has no hints, and leaving spends it.",
      ),
    ),
    info.players > 0 &&
      h(
        "p",
        ngettext(
          "{count} person has played it here.",
          "{count} people have played it here.",
          info.players,
        ),
      ),
    h("p.accuracy", streakText(info.streak)),
    playButton(info),
  );

/** @param {Wire.DailyInfo} info @param {Wire.DailyTry} expert */
function result(info, expert) {
  const { own, lesson, match, state } = info;
  const row = (/** @type {string} */ name, /** @type {Wire.DailyTry} */ { places, points }) =>
    h(
      "tr",
      h("th", { scope: "row" }, name),
      expert.places.map((_place, at) =>
        h("td", { "data-place": places[at] }, at < places.length && say(ordinal(places[at]))),
      ),
      h("td", h("b", points)),
    );
  const heads = [_("Round"), ...expert.places.map((_place, at) => at + 1), _("Points")];
  return panel(
    _("Results"),
    h(
      "table.places",
      h(
        "tr",
        heads.map((it) => h("th", { scope: "col" }, it)),
      ),
      own && row(_("You"), own),
      row(levelTitle("expert"), expert),
    ),
    h(
      "p.accuracy",
      [accuracyText(info.accuracy), streakText(info.streak)].filter(Boolean).join(" · "),
    ),
    state === "spent" &&
      !own?.counts &&
      h("p", _("You left in the first round, so the day has no result for you.")),
    lesson &&
      h(
        "p.lesson",
        h("small", _("Your costliest move, in round {round}:", { round: lesson.round + 1 })),
        h("br"),
        lessonLine(lesson),
        h("br"),
        h("span.reason", say(lesson.reason)),
      ),
    match !== null && button(_("Review"), () => go(`replay/${match}-review`), "gold"),
    playButton(info),
  );
}

/** @param {Wire.Phrase[]} lines */
const sharing = (lines) =>
  panel(
    _("Lines to share"),
    h("p.share", lines.map((it) => say(it)).join("\n")),
    button(_("Copy"), () => copyText(document.querySelector(".share"))),
  );

/** @param {Wire.DailyLine} line */
const boardRow = (line) =>
  h(
    "li.row",
    { class: { mine: line.person === session.profile?.id } },
    h("b.position", line.rank),
    h(
      "span.about",
      personLink(line),
      h(
        "small",
        [...line.played.places.map((it) => say(ordinal(it))), accuracyText(line.accuracy)]
          .filter(Boolean)
          .join(" · "),
      ),
    ),
    h("b.total", line.played.points),
  );

/** @param {Wire.DailyInfo} info */
function days({ date, is_today }) {
  const turn = (/** @type {number} */ by) => () =>
    replace(`daily/${new Date(Date.parse(date) + by * DAY_MS).toISOString().slice(0, 10)}`);
  return h(
    "nav.days",
    iconButton("back", _("The day before"), turn(-1)),
    h("h2", day(date)),
    iconButton("next", _("The day after"), turn(1), { disabled: is_today }),
  );
}

/** `#daily` is today, and `#daily/2027-01-31` that day. */
export function dailyScreen(date = "") {
  const info = daily.answer?.info;
  return page(
    _("Daily deal"),
    () => daily.load({ type: "GetDaily", date }),
    info
      ? [
          days(info),
          info.expert
            ? h(
                "div.columns",
                result(info, info.expert),
                h(
                  "div.stack",
                  info.share.length > 0 && sharing(info.share),
                  info.board.length > 0 &&
                    panel(_("The board"), h("ol.rows", info.board.map(boardRow))),
                ),
              )
            : terms(info),
        ]
      : daily.placeholder(),
  );
}
