// A finished match, stepped through from any seat, with the coach's review.

import { h, refresh } from "../dom.js";
import { closeAllDialogs, openDialog, topDialog } from "../overlays.js";
import { preferences } from "../preferences.js";
import { Timeline } from "../protocol/timeline.js";
import { seenBy } from "../protocol/view.js";
import { ask, connection } from "../session.js";
import { felt } from "../table/felt.js";
import { shownHand } from "../table/hand.js";
import { layout } from "../table/layout.js";
import { log } from "../table/log.js";
import { ladder, scoreSheet } from "../table/scores.js";
import { chipRow } from "../table/taxes.js";
import { button, iconButton, select, toggle } from "../widgets.js";
import { narrate, roundName } from "../words.js";
import { goBack, Lookup } from "./page.js";

const STEP_MS = 900;

/** @type {Timeline | null} */
let timeline = null;
const state = { match: 0, step: 0, seat: 0, isOpen: false, timer: 0, remark: "" };
const review = new Lookup("Review");

const isShowing = () => Boolean(document.querySelector(".replay"));

/** @param {number} match */
async function load(match) {
  stop();
  const replay = await ask({ type: "GetReplay", match }, "Replay");
  if (!replay) return goBack();
  timeline = new Timeline(replay);
  const seat = connection.table?.view?.me ?? timeline.players.indexOf(preferences.name);
  Object.assign(state, { match, step: 0, seat: Math.max(0, seat), remark: "" });
  refresh();
}

/** @param {number} step */
function goTo(step, remark = "") {
  const last = (timeline?.steps.length ?? 1) - 1;
  Object.assign(state, { step: Math.max(0, Math.min(last, step)), remark });
  if (step >= last || !isShowing()) stop();
  refresh();
}

function stop() {
  clearInterval(state.timer);
  state.timer = 0;
}

function playOrStop() {
  if (state.timer) stop();
  else state.timer = setInterval(() => goTo(state.step + 1), STEP_MS);
}

const nextRound = () => goTo(timeline?.starts.find((it) => it > state.step) ?? Infinity);
const previousRound = () => goTo(timeline?.starts.findLast((it) => it < state.step) ?? 0);

/** @type {Array<[Parameters<typeof iconButton>[0], string, string, () => void]>} */
const TRANSPORT = [
  ["first", "Previous round", "ArrowUp", previousRound],
  ["back", "Step back", "ArrowLeft", () => goTo(state.step - 1)],
  ["play", "Play", "p", playOrStop],
  ["next", "Step forward", "ArrowRight", () => goTo(state.step + 1)],
  ["last", "Next round", "ArrowDown", nextRound],
];

addEventListener("keydown", (event) => {
  const isInField = /** @type {Element} */ (event.target).matches("[type=range], select");
  if (!isShowing() || topDialog() || isInField || event.altKey) return;
  TRANSPORT.find(([, , key]) => key === event.key)?.[3]();
  refresh();
});

/** @param {Timeline} shown */
function showReview({ starts, players }) {
  const row = (/** @type {Wire.Lesson} */ { round, index, played, better, cost }) => {
    const remark = `Next came ${played}; the coach prefers ${better}.`;
    const visit = () => {
      closeAllDialogs();
      stop();
      goTo(starts[round] + index, remark); // The step before the decision.
    };
    return h(
      "li.row",
      h(
        "span.about",
        h("span", h("b", better), ` rather than ${played}`),
        h("small", `Round ${round + 1} · about ${cost.toFixed(1)} of a place`),
      ),
      button("Show", visit),
    );
  };
  review
    .load({ type: "GetReview", match: state.match, player: state.seat })
    .then((answer) => answer ?? closeAllDialogs());
  openDialog(`Review for ${players[state.seat]}`, () => {
    const lessons = review.answer?.lessons;
    if (!lessons) return h("p.empty", "The coach is studying the match…");
    return lessons.length
      ? h("ol.rows", lessons.map(row))
      : h("p.empty", "The coach found nothing to mend.");
  });
}

/** @param {Timeline} shown @param {Wire.View} view */
function transport(shown, view) {
  const said = seenBy(view.me, shown.steps[state.step].events).map((it) => narrate(it, view));
  const oninput = (/** @type {any} */ event) => goTo(Number(event.target.value));
  return h(
    "div.transport",
    h(
      "p.prompt",
      { role: "status", class: { remark: state.remark } },
      state.remark || said.filter(Boolean).slice(-2).join(" "),
    ),
    h("input", {
      type: "range",
      min: 0,
      max: shown.steps.length - 1,
      value: state.step,
      "aria-label": "Step",
      oninput,
    }),
    h(
      "div.answers",
      TRANSPORT.map(([name, label, , act]) =>
        name === "play" && state.timer
          ? iconButton("pause", "Pause", act)
          : iconButton(name, label, act),
      ),
    ),
  );
}

/** @param {Timeline} shown */
const viewpoint = ({ players }) => [
  select(
    "Seat",
    state.seat,
    [...players.keys()],
    (seat) => Object.assign(state, { seat }),
    (it) => players[it],
  ),
  toggle("Show every hand", state.isOpen, (isOpen) => Object.assign(state, { isOpen })),
];

/** @param {Timeline} shown */
function replay(shown) {
  const views = shown.viewsAfter(state.step);
  const view = views[state.seat];
  const openHand = (/** @type {number} */ player) =>
    h(
      "li",
      { class: { mine: view.turn === player } },
      h("bdi.name", view.players[player]),
      chipRow(views[player].hand),
    );
  return h(
    `main.game.replay.${layout()}`,
    h(
      "header.bar",
      iconButton("back", "Back", goBack),
      h("div.heading", h("h1", roundName(view)), h("p", "Replay")),
      layout() !== "roomy" &&
        iconButton("eye", "Viewpoint", () => openDialog("Viewpoint", () => viewpoint(shown))),
      iconButton("scores", "Scores", () => openDialog("Scores", () => scoreSheet(view))),
      iconButton("hint", "Review", () => showReview(shown)),
    ),
    felt(view, null),
    transport(shown, view),
    state.isOpen ? h("ul.open-hands", view.seating.map(openHand)) : shownHand(view.hand),
    layout() === "roomy" &&
      h(
        "aside.sidebar",
        h("h2.eyebrow", "The ladder"),
        ladder(view, null),
        h("div", viewpoint(shown)),
        h("div.tab", log(view)),
      ),
  );
}

/** @param {string} id */
export function replayScreen(id) {
  const match = Math.abs(Number.parseInt(id, 10) % 2 ** 31) || 0;
  if (timeline && state.match === match) return replay(timeline);
  return h("main.loading", { key: match, mounted: () => load(match) }, "Fetching the match…");
}
