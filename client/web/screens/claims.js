// "Is that you?": someone may be an offline guest on another device, which the host confirms.

import { h } from "../dom.js";
import { _ } from "../speech.js";
import { answerButton, offered } from "../table/offers.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */

/** @param {string} key @param {string} text @param {import("../dom.js").Children} buttons */
const call = (key, text, ...buttons) =>
  h("section.call", { key }, h("p", { role: "alert" }, text), h("div.buttons", buttons));

/** @param {TableMirror} table */
function ownClaim(table) {
  const { claim, claimed = 0 } = table.me ?? {};
  if (!claim) return null;
  const name = table.member(claimed)?.name ?? "";
  const texts = {
    asked: _("{name} is at this table, but offline. Is that you?", { name }),
    made: _("Waiting for the host to confirm that you are {name}.", { name }),
    granted: _("You will play as {name} when this round ends.", { name }),
  };
  return call(
    claim,
    texts[claim],
    offered(table, { type: "Disclaim", member: table.memberId }),
    answerButton(table, { type: "Claim", member: claimed }, _("Yes, that is me")),
  );
}

/** @param {TableMirror} table */
const othersClaims = (table) =>
  table.offersLike({ type: "HandSeat" }).map(({ request }) => {
    const { member, to } = /** @type {Wire.HandSeat} */ (request);
    const [name, newcomer] = [member, to].map((it) => table.member(it)?.name ?? "");
    return call(
      `${member} ${to}`,
      _("{newcomer} says that they are {name}, on another device.", { name, newcomer }),
      to !== table.memberId && offered(table, { type: "Disclaim", member: to }),
      offered(table, { type: "HandSeat", member, to }, "gold"),
    );
  });

/** @param {TableMirror} table */
export const claims = (table) => h("div.claims", ownClaim(table), othersClaims(table));
