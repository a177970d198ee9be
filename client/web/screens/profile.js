// What the server remembers of this player, and the devices that share it.

import { avatar } from "../art/avatars.js";
import { administer } from "../club/acts.js";
import { h, refresh } from "../dom.js";
import { confirmThat, toast } from "../overlays.js";
import { LONGEST_NAME } from "../protocol/shapes.js";
import { ask, connection, send, session } from "../session.js";
import { _, ngettext, when } from "../speech.js";
import { titleBadge } from "../table/seats.js";
import { button, lineForm, link, panel } from "../widgets.js";
import { linkForm } from "./linking.js";
import { Lookup, page } from "./page.js";
import { skins } from "./settings.js";

const linkCode = new Lookup("LinkCode");

/** @param {string} title @param {{ rating: number, stats: Wire.Stats }} person */
export function record(title, { rating, stats }) {
  const figures = [
    [_("Rating"), rating],
    [_("matches|Won"), stats.won],
    [_("matches|Lost"), stats.lost],
    [_("Winning streak"), stats.win_streak],
    [_("Best streak"), stats.best_win_streak],
    [_("Longest reign"), stats.longest_reign],
    [_("Grand President"), stats.grand_president],
    [_("Perpetual Scum"), stats.perpetual_scum],
  ];
  const most = Math.max(1, ...stats.titles);
  const bar = (/** @type {number} */ rounds, /** @type {number} */ title) =>
    h(
      "li",
      titleBadge(null, title),
      h("span.tally", { "data-title": title, style: { "--share": rounds / most } }),
      h("b", rounds),
    );
  return panel(
    title,
    h(
      "dl.figures",
      figures.map(([name, it]) => h("div", h("dt", name), h("dd", it))),
    ),
    h("ul.tallies", stats.titles.map(bar)),
  );
}

function forgetCode() {
  linkCode.answer = undefined;
  refresh();
}

async function showCode() {
  const shown = await linkCode.load({ type: "GetLinkCode" });
  if (shown) setTimeout(() => linkCode.answer === shown && forgetCode(), shown.seconds * 1000);
}

let deviceCount = session.profile?.devices.length ?? 0;

connection.listeners.push((reply) => {
  if (reply?.type !== "Profile") return;
  if (linkCode.answer && reply.info.devices.length > deviceCount) {
    forgetCode();
    toast(_("The other device is linked."));
  }
  deviceCount = reply.info.devices.length;
});

/** @param {string} label */
function deviceName(label) {
  const system = label.match(/^Browser on (.+)/)?.[1];
  if (!system) return label || _("A device");
  return system === "a computer"
    ? _("Browser on a computer")
    : _("Browser on {system}", { system });
}

/** @param {Wire.Device} device */
function deviceRow({ id, label, current, linked }) {
  const name = deviceName(label);
  const unlink = () =>
    confirmThat(_("Unlink that device?"), _("{name} will lose this profile.", { name }), {
      [_("Unlink")]: () => send({ type: "Unlink", device: id }),
    });
  return h(
    "li.row",
    { key: id },
    h(
      "span.about",
      h("bdi", name),
      h("small", current ? _("This device") : _("Linked on {date}", { date: when(linked) })),
    ),
    !current && button(_("Unlink"), unlink, "danger"),
  );
}

/** @param {Wire.ProfileInfo} profile */
function devices({ devices }) {
  const shown = linkCode.answer;
  return panel(
    _("Devices"),
    h("ul.rows", devices.map(deviceRow)),
    shown
      ? h(
          "div.invitation",
          h("p.big-code", shown.code),
          h(
            "p",
            ngettext(
              "Type this on the other device within {count} minute.",
              "Type this on the other device within {count} minutes.",
              Math.round(shown.seconds / 60),
            ),
          ),
        )
      : button(_("Link another device"), showCode),
    linkForm(),
  );
}

function ownData() {
  /** @param {string} label @param {"ExportPerson" | "DeletePerson"} type @param {string} look */
  const item = (label, type, look) =>
    button(label, () => administer(label, { type, name: "" }), look);
  return panel(
    _("Your data"),
    item(_("Download the profile"), "ExportPerson", "plain"),
    item(_("Delete the profile"), "DeletePerson", "danger"),
  );
}

export function profileScreen() {
  const { profile } = session;
  const rename = async (/** @type {string} */ name) =>
    Boolean(await ask({ type: "Rename", name }, "Profile"));
  return page(
    _("Profile"),
    () => send({ type: "GetProfile" }),
    profile && [
      h(
        "header.person",
        h("span.portrait", avatar(profile.name, { mood: "smug" })),
        h("h2", h("bdi", profile.name)),
      ),
      h("p.motto", link(`person/${profile.id}`, _("Your rating over time, nights and rivals"))),
      h(
        "div.columns",
        h(
          "div.stack",
          record(_("Your record"), profile),
          panel(
            _("Name"),
            lineForm(_("A new name"), _("Rename"), rename, { maxlength: LONGEST_NAME }),
          ),
        ),
        h("div.stack", panel(_("Deck"), skins()), devices(profile), ownData()),
      ),
    ],
  );
}
