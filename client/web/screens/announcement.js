// The owner's word to everyone, which lies over any screen.

import { h } from "../dom.js";
import { _, say } from "../speech.js";
import { iconButton } from "../widgets.js";

/** @type {Wire.Said | null} */
let latest = null;

/** @param {Wire.Reply | null} reply */
export const isAnnouncement = (reply) =>
  reply?.type === "Said" && reply.phrase?.key === "notice.owner";

/** Nobody is at a television to close it, so there it lasts some `seconds`.
 * @param {Wire.Reply | null} reply */
export function hearAnnouncement(reply, seconds = 0) {
  if (reply?.type !== "Said" || !isAnnouncement(reply)) return;
  latest = reply;
  if (seconds) setTimeout(() => latest === reply && close(), seconds * 1000);
}

function close() {
  latest = null;
}

export const announcement = () =>
  latest &&
  h(
    "section.announcement",
    h("p", { role: "alert" }, h("bdi", say(latest.phrase, latest.text))),
    iconButton("close", _("Close the announcement"), close),
  );
