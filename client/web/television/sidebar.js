// Beside the tables: how to join, and tonight's standings.

import { avatar } from "../art/avatars.js";
import { h, refresh } from "../dom.js";
import { qrSource, sshCommand, waysIn } from "../protocol/invitation.js";
import { _, decimal, listed } from "../speech.js";
import { partOnShow } from "./parts.js";

const STANDINGS_AT_ONCE = 10;

let pageLink = "";
/** @type {import("../protocol/invitation.js").Ssh | null | undefined} */
let ssh;

export async function findPageLink() {
  const ways = await waysIn();
  [pageLink, ssh] = [ways.pages[0], ways.ssh];
  refresh();
}

/** @param {Wire.TableInfo} info */
export function invitation({ code, settings }) {
  const link = `${pageLink}#${encodeURIComponent(code)}`;
  const isOpen = pageLink && !settings.locked;
  return h(
    "section.tv-invitation",
    isOpen &&
      h("img.tv-qr", { src: qrSource(link), alt: _("A QR code of the link to this table") }),
    h(
      "div",
      h("p.eyebrow", isOpen ? _("Scan to join") : _("Table code")),
      h("p.tv-code", { style: { "--letters": Math.min(code.length, 10) } }, code),
      isOpen && h("p.tv-address", pageLink.replace(/^http:\/\/|\/$/g, "")),
    ),
    isOpen && ssh && h("code.tv-address", sshCommand(ssh, pageLink, code)),
  );
}

/** @param {import("./broadcast.js").Broadcast} broadcast @param {number} from The first row. */
export function standings({ standings: rows, tables }, from = 0) {
  const shown = partOnShow(rows.slice(from), STANDINGS_AT_ONCE);
  // A face depends on the company, and should be the one that is seen at the table.
  const companyOf = (/** @type {string} */ name) =>
    tables.find((it) => it.view?.players.includes(name))?.view?.players;
  const row = (/** @type {Wire.Standing} */ it) =>
    h(
      "li",
      {
        key: it.member,
        style: { "--at": shown.indexOf(it), "--share": it.score / (rows[0].score || 1) },
      },
      h("b.tv-rank", it.rank),
      h("span.portrait", avatar(it.name, { company: companyOf(it.name) })),
      h("bdi.name", it.name),
      h("b.total", decimal(it.score)),
    );
  // In a fixed order, since an element that is moved does not glide.
  const fixed = [...shown].sort((a, b) => a.member - b.member);
  return h("ol.tv-standings", { style: { "--rows": shown.length } }, fixed.map(row));
}

/** @param {Wire.TableInfo} info @param {import("./broadcast.js").Broadcast} broadcast */
export function sidebar(info, broadcast) {
  const queue = info.watchers.filter((it) => it.queue).sort((a, b) => a.queue - b.queue);
  const names = listed(queue.slice(0, 3).map((it) => it.name));
  return h(
    "aside.tv-sidebar",
    invitation(info),
    h(
      "section.tv-tonight",
      h("h2", _("Tonight’s standings")),
      broadcast.standings.length
        ? standings(broadcast)
        : h("p.tv-quiet", _("No round has finished yet.")),
    ),
    queue.length > 0 &&
      info.night === "on" &&
      h("p.tv-quiet", _("Next to play: {names}", { names })),
  );
}
