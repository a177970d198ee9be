// Positions to win from.

import { h, refresh } from "../dom.js";
import { useStyles } from "../loading.js";
import { ordinal } from "../names.js";
import { confirmThat, toast } from "../overlays.js";
import { ofType } from "../protocol/view.js";
import { go } from "../router.js";
import { ask, connection, send } from "../session.js";
import { _, pieces } from "../speech.js";
import { felt } from "../table/felt.js";
import { shownHand } from "../table/hand.js";
import { layout } from "../table/layout.js";
import { chipRow } from "../table/taxes.js";
import { button, iconButton } from "../widgets.js";
import { goBack } from "./page.js";
import { practise } from "./practice.js";

useStyles("replay");

/** @type {Wire.Puzzle | null} */
let puzzle = null;
/** The table at which it is being tried. */
let attempt = "";

/** @param {boolean} own */
async function load(own) {
  const seed = Math.floor(Math.random() * 2 ** 30);
  const answer = await ask({ type: "GetPuzzle", seed, own }, "PuzzleSet");
  if (answer?.puzzle) [puzzle, attempt] = [answer.puzzle, ""];
  else if (answer) toast(_("The coach finds no missed win in your recent matches."));
  if (!puzzle) go("");
  refresh();
}

/** @param {Wire.Puzzle} shown */
function play({ view, match, round, index, record }) {
  const player = view.me ?? 0;
  practise(
    match === null
      ? { type: "Practise", record, player }
      : { type: "Retry", match, player, round, index },
    (code) => {
      attempt = code;
    },
  );
}

function another() {
  send({ type: "Leave" });
  puzzle = null;
  go("puzzles");
}

// Says how an attempt went, as soon as the place at stake is taken.
connection.listeners.push((reply) => {
  if (reply?.type !== "Update" || connection.table?.code !== attempt) return;
  const taken = ofType(reply.events, "Finished").find((it) => it.place === puzzle?.place);
  if (!taken) return;
  const choices = { [_("New puzzle")]: another };
  if (taken.player === puzzle?.view.me) {
    confirmThat(_("Solved!"), _("You made sure of the win."), choices);
  } else {
    confirmThat(_("Not this time"), _("Try it again, and ask for a hint if you are stuck."), {
      ...choices,
      [_("Try it again")]: () => send({ type: "Restart" }),
    });
  }
});

export function puzzlesScreen() {
  const shown = puzzle;
  if (!shown)
    return h("main.loading", { key: "puzzle", mounted: () => load(false) }, _("Fetching…"));
  const aim = _("Win from here: make sure of finishing {place}.", { place: ordinal(shown.place) });
  return h(
    `main.game.puzzle.${layout()}`,
    h(
      "header.bar",
      iconButton("back", _("Back"), goBack),
      h("div.heading", h("h1", _("Puzzle"))),
      iconButton("clock", _("From my matches"), () => load(true)),
    ),
    felt(shown.view, null),
    h(
      "div.task",
      h("p.remark", { role: "status" }, aim),
      h("p", pieces("Still out: {cards}", { cards: chipRow(shown.unseen) })),
      h(
        "div.answers",
        button(_("New puzzle"), () => load(false)),
        button(_("Play it"), () => play(shown), "gold"),
      ),
    ),
    shownHand(shown.view),
  );
}
