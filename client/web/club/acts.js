// Carrying out an owner's act, or one's own download or deletion.

import { confirmThat, toast } from "../overlays.js";
import { ask } from "../session.js";
import { _, say } from "../speech.js";
import { download } from "../widgets.js";

/** If the server asks first, its question is put under the `title`.
 * @param {string} title @param {Wire.Administer["act"]} act @param {() => unknown} afterwards */
export async function administer(title, act, afterwards = () => {}, confirmed = false) {
  const answer = await ask({ type: "Administer", act, confirmed }, "Administered");
  if (!answer) return false;
  const said = say(answer.phrase, answer.message);
  if (answer.asks) {
    confirmThat(title, said, { [_("Go ahead")]: () => administer(title, act, afterwards, true) });
    return false;
  }
  if (answer.file) download("president-profile.json", answer.file);
  if (said) toast(said);
  afterwards();
  return true;
}

/** For an act whose weight the server does not always ask about.
 * @param {string} consequence @param {Parameters<typeof administer>} rest */
export const confirmAndAdminister = (consequence, ...rest) =>
  confirmThat(rest[0], consequence, { [_("Go ahead")]: () => administer(...rest) });
