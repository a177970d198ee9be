// The table itself: the seats, the pile, and what is in force.

import { cardFace } from "../art/faces.js";
import { h } from "../dom.js";
import { inForce } from "../labels.js";
import { lastIndexIn } from "../lists.js";
import { cardNames, moveName } from "../names.js";
import { isStill } from "../preferences.js";
import { _, listed, pieces, say } from "../speech.js";
import { isShort } from "./layout.js";
import { seats } from "./seats.js";
import { chipRow, taxPanel } from "./taxes.js";

const PLAYS_SHOWN = 3;

/** Slides a play in from whoever made it. @param {HTMLElement} element @param {number} player */
function slideIn(element, player) {
  const hand =
    document.querySelector(`.seat.near[data-player="${player}"]`) &&
    document.querySelector(".hand");
  const from = (
    hand ?? element.closest(".table")?.querySelector(`.seat[data-player="${player}"]`)
  )?.getBoundingClientRect();
  if (!from || isStill() || element.nextSibling) return;
  const to = element.getBoundingClientRect();
  const dx = from.x + from.width / 2 - to.x - to.width / 2;
  const dy = from.y + from.height / 2 - to.y - to.height / 2;
  const start = { transform: `translate(${dx}px, ${dy}px) scale(${hand ? 1 : 0.4})`, offset: 0 };
  element.animate([start], { duration: 280, easing: "cubic-bezier(.2, .8, .3, 1)" });
}

/** The trick on the table, and the one before it while that is swept away. @param {Wire.View} view */
function tricks(view) {
  /** @type {Array<Array<Wire.Played & { at: number }>>} */
  const all = [[]];
  view.history.forEach((event, at) => {
    if (event.type === "Cleared") all.push([]);
    if (event.type === "Played") all[all.length - 1].push({ ...event, at });
  });
  const drawn = all.slice(-2).map((plays, at, shown) => {
    const isSwept = at < shown.length - 1;
    const key = `${view.round}.${all.length - shown.length + at}`;
    const props = {
      key,
      class: { swept: isSwept, followed: isSwept && shown[at + 1].length },
      "aria-hidden": isSwept,
    };
    return h(
      "div.trick",
      props,
      plays.slice(-PLAYS_SHOWN).map((it, index, { length }) => play(view, it, length - 1 - index)),
    );
  });
  return h("div.pile", { role: "group", "aria-label": _("Pile") }, drawn);
}

/** @param {Wire.View} view @param {Wire.Played & { at: number }} played @param {number} depth */
function play(view, { at, player, move }, depth) {
  return h(
    "div.play",
    {
      key: at,
      role: "img",
      "aria-label": `${view.players[player]}: ${listed(cardNames(move.cards))}`,
      "aria-hidden": depth > 0,
      class: { beaten: depth > 0 },
      style: { "--depth": depth, "--tilt": `${((at * 7) % 11) - 5}deg`, "--of": move.cards.length },
      mounted: (/** @type {HTMLElement} */ element) => slideIn(element, player),
    },
    move.cards.map((card) => h("div.card", cardFace(card))),
    depth === 0 &&
      h(
        "p.caption",
        h("bdi.name", view.players[player]),
        move.run && h("span", say(moveName(move))),
      ),
  );
}

/** Cards that were discarded face up stay in sight until the trick after theirs is over.
 * @param {Wire.View} view */
function discards({ history, players }) {
  const at = lastIndexIn(history, (it) => it.type === "Discarded");
  const event = history[at];
  const clears = history.slice(at).filter((it) => it.type === "Cleared");
  if (event?.type !== "Discarded" || clears.length > 1) return null;
  const things = { name: players[event.player], cards: chipRow(event.cards) };
  return h("li", { key: at }, pieces("{name} discarded {cards}", things));
}

/** @param {Wire.Decree} decree */
export const decreeLine = ({ name, text }) =>
  h("p.decree", pieces("{name} decrees: {text}", { name: h("bdi", name), text: h("bdi", text) }));

/** `table` is null in a replay.
 * @param {Wire.View} view @param {import("../protocol/mirror.js").TableMirror | null} table */
export function felt(view, table) {
  const { revolution } = view.conditions;
  const taxation = taxPanel(view);
  return h(
    "section.table",
    { "aria-label": _("Table"), class: { revolution, short: isShort() } },
    h("div.rail", h("div.felt", h("span.crest", { class: { covered: taxation || view.pile } }))),
    h(
      "div.centre",
      taxation || tricks(view),
      h(
        "ul.conditions",
        Object.entries(inForce(view)).map(([option, said]) =>
          h("li", { key: option, class: { revolt: option === "revolution" } }, say(said)),
        ),
        discards(view),
      ),
    ),
    seats(view, table),
  );
}
