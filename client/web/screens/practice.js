// The way to a table of one's own: for a puzzle, a position from a replay, or the daily deal.

import { h } from "../dom.js";
import { closeAllDialogs, confirmThat, toast } from "../overlays.js";
import { preferences } from "../preferences.js";
import { go, replace, route } from "../router.js";
import { ask, connection, send, session } from "../session.js";
import { _ } from "../speech.js";
import { returnsToDaily } from "../tables.js";

/** Asks first if that means leaving other people.
 * @param {Wire.Practise | Wire.Retry | Wire.PlayDaily} request */
export async function practise(request) {
  if (returnsToDaily("date" in request ? request.date : "")) return;
  const info = connection.table?.info;
  const open = async () => {
    session.isMoving = true;
    if (info) send({ type: "Leave", keep_seat: info.stage === "playing" && !info.practice });
    const joined = await ask({ ...request, pace: preferences.soloPace }, "Joined");
    session.isMoving = false;
    closeAllDialogs();
    // Back must not lead to a table that has gone, or to yet another puzzle.
    const isPassing = route() === info?.code || route() === "puzzles";
    if (isPassing) replace(connection.table?.code ?? "");
    else if (joined) go(joined.code);
  };
  if (!info || info.settings.solo) return open();
  const text = _("Practice is at a table of your own.");
  confirmThat(_("Leave the table?"), text, { [_("Leave")]: open });
}

/** @param {boolean} own From the player's own matches. */
export async function nextPuzzle(own = false) {
  const seed = Math.floor(Math.random() * 2 ** 30);
  const answer = await ask({ type: "GetPuzzle", seed, own }, "PuzzleSet");
  if (!answer) return;
  if (!answer.puzzle) return toast(_("The coach finds no missed win in your recent matches."));
  const { view, match, round, index, record } = answer.puzzle;
  const usual = { player: view.me ?? 0, level: "expert", puzzle: true };
  practise(
    match === null
      ? { type: "Practise", record, ...usual }
      : { type: "Retry", match, round, index, ...usual },
  );
}

export const puzzlesScreen = () =>
  h("main.loading", { key: "puzzles", mounted: () => nextPuzzle() }, _("Taking your seat…"));
