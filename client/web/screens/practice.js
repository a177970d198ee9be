// The way to a practice table, from a replay or a puzzle.

import { closeAllDialogs, confirmThat } from "../overlays.js";
import { preferences } from "../preferences.js";
import { go } from "../router.js";
import { ask, connection, send } from "../session.js";
import { _ } from "../speech.js";

/** Against the expert. Asks first if that means leaving other people.
 * @param {Wire.Practise | Wire.Retry} request @param {(code: string) => void} onArrival */
export function practise(request, onArrival = () => {}) {
  const info = connection.table?.info;
  const open = async () => {
    if (info) send({ type: "Leave", keep_seat: info.stage === "playing" && !info.practice });
    const joined = await ask({ ...request, level: "expert", pace: preferences.soloPace }, "Joined");
    if (!joined) return;
    closeAllDialogs();
    go(joined.code);
    onArrival(joined.code);
  };
  if (!info || info.settings.solo) return open();
  const text = _("Practice is at a table of your own.");
  confirmThat(_("Leave the table?"), text, { [_("Leave")]: open });
}
