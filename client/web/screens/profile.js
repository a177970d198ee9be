// What the server remembers of this player, and the devices that share it.

import { avatar } from "../art/avatars.js";
import { h } from "../dom.js";
import { confirmThat, toast } from "../overlays.js";
import { LONGEST_NAME } from "../protocol/shapes.js";
import { ask, send, session } from "../session.js";
import { titleBadge } from "../table/seats.js";
import { button, CODE_INPUT, lineForm, panel } from "../widgets.js";
import { counted, day } from "../words.js";
import { Lookup, page } from "./page.js";
import { skins } from "./settings.js";

const linkCode = new Lookup("LinkCode");

/** @param {Wire.ProfileInfo} profile */
function record({ rating, stats }) {
  const figures = {
    Rating: rating,
    Won: stats.won,
    Lost: stats.lost,
    "Winning streak": stats.win_streak,
    "Best streak": stats.best_win_streak,
    "Longest reign": stats.longest_reign,
    "Grand President": stats.grand_president,
    "Perpetual Scum": stats.perpetual_scum,
  };
  const most = Math.max(1, ...stats.titles);
  const bar = (/** @type {number} */ rounds, /** @type {number} */ title) =>
    h(
      "li",
      titleBadge(title),
      h("span.tally", { "data-title": title, style: { "--share": rounds / most } }),
      h("b", rounds),
    );
  return panel(
    "Record",
    h(
      "dl.figures",
      Object.entries(figures).map(([name, it]) => h("div", h("dt", name), h("dd", it))),
    ),
    h("ul.tallies", stats.titles.map(bar)),
  );
}

/** @param {string} code */
function link(code) {
  const go = async () =>
    (await ask({ type: "Link", code }, "Welcome")) && toast("This device is linked.");
  const { won = 0, lost = 0 } = session.profile?.stats ?? {};
  if (won + lost === 0) return go();
  confirmThat(
    "Link this device?",
    "It will leave this profile and its record, and join the other.",
    { Link: go },
  );
}

/** @param {Wire.ProfileInfo} profile */
function devices({ devices }) {
  const unlink = (/** @type {Wire.Device} */ { id, label }) =>
    confirmThat("Unlink that device?", `${label} will lose this profile.`, {
      Unlink: () => send({ type: "Unlink", device: id }),
    });
  const row = (/** @type {Wire.Device} */ it) =>
    h(
      "li.row",
      h(
        "span.about",
        h("bdi", it.label || "A device"),
        h("small", it.current ? "This device" : `Linked ${day(it.linked)}`),
      ),
      !it.current && button("Unlink", () => unlink(it), "danger"),
    );
  const shown = linkCode.answer;
  return panel(
    "Devices",
    h("ul.rows", devices.map(row)),
    shown
      ? h(
          "div.invitation",
          h("p.big-code", shown.code),
          h(
            "p",
            `Type this on the other device within ${counted(Math.round(shown.seconds / 60), "minute")}.`,
          ),
        )
      : button("Link another device", () => linkCode.load({ type: "GetLinkCode" })),
    lineForm("Code from another device", "Link", link, CODE_INPUT),
  );
}

function arrive() {
  linkCode.answer = undefined;
  send({ type: "GetProfile" });
}

export function profileScreen() {
  const { profile } = session;
  const rename = async (/** @type {string} */ name) =>
    Boolean(await ask({ type: "Rename", name }, "Profile"));
  return page(
    "Profile",
    arrive,
    profile && [
      h(
        "header.person",
        h("span.portrait", avatar(profile.name, { mood: "smug" })),
        h("h2", h("bdi", profile.name)),
      ),
      h(
        "div.columns",
        h(
          "div.stack",
          record(profile),
          panel("Name", lineForm("A new name", "Rename", rename, { maxlength: LONGEST_NAME })),
        ),
        h("div.stack", panel("Deck", skins()), devices(profile)),
      ),
    ],
  );
}
