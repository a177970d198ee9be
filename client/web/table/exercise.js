// What a puzzle, or a position that is being tried again, adds to the table.

import { h } from "../dom.js";
import { useStyles } from "../loading.js";
import { nextPuzzle } from "../screens/practice.js";
import { send } from "../session.js";
import { _, N_, say } from "../speech.js";
import { leaveFor } from "../tables.js";
import { button, iconButton } from "../widgets.js";
import { shownHand } from "./hand.js";
import { chipRow } from "./taxes.js";

useStyles("learning");

const TITLES = {
  puzzle: N_("Puzzle"),
  "missed-win": N_("A win that you missed"),
  retry: N_("Another try"),
};

const restart = () => send({ type: "Restart" });

/** @param {Wire.Exercise} exercise */
const backToReview = ({ match }) => leaveFor(`replay/${match}-review`);

/** @param {Wire.Exercise} exercise */
function waysOn(exercise) {
  const { kind, well } = exercise;
  const main = { "data-answer": "commit" };
  const isAgainFirst = kind !== "retry" && !well;
  const [label, goOn] =
    kind === "retry"
      ? [_("Back to the review"), () => backToReview(exercise)]
      : [_("Next puzzle"), () => nextPuzzle(kind === "missed-win")];
  return h(
    "div.controls",
    h(
      "div.answers.ways-on",
      isAgainFirst
        ? [button(label, goOn), button(_("Try again"), restart, "gold", main)]
        : [button(_("Try again"), restart), button(label, goOn, "gold", main)],
    ),
  );
}

/** @param {Wire.Exercise} exercise @param {Wire.View} view */
function rivalsHands({ hands, over }, { me, players, turn }) {
  const hand = (/** @type {number[]} */ cards, /** @type {number} */ player) =>
    player !== me &&
    h(
      "li",
      { "aria-current": turn === player && !over },
      h("bdi", players[player]),
      cards.length > 0 && chipRow(cards),
    );
  return hands.length > 0 && h("ul.rivals-hands", hands.map(hand));
}

/** @param {Wire.Exercise} exercise @param {Wire.View} view */
export function guide(exercise, view) {
  const { kind, says, well, over } = exercise;
  const [verdict, about] = says.map((it) => say(it));
  const other = kind === "puzzle" ? _("A win that you missed") : _("Puzzle");
  return {
    heading: [
      h("div.heading", h("h1", _(TITLES[kind])), about && !over && h("p", about)),
      iconButton("first", _("Try again"), restart),
      kind === "retry"
        ? iconButton("hint", _("Back to the review"), () => backToReview(exercise))
        : [
            iconButton(kind === "puzzle" ? "clock" : "crown", other, () =>
              nextPuzzle(kind === "puzzle"),
            ),
            iconButton("last", _("Next puzzle"), () => nextPuzzle(kind !== "puzzle")),
          ],
    ],
    note: [
      h(
        "p.teaching.verdict",
        { role: "status", "data-well": String(well) },
        verdict,
        over && h("small", about),
      ),
      rivalsHands(exercise, view),
    ],
    results: over && [waysOn(exercise), shownHand(view)],
  };
}
