// How others get to this table: its code, a QR code, and a link to send.

import { h, refresh } from "../dom.js";
import { qrSource, sshCommand, waysIn } from "../protocol/invitation.js";
import { connection } from "../session.js";
import { _ } from "../speech.js";
import { button, copyText } from "../widgets.js";

/** The addresses that guests may be able to reach, the likeliest first. @type {string[]} */
let links = [];
/** @type {import("../protocol/invitation.js").Ssh | null | undefined} */
let ssh;
let named = "";
let shown = 0;

async function fetchLinks() {
  ({ pages: links, named, ssh } = await waysIn());
  refresh();
}

connection.listeners.push((reply) => {
  if (reply?.type === "Welcome" && document.querySelector(".address")) fetchLinks();
});

/** @param {Event} event */
function copyLink({ target }) {
  copyText(/** @type {Element} */ (target).closest(".invitation")?.querySelector(".address"));
}

const showNext = () => shown++;

/** A standing table's link must outlast a numeric address, so that comes second, after a name.
 * @param {Wire.TableInfo} info */
function linksTo({ code, standing }) {
  const base = links[shown % links.length];
  const isNumeric = /^https?:\/\/([\d.]+|\[.*\])(:\d+)?\//.test(base ?? "");
  const bases = standing && named && isNumeric ? [named, base] : [base];
  return { base, all: bases.map((it) => `${it}#${code}`) };
}

/** @param {string} link */
const qrCode = (link) =>
  h("img.qr", { src: qrSource(new URL(link).href), alt: _("A QR code of the link to this table") });

/** What is printed, in place of the screen. @param {Wire.TableInfo | null | undefined} info */
export function poster(info) {
  if (!info?.standing || !links.length) return null;
  const { all } = linksTo(info);
  return h(
    "section.poster",
    h("h1", "President"),
    h("p", _("Scan to join")),
    qrCode(all[0]),
    h("h2", info.code),
    all.map((it) => h("p", it)),
    ssh && h("code", sshCommand(ssh, all[0], info.code)),
  );
}

/** @param {Wire.TableInfo} info */
export function invitation(info) {
  const { code, settings, standing } = info;
  if (settings.solo) return null;
  const { base, all } = linksTo(info);
  const card = h(
    "section.invitation.with-qr",
    { mounted: fetchLinks },
    base && qrCode(all[0]),
    h(
      "div.stack",
      h("div", h("p.eyebrow", _("Table code")), h("p.big-code", code)),
      base && [
        all.map((it) => h("p.address", it)),
        h(
          "div.buttons",
          h("button.button.plain", { onclick: copyLink }, _("Copy the link")),
          standing && button(_("Print"), () => print()),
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
