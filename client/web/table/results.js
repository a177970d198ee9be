// Between rounds, the new order of society; after the last, the crowning; and then the podium.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h, refresh } from "../dom.js";
import { accuracyText, PRESIDENT, roundName, titleOf } from "../labels.js";
import { ordinal } from "../names.js";
import { causesOfEnd, story } from "../narration.js";
import { toast } from "../overlays.js";
import { question } from "../prompting.js";
import { now } from "../protocol/mirror.js";
import { LONGEST_CHAT } from "../protocol/shapes.js";
import { awaited as choosers } from "../protocol/view.js";
import { go } from "../router.js";
import { comingChanges } from "../screens/coming-match.js";
import { podium, standings } from "../screens/standings.js";
import { waitingForHost } from "../screens/waiting-room.js";
import { ask } from "../session.js";
import { _, listed, phrase, say } from "../speech.js";
import { leave, leaveFor } from "../tables.js";
import { button, lineForm } from "../widgets.js";
import { awaited, homewardButton, ladderTables, resumeButton, standing } from "./attendance.js";
import { decreeLine } from "./felt.js";
import { showSetUp } from "./menu.js";
import { answerButton, offered } from "./offers.js";
import { counted, ladder, scoreSheet } from "./scores.js";
import { act } from "./turn.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */
/** @typedef {import("./turn.js").Turn} Turn */

/** Whoever has no place in the next deal is offered one instead.
 * @param {TableMirror} table @param {string} label */
function readyButton(table, label) {
  const props = { "data-answer": "commit" };
  const explain = () => toast(awaited(table) || _("You are ready"));
  const seat = offered(table, { type: "WantSeat", wanted: true }, "gold");
  if (seat.length) return seat;
  return table.me?.ready
    ? button(_("You are ready"), explain, "gold", { ...props, "aria-disabled": true })
    : answerButton(table, { type: "Ready" }, label, "gold", props);
}

/** @param {TableMirror} table */
const pauseNotice = (table) =>
  h("div.buttons", h("p.wait", _("The match is paused.")), resumeButton(table));

/** Said when the next deal holds a change for this player. @param {TableMirror} table */
const prospect = (table) =>
  !(table.isDealtIn && table.me?.place === "seated") && h("p.wait", standing(table));

/** @param {Turn} turn @param {Wire.Decision} decision */
function seatChoice(turn, decision) {
  const sit = (/** @type {number} */ before) =>
    h(
      "button.chip",
      { onclick: () => act(turn, { type: "Sit", before }) },
      h("bdi", turn.view.players[before]),
    );
  return [
    h("p", say(question(turn.view, decision).phrase)),
    h("div.chips", decision.options.map(sit)),
  ];
}

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.View} view */
function whatNext(table, info, view) {
  const names = choosers(view).map((it) => view.players[it]);
  if (names.length) return h("p.wait", _("Waiting for {names}", { names }));
  if (info.paused) return pauseNotice(table);
  const seconds = table.nextDealAt && Math.max(0, Math.ceil(table.nextDealAt - now()));
  const waits = [awaited(table), seconds !== null && _("Next deal in {seconds} s", { seconds })];
  return [
    prospect(table),
    h("p.wait", waits.filter(Boolean).join(" · ")),
    h(
      "div.buttons",
      offered(table, { type: "Choose" }),
      homewardButton(table) || readyButton(table, _("Next round")),
    ),
  ];
}

/** Why anyone came where their cards alone would not have put them. @param {Wire.View} view */
function causes(view) {
  const falls = story(view)
    .map((it) => it.phrase)
    .filter((it) => /^(fouled|fell|set-bonus)\b/.test(it.key));
  const endings = view.ending ? causesOfEnd(view, view.ending) : [];
  return [...falls, ...endings].map((it) => h("p.cause", say(it)));
}

/** @param {Wire.View} view @param {Wire.RoundEnded} result */
function ownPlace(view, { finish, titles }) {
  const place = finish.indexOf(view.me ?? -1);
  if (place < 1) return null;
  const title = titleOf(view, titles[finish[place]]);
  return h(
    "p",
    _("You finished {place}, which makes you {title}.", { place: ordinal(place), title }),
  );
}

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.View} view */
function decreeForm(table, { decree }, view) {
  const proclaim = async (/** @type {string} */ text) =>
    Boolean(await ask({ type: "Proclaim", text }, "Table"));
  return [
    decree?.round === view.round + 1 && decreeLine(decree),
    table.offer({ type: "Proclaim" }) &&
      lineForm(_("Your rule for the next round"), _("Proclaim"), proclaim, {
        maxlength: LONGEST_CHAT,
      }),
  ];
}

