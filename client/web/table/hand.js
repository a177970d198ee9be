// The fan of cards, which can be tapped, dragged to the pile, or walked with the arrow keys.

import { cardFace } from "../art/faces.js";
import { arranged, rankOf, suitOf } from "../cards.js";
import { h } from "../dom.js";
import { lastOf } from "../lists.js";
import { cardName } from "../names.js";
import { announce } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { received } from "../protocol/view.js";
import { _, say } from "../speech.js";
import { iconButton } from "../widgets.js";
import { layout } from "./layout.js";
import { choose, commit } from "./turn.js";

/** @typedef {import("./turn.js").Turn} Turn */

const NARROWEST_STEP = 28; // Pixels of each card that a thumb needs.
const MOST_ROWS = 3;
const DRAG_STARTS = 14;
const PILE_REACH = 0.36; // How near the middle a card must be dropped, as a share of the table.

/** @type {{ x: number, y: number, dx: number, dy: number, isMoving: boolean, isOverPile: boolean } | null} */
let drag = null;
let wasDragged = false;
let focused = "";
/** Of equal cards, those that the player means to be chosen. @type {string[]} */
let meant = [];

/** @param {Wire.View} view */
export const sortedHand = ({ hand, conditions }) =>
  arranged(hand, conditions.pack, preferences.bySuit);

export function resort() {
  prefer({ bySuit: !preferences.bySuit });
  announce(preferences.bySuit ? _("Sorted by suit.") : _("Sorted by rank."));
}

export const sortButton = () =>
  preferences.bySuit
    ? iconButton("ranks", _("Sort by rank"), resort)
    : iconButton("suits", _("Sort by suit"), resort);

/** The cards in rows of even length, with a rank or a suit kept together where it can be.
 * @param {number[]} cards @returns {Array<{ row: number, at: number, of: number }>} */
function spots(cards) {
  const fit = Math.floor((innerWidth - 60) / NARROWEST_STEP) + 1;
  const rows = layout() === "upright" ? Math.min(MOST_ROWS, Math.ceil(cards.length / fit)) : 1;
  const kindOf = preferences.bySuit ? suitOf : rankOf;
  const ends = Array.from({ length: rows }, (_, row) => {
    const even = Math.floor((cards.length * (row + 1)) / rows);
    const isBreak = (/** @type {number} */ at) => kindOf(cards[at]) !== kindOf(cards[at - 1]);
    return [even, even - 1, even + 1].find(isBreak) ?? even;
  });
  return cards.map((_, index) => {
    const row = ends.findIndex((end) => index < end);
    const start = ends[row - 1] ?? 0;
    return { row, at: index - start, of: ends[row] - start };
  });
}

/** With two decks a card can be held twice. @param {number[]} cards @param {number} index */
const copyNumber = (cards, index) => index - cards.indexOf(cards[index]);

/** @param {number[]} cards @param {number} index */
const cardKey = (cards, index) => `${cards[index]}.${copyNumber(cards, index)}`;

/** @param {number[]} cards @param {(index: number, key: string, style: object) => any} draw
 * @param {import("../dom.js").Props} props */
function fan(cards, draw, props = {}) {
  const places = spots(cards);
  const drawn = places.map(({ row, at, of }, index) =>
    draw(index, cardKey(cards, index), { "--row": row, "--at": at, "--of": of, "--index": index }),
  );
  const style = { ...props.style, "--rows": (lastOf(places)?.row ?? 0) + 1 };
  return h("div.hand", { role: "group", "aria-label": _("Your hand"), ...props, style }, drawn);
}

/** A hand that is only to be looked at. @param {Wire.View} view */
export function shownHand(view) {
  const cards = sortedHand(view);
  return fan(cards, (index, key, style) =>
    h(
      "div.card",
      { key, style, role: "img", "aria-label": say(cardName(cards[index])) },
      cardFace(cards[index]),
    ),
  );
}

