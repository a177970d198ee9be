// How others get to this table: its code, a QR code, and a link to send.

import { h, refresh } from "../dom.js";
import { toast } from "../overlays.js";
import { qrSource, sshCommand, waysIn } from "../protocol/invitation.js";
import { connection } from "../session.js";
import { _ } from "../speech.js";
import { button } from "../widgets.js";

/** The addresses that guests may be able to reach, the likeliest first. @type {string[]} */
let links = [];
/** @type {import("../protocol/invitation.js").Ssh | null | undefined} */
let ssh;
let shown = 0;

async function fetchLinks() {
  ({ pages: links, ssh } = await waysIn());
  refresh();
}

connection.listeners.push((reply) => {
  if (reply?.type === "Welcome" && document.querySelector(".address")) fetchLinks();
});

/** Plain HTTP has no clipboard API, and this older way works everywhere. @param {Event} event */
function copyLink({ target }) {
  const address = /** @type {Element} */ (target).closest(".invitation")?.querySelector(".address");
  if (address) getSelection()?.selectAllChildren(address);
  toast(
    document.execCommand("copy")
      ? _("The link is copied.")
      : _("The link is selected; copy it from there."),
  );
}

const showNext = () => shown++;

/** @param {Wire.TableInfo} info */
export function invitation({ code, settings }) {
  if (settings.solo) return null;
  const base = links[shown % links.length];
  const card = h(
    "section.invitation.with-qr",
    { mounted: fetchLinks },
    base &&
      h("img.qr", {
        src: qrSource(`${base}#${code}`),
        alt: _("A QR code of the link to this table"),
      }),
    h(
      "div.stack",
      h("div", h("p.eyebrow", _("Table code")), h("p.big-code", code)),
      base && [
        h("p.address", `${base}#${code}`),
        h(
          "div.buttons",
          h("button.button.plain", { onclick: copyLink }, _("Copy the link")),
          links.length > 1 && button(_("Try another address"), showNext),
        ),
        h("small.address", _("For a television: {link}", { link: `${base}#screen=${code}` })),
        ssh && [
          h("code.address", sshCommand(ssh, base, code)),
          h("small.address", _("ssh key {key}", { key: ssh.key })),
        ],
      ],
    ),
  );
  // A guest has only just used it, and needs the room for the rules and the company.
  return connection.table?.offer({ type: "Configure" })
    ? card
    : h("details", h("summary", _("Invite someone to table {code}", { code })), card);
}
