// A finished match, stepped through from any seat, with the coach's review.

import { h, refresh } from "../dom.js";
import { roundName } from "../labels.js";
import { lastOf } from "../lists.js";
import { useStyles } from "../loading.js";
import { inWords, narrate } from "../narration.js";
import { closeAllDialogs, openDialog, topDialog } from "../overlays.js";
import { Timeline } from "../protocol/timeline.js";
import { isResting, seenBy } from "../protocol/view.js";
import { replace } from "../router.js";
import { ask } from "../session.js";
import { _, N_, say } from "../speech.js";
import { felt } from "../table/felt.js";
import { shownHand, sortedHand } from "../table/hand.js";
import { placeText } from "../table/hint.js";
import { layout } from "../table/layout.js";
import { log } from "../table/log.js";
import { ladder, scoreSheet } from "../table/scores.js";
import { chipRow } from "../table/taxes.js";
import { button, iconButton, select, toggle } from "../widgets.js";
import { goBack, Lookup } from "./page.js";
import { practise } from "./practice.js";
import { lessonLine, reviewSheet } from "./review.js";

useStyles("replay");

const STEP_MS = 900;

/** @type {Timeline | null} */
let timeline = null;
const state = { match: 0, step: 0, seat: 0, isOpen: false, timer: 0 };
const review = new Lookup("Review");

const isShowing = () => Boolean(document.querySelector(".replay"));

/** @param {number} match */
async function load(match) {
  stop();
  const replay = await ask({ type: "GetReplay", match }, "Replay");
  if (!replay) return goBack();
  timeline = new Timeline(replay);
  Object.assign(state, { match, step: 0, seat: replay.you ?? 0 });
  refresh();
}

/** @param {number} step */
function goTo(step) {
  const last = (timeline?.steps.length ?? 1) - 1;
  state.step = Math.max(0, Math.min(last, step));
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
const previousRound = () => goTo(lastOf(timeline?.starts ?? [], (it) => it < state.step) ?? 0);

/** @type {Array<[Parameters<typeof iconButton>[0], string, string, () => void]>} */
const TRANSPORT = [
  ["first", N_("Previous round"), "ArrowUp", previousRound],
  ["back", N_("Step back"), "ArrowLeft", () => goTo(state.step - 1)],
  ["play", N_("replay|Play"), "p", playOrStop],
  ["next", N_("Step forward"), "ArrowRight", () => goTo(state.step + 1)],
  ["last", N_("Next round"), "ArrowDown", nextRound],
];

addEventListener("keydown", (event) => {
  const isInField = /** @type {Element} */ (event.target).matches("[type=range], select");
  if (!isShowing() || topDialog() || isInField || event.altKey) return;
  TRANSPORT.find(([, , key]) => key === event.key)?.[3]();
  refresh();
});

/** @param {number} round @param {number} index */
const retry = (round, index) =>
  practise({ type: "Retry", match: state.match, player: state.seat, round, index });

/** The review of the seat on show, if it has been fetched. */
function ownReview() {
  const { answer } = review;
  return answer?.match === state.match && answer.player === state.seat ? answer : undefined;
}

/** @param {Timeline} shown */
function showReview({ starts, players }) {
  /** @param {number} round @param {number} index */
  const visit = (round, index) => {
    closeAllDialogs();
    goTo(starts[round] + index); // The step before the decision.
  };
  stop();
  if (!ownReview()) {
    review
      .load({ type: "GetReview", match: state.match, player: state.seat })
      .then((answer) => answer ?? closeAllDialogs());
  }
  openDialog(_("Review for {name}", { name: players[state.seat] }), () => {
    const found = ownReview();
    return found
      ? reviewSheet(found, visit, retry)
      : h("p.empty", _("The coach is studying the match…"));
  });
}

/** The coach's lesson on the next action, or else what has just happened.
 * @param {Timeline} shown @param {Wire.View} view */
function commentary(shown, view) {
  const round = shown.roundOf(state.step);
  const index = state.step - shown.starts[round];
  const lesson = ownReview()?.lessons.find((it) => it.round === round && it.index === index);
  const prospects = ownReview()?.prospects.find((it) => it.round === round);
  const expected = lastOf(
    prospects?.places ?? [],
    (_place, at) => (prospects?.indexes[at] ?? 0) <= index,
  );
  const told = narrate(seenBy(view.me, shown.steps[state.step].events), view).slice(-2);
  const isOnTurn = view.turn === state.seat && !isResting(view);
  return [
    h(
      "p.prompt",
      { role: "status" },
      lesson
        ? h(
            "span",
            lessonLine(lesson),
            say(lesson.reason) && [" · ", h("span.reason", say(lesson.reason))],
          )
        : inWords(told),
    ),
    h(
      "div.coaching",
      expected !== undefined &&
        view.hand.length > 0 &&
        h("small", _("Expected place: {places}", { places: placeText(expected) })),
      button(_("Try it again"), () => retry(round, index), "plain", {
        disabled: !(lesson || isOnTurn),
      }),
    ),
  ];
}

/** @param {Timeline} shown @param {Wire.View} view */
function transport(shown, view) {
  const oninput = (/** @type {any} */ event) => goTo(Number(event.target.value));
  return h(
    "div.transport",
    commentary(shown, view),
    h("input", {
      type: "range",
      min: 0,
      max: shown.steps.length - 1,
      value: state.step,
      "aria-label": _("replay|Step"),
      oninput,
    }),
    h(
      "div.answers",
      TRANSPORT.map(([name, label, , act]) =>
        name === "play" && state.timer
          ? iconButton("pause", _("Pause"), act)
          : iconButton(name, _(label), act, { "data-repeats": true }),
      ),
    ),
  );
}

/** @param {Timeline} shown */
const viewpoint = ({ players }) => [
  select(
    _("Seat"),
    state.seat,
    [...players.keys()],
    (seat) => Object.assign(state, { seat }),
    (it) => players[it],
  ),
  toggle(_("Show every hand"), state.isOpen, (isOpen) => Object.assign(state, { isOpen })),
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
      chipRow(sortedHand(views[player])),
    );
  return h(
    `main.game.replay.${layout()}`,
    h(
      "header.bar",
      iconButton("back", _("Back"), goBack),
      h("div.heading", h("h1", say(roundName(view))), h("p", _("Replay"))),
      layout() !== "roomy" &&
        iconButton("eye", _("Viewpoint"), () => openDialog(_("Viewpoint"), () => viewpoint(shown))),
      iconButton("scores", _("Scores"), () => openDialog(_("Scores"), () => scoreSheet(view))),
      iconButton("hint", _("Review"), () => showReview(shown)),
    ),
    felt(view, null),
    transport(shown, view),
    state.isOpen ? h("ul.open-hands", view.seating.map(openHand)) : shownHand(view),
    layout() === "roomy" &&
      h(
        "aside.sidebar",
        h("h2.eyebrow", _("The ladder")),
        ladder(view, null),
        h("div", viewpoint(shown)),
        h("div.tab", log(view)),
      ),
  );
}

/** `#replay/7` is a match, and `#replay/7-review` opens its review too. @param {string} id */
export function replayScreen(id) {
  const match = Math.abs(Number.parseInt(id, 10) % 2 ** 31) || 0;
  const [shown, wantsReview] = [state.match === match && timeline, /-review$/.test(id)];
  if (shown && !wantsReview) return replay(shown);
  const open = async () => {
    if (!shown) await load(match);
    if (!wantsReview || !timeline || state.match !== match) return;
    replace(`replay/${match}`);
    showReview(timeline);
  };
  return h("main.loading", { key: id, mounted: open }, _("Fetching…"));
}
