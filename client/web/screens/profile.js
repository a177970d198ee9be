// What the server remembers of this player, and the devices that share it.

import { avatar } from "../art/avatars.js";
import { administer } from "../club/acts.js";
import { chart } from "../club/chart.js";
import { h, refresh } from "../dom.js";
import { ratingText } from "../labels.js";
import { lastOf } from "../lists.js";
import { useStyles } from "../loading.js";
import { confirmThat, toast } from "../overlays.js";
import { LONGEST_NAME } from "../protocol/shapes.js";
import { ask, connection, send, session } from "../session.js";
import { _, day, ngettext, when } from "../speech.js";
import { titleBadge } from "../table/seats.js";
import { button, lineForm, link, panel } from "../widgets.js";
import { linkForm } from "./linking.js";
import { Lookup, page } from "./page.js";
import { skins } from "./settings.js";

useStyles("club");

const LATEST_SAID = 5;

const linkCode = new Lookup("LinkCode");
const progress = new Lookup("Progress");

/** @param {string} title @param {Wire.ProfileInfo | Wire.PersonInfo} person */
export function record(title, person) {
  const { stats } = person;
  const puzzles = "puzzles" in person ? person.puzzles : null;
  const figures = [
    [_("Rating"), ratingText(person)],
    [_("matches|Won"), stats.won],
    [_("matches|Lost"), stats.lost],
    [_("Winning streak"), stats.win_streak],
    [_("Best streak"), stats.best_win_streak],
    [_("Longest reign"), stats.longest_reign],
    [_("Grand President"), stats.grand_president],
    [_("Perpetual Scum"), stats.perpetual_scum],
    ...(puzzles
      ? [
          [_("Puzzle rating"), ratingText(puzzles)],
          [_("Puzzles solved"), `${puzzles.solved}/${puzzles.tried}`],
        ]
      : []),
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

function accuracyChart() {
  const points = progress.answer?.points;
  const values = points?.map((it) => it.accuracy) ?? [];
  const figures = values.slice(-LATEST_SAID).map((it) => `${it}%`);
  const latest = _("Latest: {figures}", { figures: figures.join(", ") });
  const ends = [points?.[0], lastOf(points ?? [])].map((it) => day(it?.at ?? 0));
  return panel(
    _("Accuracy over time"),
    values.length > 1 && chart(latest, [{ values, mark: h("b", lastOf(values)) }], ends),
    points
      ? h("p", values.length ? latest : _("Finish a match to have an accuracy."))
      : progress.placeholder(),
    h(
      "small",
      _("Accuracy is how near your own unhinted choices came to the coach's, whatever the cards."),
    ),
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
    () => {
      send({ type: "GetProfile" });
      progress.load({ type: "GetProgress" });
    },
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
          accuracyChart(),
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
