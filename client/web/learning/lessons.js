// The guided first game: the list of lessons, and what a lesson adds to the table.

import { icon } from "../art/icons.js";
import { course } from "../course.js";
import { h } from "../dom.js";
import { hasKey, lastOf } from "../lists.js";
import { useStyles } from "../loading.js";
import { announce, toast } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { isResting, ofType } from "../protocol/view.js";
import { go, replace } from "../router.js";
import { page } from "../screens/page.js";
import { ask, connection, send } from "../session.js";
import { _ } from "../speech.js";
import { ladder } from "../table/scores.js";
import { playSolo } from "../tables.js";
import { button, panel } from "../widgets.js";
import { cues, ownChoices } from "./cues.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */
/** As in presentation/lessons.py.
 * @typedef {{ title: string, request: Wire.Practise, hand: number[], aim: number,
 *   tips: Record<string, string>, plan: Array<{ cards: number[], advice: string }>,
 *   moral: string }} GuidedRound */

useStyles("learning");

/** @type {{ lessons: GuidedRound[], outcomes: string[], passed: string }} */
const { lessons, outcomes, passed } = course;

/** From 0. */
function finished() {
  const done = preferences.lessonsDone;
  return Array.isArray(done) ? done : [...Array(done).keys()];
}

/** A lesson is known by its deal, so that a reload or another device finds it again.
 * @param {TableMirror | null} table */
function lessonAt(table) {
  const dealt = table?.info?.practice && ofType(table.view?.exchange ?? [], "PickedUp")[0];
  return dealt ? lessons.findIndex((it) => String(it.hand) === String(dealt.cards)) : -1;
}

/** Whether the way is clear. A seat at a real table is never given up for a lesson. */
function leavePractice() {
  const table = connection.table;
  if (table && !table.info?.practice) {
    replace(table.code);
    return false;
  }
  if (table) send({ type: "Leave" });
  return true;
}

/** @param {GuidedRound} lesson */
async function open({ request }) {
  if (leavePractice()) replace((await ask(request, "Joined"))?.code ?? "learn");
}

/** Against the level of bot that the lessons had. */
function playForReal() {
  if (leavePractice()) playSolo({ rules: { preset: "standard" }, level: "casual" });
}

/** `#learn` is the list, and `#learn/2` opens the second lesson. @param {string} number */
export function learnScreen(number) {
  const chosen = lessons[Number(number) - 1];
  if (chosen) {
    const props = { key: `lesson ${number}`, mounted: () => open(chosen) };
    return h("main.loading", props, _("Taking your seat…"));
  }
  const next = lessons.findIndex((_lesson, at) => !finished().includes(at));
  const entry = (/** @type {GuidedRound} */ { title }, /** @type {number} */ at) =>
    button(
      [finished().includes(at) && icon("crown"), `${at + 1}. ${_(title)}`],
      () => go(`learn/${at + 1}`),
      at === next ? "gold" : "plain",
    );
  const real = () => {
    replace("");
    playForReal();
  };
  return page(
    _("Learn to play"),
    leavePractice,
    panel(
      _("Lessons"),
      h("p", _("Each is one short round, with a guide. None counts for your record.")),
      h("div.menu.lessons", lessons.map(entry)),
    ),
    panel(
      _("After that"),
      h(
        "div.menu",
        button(_("A real match, against easy bots"), real),
        button(_("Puzzles"), () => go("puzzles")),
      ),
    ),
  );
}

/** @param {GuidedRound} lesson @param {Wire.View} view */
function tipOf({ tips }, view) {
  const cue = cues(view).find((it) => hasKey(tips, it));
  return cue ? _(tips[cue]) : "";
}

/** How to do it here, which the shared lessons cannot say. @param {Wire.View} view */
function how(view) {
  const now = cues(view);
  if (now.includes("give")) return _("Tap two cards, then Give.");
  if (now.includes("cannot")) return _("Tap Pass.");
  return view.decision && _("Tap what you want to play, then Play.");
}

/** On the first step of the plan that was not taken.
 * @param {GuidedRound} lesson @param {Wire.View} view */
function advice({ plan, moral }, view) {
  const choices = ownChoices(view);
  const at = choices.findIndex((cards, step) => String(cards) !== String(plan[step]?.cards));
  if (!plan[at]) return moral;
  return choices[at].length ? plan[at].advice : passed;
}

/** @param {number} at @param {TableMirror} table @param {Wire.View} view */
function ending(at, table, view) {
  const lesson = lessons[at];
  const place = lastOf(view.results)?.finish.indexOf(view.me ?? -1) ?? 0;
  const onward = { "data-answer": "commit" };
  return h(
    "div.curtain",
    h(
      "section.results.lesson-ending",
      { "aria-label": _("Results") },
      h("h2", _(outcomes[place])),
      ladder(view, table, true),
      h("p", _(place <= lesson.aim ? lesson.moral : advice(lesson, view))),
      h(
        "footer.buttons",
        button(_("Try again"), () => send({ type: "Restart" })),
        at + 1 < lessons.length
          ? button(_("Next lesson"), () => replace(`learn/${at + 2}`), "gold", onward)
          : button(_("Play a real match"), playForReal, "gold", onward),
      ),
    ),
  );
}

function skip() {
  prefer({ lessonsDeclined: true });
  replace("learn");
}

/** The parts that a lesson puts on the table's screen, if this is one.
 * @param {TableMirror} table @param {Wire.View} view */
export function guide(table, view) {
  const at = lessonAt(table);
  if (at < 0) return null;
  const number = _("Lesson {number} of {count}", { number: at + 1, count: lessons.length });
  return {
    heading: [
      h("div.heading", h("h1", number), h("p", _(lessons[at].title))),
      button(_("lesson|Skip"), skip, "skip"),
    ],
    note:
      !isResting(view) &&
      h("p.teaching.guidance", h("span", tipOf(lessons[at], view)), " ", h("i", how(view))),
    results: isResting(view) && ending(at, table, view),
  };
}

/** The lesson whose table this page is at, or is trying to get back to. */
let underWay = -1;

connection.listeners.push((reply) => {
  const [at, view] = [lessonAt(connection.table), connection.table?.view];
  // The server keeps no practice table over a restart.
  if (underWay >= 0 && !connection.table && reply?.type === "Error") {
    toast(_("The connection was lost, so the lesson starts again."));
    replace(`learn/${underWay + 1}`);
  }
  if (view || !connection.table) underWay = at;
  if (at < 0 || !view) return;
  if (reply?.type === "Ask") announce(tipOf(lessons[at], view));
  if (isResting(view) && !finished().includes(at)) prefer({ lessonsDone: [...finished(), at] });
});