/** @param {Turn} turn */
export function hand({ view, chooser, chosen }) {
  const [cards, gifts] = [sortedHand(view), received(view)];
  const keys = cards.map((_, index) => cardKey(cards, index));
  const tabStop = keys.includes(focused) ? focused : keys[0];
  const byIntent = [...new Set([...meant.filter((it) => keys.includes(it)), ...keys])];
  const raised = [...new Set(chosen)].flatMap((card) =>
    byIntent
      .filter((key) => cards[keys.indexOf(key)] === card)
      .slice(0, chosen.filter((it) => it === card).length),
  );
  const draw = (
    /** @type {number} */ index,
    /** @type {string} */ key,
    /** @type {object} */ style,
  ) => {
    const card = cards[index];
    const isAmong = (/** @type {number[]} */ some) =>
      some.filter((it) => it === card).length > copyNumber(cards, index);
    const [isChosen, isReceived, isDim] = [
      raised.includes(key),
      isAmong(gifts),
      !chooser.isBright(card),
    ];
    const notes = [
      say(cardName(card)),
      isReceived && _("card|received"),
      isDim && _("card|not playable"),
    ];
    const setChosen = (/** @type {boolean} */ wanted) => {
      meant = wanted ? [key, ...raised] : raised.filter((it) => it !== key);
      choose(card, wanted);
    };
    const props = {
      key,
      style,
      class: { dim: isDim, received: isReceived },
      tabindex: key === tabStop ? 0 : -1,
      "aria-label": notes.filter(Boolean).join(", "),
      "aria-pressed": isChosen,
      onfocus: () => {
        focused = key;
      },
      onclick: (/** @type {MouseEvent} */ event) =>
        (wasDragged && event.detail) || setChosen(!isChosen),
      ...dragging(() => isChosen || setChosen(true)),
    };
    return h("button.card", props, cardFace(card));
  };
  return fan(cards, draw, {
    key: view.round,
    style: { "--drag-x": `${drag?.dx ?? 0}px`, "--drag-y": `${drag?.dy ?? 0}px` },
  });
}

/** Classes for the whole screen, since the felt shows where a card can be dropped. */
export const dragLooks = () => ({
  dragging: drag?.isMoving,
  "over-pile": drag?.isMoving && drag.isOverPile,
});

/** @param {PointerEvent} event */
function isNearPile({ clientX, clientY }) {
  const box = document.querySelector(".centre")?.getBoundingClientRect();
  if (!box) return false;
  const [x, y] = [(clientX - box.x) / box.width, (clientY - box.y) / box.height];
  return Math.hypot(x - 0.5, y - 0.5) < PILE_REACH;
}

/** @param {() => void} pickUp */
function dragging(pickUp) {
  return {
    onpointerdown(/** @type {PointerEvent & { currentTarget: Element }} */ event) {
      drag = {
        x: event.clientX,
        y: event.clientY,
        dx: 0,
        dy: 0,
        isMoving: false,
        isOverPile: false,
      };
      wasDragged = false;
      event.currentTarget.setPointerCapture(event.pointerId);
    },
    onpointermove(/** @type {PointerEvent} */ event) {
      if (!drag || !event.buttons) return;
      Object.assign(drag, { dx: event.clientX - drag.x, dy: event.clientY - drag.y });
      drag.isOverPile = isNearPile(event);
      if (drag.isMoving || drag.dy > -DRAG_STARTS) return;
      drag.isMoving = wasDragged = true;
      pickUp();
    },
    onpointerup() {
      if (drag?.isMoving && drag.isOverPile) commit();
      drag = null;
    },
    onpointercancel() {
      drag = null;
    },
  };
}

/** Moves the keyboard's focus along the hand. @param {number} step */
export function walkHand(step) {
  /** @type {HTMLElement[]} */
  const cards = Array.from(document.querySelectorAll("button.card"));
  const at = cards.findIndex((it) => it.matches(":focus"));
  cards[((at < 0 ? Math.min(step, 0) : at + step) + cards.length) % cards.length]?.focus();
}
