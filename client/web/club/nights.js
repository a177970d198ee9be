// Past nights: the list, and one night's podium, standings and matches.

import { h } from "../dom.js";
import { go } from "../router.js";
import { Lookup, page, recordTabs } from "../screens/page.js";
import { matchRow } from "../screens/records.js";
import { podium, standingRows } from "../screens/standings.js";
import { session } from "../session.js";
import { _, day, listed, ngettext, shownName } from "../speech.js";
import { button, link, panel } from "../widgets.js";
import { administer } from "./acts.js";
import { face } from "./parts.js";

const nights = new Lookup("Nights");
const night = new Lookup("PastNight");

/** @param {Wire.NightSummary} summary */
const particulars = ({ table, players, struck, on }) =>
  [
    table,
    ngettext("{count} player", "{count} players", players),
    on && _("night|Still going"),
    struck && _("Left out of the season"),
  ]
    .filter(Boolean)
    .join(" · ");

/** @param {Wire.NightSummary} summary */
function nightRow(summary) {
  const names = summary.podium.filter((it) => it.rank === 1).map((it) => it.name);
  return h(
    "li.row",
    { key: summary.id },
    names.length > 0 && face(names[0], !summary.on),
    h(
      "span.about",
      link(`night/${summary.id}`, day(summary.date)),
      h("bdi", listed(names.map(shownName))),
      h("small", particulars(summary)),
    ),
  );
}

export function nightsScreen(before = "") {
  const found = nights.answer;
  const oldest = found?.nights[found.nights.length - 1];
  return page(
    _("Nights"),
    () => nights.load({ type: "GetNights", before: Number(before) || null }),
    recordTabs("nights"),
    found
      ? h(
          "section.panel",
          oldest
            ? h("ol.rows", found.nights.map(nightRow))
            : h("p.empty", _("No night has been played yet.")),
        )
      : nights.placeholder(),
    found?.more && button(_("Older nights"), () => go(`nights/${oldest?.id}`)),
  );
}

/** @param {Wire.NightSummary} summary @param {() => unknown} load */
function strikeButton({ id, struck }, load) {
  const label = struck ? _("Count it in the season again") : _("Leave it out of the season");
  const strike = () =>
    administer(label, { type: "StrikeNight", night: `#${id}`, struck: !struck }, load);
  return button(label, strike);
}

export function nightScreen(id = "") {
  const load = () => night.load({ type: "GetNight", night: Number(id) || 0 });
  const info = night.answer?.info;
  const isMine = (/** @type {Wire.NightLine} */ it) => it.person === session.profile?.id;
  return page(
    _("A night"),
    load,
    info
      ? [
          h(
            "header.laurels",
            h("h2", day(info.summary.date)),
            h("small", particulars(info.summary)),
          ),
          podium(info.summary.podium),
          h(
            "div.columns",
            panel(_("Standings"), standingRows(info.lines, isMine)),
            panel(_("Matches"), h("ol.rows", info.matches.map(matchRow))),
          ),
          session.profile?.owner && strikeButton(info.summary, load),
        ]
      : night.placeholder(),
  );
}
