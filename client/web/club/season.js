// A season: who leads it or won it, how they got there, and its table.

import { h } from "../dom.js";
import { LONGEST_FIELD } from "../protocol/shapes.js";
import { go } from "../router.js";
import { Lookup, page, recordTabs } from "../screens/page.js";
import { session } from "../session.js";
import { _, listed, shownName } from "../speech.js";
import { lineForm, panel, select } from "../widgets.js";
import { confirmAndAdminister } from "./acts.js";
import { face, nightCount, race, seasonName, seasonTable } from "./parts.js";

const season = new Lookup("Season");

/** A closed season is known by its number, and an open one by its table.
 * @param {Wire.SeasonSummary} summary */
const addressOf = ({ id, table }) => (id ? String(id) : `at-${table}`);

/** @param {string} address @returns {Wire.GetSeason} */
const requestFor = (address) =>
  address.startsWith("at-")
    ? { type: "GetSeason", table: address.slice(3) }
    : { type: "GetSeason", id: Number(address) || 0 };

/** @param {Wire.SeasonInfo} info */
function leaders({ summary, nights, lines }) {
  const names = lines.filter((it) => it.rank === 1).map((it) => it.name);
  const honour = names.length > 1 ? _("Joint champions") : _("Champion");
  return h(
    "header.laurels",
    h(
      "div.throne",
      names.slice(0, 4).map((it) => face(it, summary.id > 0)),
    ),
    h("p.eyebrow", summary.id ? honour : _("In the lead")),
    h("h2", h("bdi", listed(names.map(shownName)))),
    h("small", h("bdi", seasonName(summary)), " · ", nightCount(nights)),
  );
}

/** @param {Wire.SeasonInfo} info */
function chooser({ summary, seasons }) {
  const names = new Map([summary, ...seasons].map((it) => [addressOf(it), seasonName(it)]));
  const show = (/** @type {string} */ address) => go(`season/${address}`);
  const name = (/** @type {string} */ address) => names.get(address) ?? "";
  return (
    names.size > 1 && select(_("Season"), addressOf(summary), seasons.map(addressOf), show, name)
  );
}

/** @param {string} table @param {() => unknown} load */
function closing(table, load) {
  const close = (/** @type {string} */ name) =>
    confirmAndAdminister(
      _("This names its champion and opens the next. It cannot be undone."),
      _("Close the season"),
      { type: "CloseSeason", name, table },
      load,
    );
  return panel(
    _("Close the season"),
    lineForm(_("A name for it"), _("Close it"), close, { maxlength: LONGEST_FIELD }),
  );
}

/** Until the next season has a night, the one to see is that which has just closed.
 * @param {string} address */
async function fetchSeason(address) {
  const {
    summary,
    lines = [],
    seasons = [],
  } = (await season.load(requestFor(address)))?.info ?? {};
  const closed = seasons.find((it) => it.id && it.table === summary?.table);
  if (!address && !lines.length && closed) await season.load(requestFor(addressOf(closed)));
}

export function seasonScreen(address = "") {
  const load = () => fetchSeason(address);
  const info = season.answer?.info;
  const body = () => {
    if (!info) return season.placeholder();
    if (!info.lines.length) {
      return h(
        "section.panel",
        h("p.empty", _("A season begins with a night of two people or more.")),
      );
    }
    const chart = race(info);
    return [
      leaders(info),
      chart && panel(_("Night by night"), chart),
      panel(_("The season’s table"), seasonTable(info, session.profile?.id)),
      session.profile?.owner && !info.summary.id && closing(info.summary.table, load),
    ];
  };
  return page(_("Season"), load, recordTabs("season"), info && chooser(info), body());
}
