// Someone's page: their rating over time, their nights, and their record against each rival.

import { h } from "../dom.js";
import { ordinal } from "../names.js";
import { Lookup, page } from "../screens/page.js";
import { record } from "../screens/profile.js";
import { _, day, decimal, shownName } from "../speech.js";
import { link, panel, personLink } from "../widgets.js";
import { chart } from "./chart.js";
import { face, nightCount } from "./parts.js";

const person = new Lookup("Person");

/** @param {Wire.PersonInfo} info */
function ratingChart({ name, ratings }) {
  if (ratings.length < 2) return null;
  const [first, last] = [ratings[0], ratings[ratings.length - 1]];
  const label = _("From {first} to {last}", { first: first.rating, last: last.rating });
  const line = { values: ratings.map((it) => it.rating), mark: face(name) };
  return panel(_("Rating"), chart(label, [line], [day(first.at), day(last.at)]));
}

/** @param {Wire.Attendance} attendance */
const nightRow = ({ night, date, rank, players, score }) =>
  h(
    "li.row",
    h(
      "span.about",
      link(`night/${night}`, day(date)),
      h("small", _("{place} of {count}", { place: ordinal(rank - 1), count: players })),
    ),
    h("b.total", decimal(score)),
  );

/** @param {Wire.Rivalry} rival */
function rivalRow(rival) {
  const { ahead, level, behind } = rival;
  return h(
    "li.row",
    face(rival.name),
    h(
      "span.about",
      personLink(rival),
      h(
        "span.balance",
        [ahead, level, behind].map((it) => h("i", { style: { "flex-grow": it } })),
      ),
      h("small", _("Ahead {ahead} · level {level} · behind {behind}", { ahead, level, behind })),
    ),
  );
}

export function personScreen(id = "") {
  const info = person.answer?.info;
  return page(
    _("Player"),
    () => person.load({ type: "GetPerson", person: Number(id) || 0 }),
    info
      ? [
          h("header.person", face(info.name), h("h2", h("bdi", shownName(info.name)))),
          ratingChart(info),
          h(
            "div.columns",
            h(
              "div.stack",
              record(_("noun|Record"), info),
              info.rivals.length > 0 &&
                panel(_("Rivals, by nights"), h("ol.rows", info.rivals.map(rivalRow))),
            ),
            panel(nightCount(info.night_count), h("ol.rows", info.nights.map(nightRow))),
          ),
        ]
      : person.placeholder(),
  );
}
