// The notice that the server is out of reach, and why.

import { h } from "../dom.js";
import { _ } from "../speech.js";

/** @param {import("../protocol/connection.js").Connection} connection
 * @param {Wire.TableInfo | null | undefined} info */
export function adrift({ status, failure, isStopped }, info) {
  if (status !== "reconnecting") return null;
  const { code = "offline", message = "", link = "" } = failure ?? {};
  const stopped =
    info?.stage === "playing" && !info.practice
      ? _("The server was stopped; your match is saved.")
      : _("The server was stopped.");
  return h(
    "p.adrift",
    { role: "status" },
    isStopped
      ? [stopped, " ", _("This page will carry on when it is back.")]
      : [
          code !== "offline" && [message, " "],
          link && [h("a", { href: link }, link), " "],
          _("Reconnecting…"),
        ],
  );
}