/** @param {import("../dom.js").Children} children */
const outcome = (...children) =>
  h("div.outcome.scrolls", { tabindex: 0, role: "group", "aria-label": _("Scores") }, children);

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Turn} turn */
function roundResults(table, info, turn) {
  const { view, decision } = turn;
  const result = view.results[view.results.length - 1];
  const [president] = result.finish;
  return [
    h(
      "header",
      h("p.eyebrow", say(roundName(view))),
      h(
        "h2",
        say(
          phrase(president === view.me ? "banner.title.you" : "banner.title", {
            name: view.players[president],
            title: titleOf(view, PRESIDENT),
          }),
        ),
      ),
      ownPlace(view, result),
    ),
    outcome(causes(view), ladder(table.scored(view), table, true)),
    h(
      "footer",
      decreeForm(table, info, view),
      decision?.kind === "sit" ? seatChoice(turn, decision) : whatNext(table, info, view),
    ),
  ];
}

/** @param {Wire.TableInfo} info @param {Wire.View} view */
function ownVerdict({ verdicts, match_id, settings }, { me }) {
  const verdict = verdicts.find((it) => it.player === me);
  const accuracy = settings.solo && match_id !== null ? accuracyOf(match_id, me ?? 0) : null;
  return verdict && h("p.cause", counted(verdict), " ", h("b", accuracyText(accuracy)));
}

/** By match. @type {Map<number, number | null>} */
const accuracies = new Map();

/** Null until the coach has been through the match. @param {number} match @param {number} player */
function accuracyOf(match, player) {
  if (!accuracies.has(match)) {
    accuracies.set(match, null);
    ask({ type: "GetReview", match, player }, "Review").then((review) => {
      accuracies.set(match, review?.accuracy ?? null);
      refresh();
    });
  }
  return accuracies.get(match) ?? null;
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
function afterMatch(table, info) {
  const isPodium = info.night === "podium";
  const again = info.practice ? _("Start again") : _("Rematch");
  const starts = [
    offered(table, { type: "Start", afresh: false, fill: false, shuffle: false }, "gold"),
    offered(table, { type: "Start", afresh: true }),
  ];
  const waits = isPodium
    ? !table.offer({ type: "Start" }) && waitingForHost(table)
    : awaited(table);
  return h(
    "footer",
    !isPodium && [prospect(table), offered(table, { type: "AddDeck" }, "gold")],
    info.paused ? pauseNotice(table) : h("p.wait", waits),
    h(
      "div.buttons",
      isPodium ? starts : readyButton(table, again),
      info.daily &&
        button(_("The day’s results"), () => leaveFor(`daily/${info.daily}`), "gold", {
          "data-answer": "commit",
        }),
      homewardButton(table),
      table.offer({ type: "Configure" }) &&
        !info.practice &&
        !info.daily &&
        button(_("Change table"), showSetUp),
      offered(table, { type: "EndNight" }),
      info.match_id !== null && button(_("Replay"), () => go(`replay/${info.match_id}`)),
      button(_("Leave"), leave),
    ),
  );
}

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Wire.View} view */
function crowning(table, info, view) {
  const { winners = [], perpetual_scum = null } = view.ending ?? {};
  const names = winners.map((it) => view.players[it]);
  const honoured = (/** @type {string} */ name) =>
    h("span.portrait", avatar(name, { company: view.players, mood: "joyful" }), crown);
  return [
    h(
      "header",
      names.length > 0
        ? [
            h("div.throne", names.map(honoured)),
            h("p.eyebrow", names.length > 1 ? _("Joint champions") : _("Grand President")),
            h("h2", h("bdi", listed(names))),
          ]
        : h("h2", _("The match is over")),
      perpetual_scum !== null &&
        h(
          "p",
          h("span.title.scum", _("Perpetual Scum")),
          " ",
          h("bdi", view.players[perpetual_scum]),
        ),
    ),
    outcome(
      causes(view),
      ownVerdict(info, view),
      comingChanges(table),
      ladderTables(table, info),
      scoreSheet(view),
    ),
    afterMatch(table, info),
  ];
}

/** @param {TableMirror} table @param {Wire.TableInfo} info */
const endOfNight = (table, info) => [
  h("header", h("h2", _("Tonight’s podium")), podium(table.standings)),
  outcome(comingChanges(table), standings(table)),
  afterMatch(table, info),
];

/** @param {TableMirror} table @param {Wire.TableInfo} info @param {Turn} turn */
export function results(table, info, turn) {
  const isFinal = info.stage === "over" || Boolean(turn.view.ending);
  const parts = () => {
    if (info.night === "podium") return endOfNight(table, info);
    return isFinal
      ? crowning(table, info, table.scored(turn.view))
      : roundResults(table, info, turn);
  };
  return h(
    "div.curtain",
    h("section.results", { "aria-label": _("Results"), class: { final: isFinal } }, parts()),
  );
}
