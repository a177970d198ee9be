// The faces of the cards, 100 by 140. Even the letters are drawn, so no phone's fonts can spoil them.

import { isRed, JOKER, rankOf, rankSign, suitOf } from "../cards.js";
import { h } from "../dom.js";
import { court, jester } from "./courts.js";
import { drawing, filled, line, moved, once } from "./pen.js";

const [BLACK, RED, PURPLE, GOLD, PAPER] = ["#1d1a24", "#bf1e2e", "#5b2a86", "#c39a3f", "#fdf8ec"];
const UPSIDE_DOWN = "rotate(180 50 70)";

// It sets the pips apart from the index, which is all that shows of a card in a fan.
const FRAME = h("rect", {
  x: 28.5,
  y: 9,
  width: 43,
  height: 122,
  rx: 4,
  fill: "#f7ecd0",
  stroke: "#dcbf78",
});

// Each is 20 across, about the origin.
const SUITS = [
  "M0-10.5a4.9 4.9 0 0 1 4 7.7A4.9 4.9 0 1 1 1.1 4Q1.4 8 4 10.5h-8Q-1.4 8-1.1 4A4.9 4.9 0 1 1-4-2.8a4.9 4.9 0 0 1 4-7.7z",
  "M0-11Q3.6-4.8 8.6 0 3.6 4.8 0 11-3.6 4.8-8.6 0-3.6-4.8 0-11z",
  "M0 10.5C-3 5-10 1-10-4.4-10-11-1.6-11.6 0-5 1.6-11.6 10-11 10-4.4 10 1 3 5 0 10.5z",
  "M0-11C3-6 9.6-2.6 9.6 2.4 9.6 7.4 3.4 8.4 1 4.4Q1.4 8.4 4 10.5h-8Q-1.4 8.4-1 4.4C-3.4 8.4-9.6 7.4-9.6 2.4-9.6-2.6-3-6 0-11z",
];

// From 3 to the joker's star, each 16 by 24.
const LETTERS = [
  "M1.5 0h13L7 9.5C18 8.5 18 24 7.5 24Q3 24 .5 20.5",
  "M12 24V0L0 17h17",
  "M14 0H3L1.5 11C7 7 15.5 9 15.5 16.5S5 27 .5 20.5",
  "M12.5 0Q.5 2 .5 16.5a7.5 7.5 0 1 0 0-.1",
  "M.5 3V0h15Q7 11 6 24",
  "M8 10.8C-.5 10.8-.5 0 8 0s8.5 10.8 0 10.8C-2 10.8-2 24 8 24s10-13.2 0-13.2",
  "M3.5 24Q15.5 22 15.5 7.5a7.5 7.5 0 1 0 0 .1",
  "M-1 0v24M6.5 6a5.7 6 0 0 1 11.4 0v12a5.7 6 0 0 1-11.4 0z",
  "M7 0h9M12.5 0v17.5C12.5 26 .5 26 .5 17.5",
  "M.5 7.5a7.5 7.5 0 0 1 15 0v9a7.5 7.5 0 0 1-15 0zM8.5 17.5L17 26",
  "M1.5 0v24M15 0L1.5 15M6.5 10L16 24",
  "M0 24L8 0l8 24M2.8 17h10.4",
  "M1 6C1-2 15-2 15 6.5 15 13 1 16 1 24h14.5",
  "M8 3l2 6.5h6.5L11 13.5l2 6.5-5-4-5 4 2-6.5-5.5-4H6z",
];

const [LEFT, RIGHT] = [39.5, 60.5];
/** @param {number[]} heights */
const pairs = (...heights) =>
  heights.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
/** @param {number[]} heights */
const middles = (...heights) => heights.map((y) => [50, y]);
/** @type {Record<number, number[][]>} */
const PIPS = {
  15: middles(38, 102),
  3: middles(34, 70, 106),
  4: pairs(38, 102),
  5: [...pairs(38, 102), ...middles(70)],
  6: pairs(34, 70, 106),
  7: [...pairs(32, 70, 108), ...middles(51)],
  8: [...pairs(32, 70, 108), ...middles(51, 89)],
  9: [...pairs(28, 56, 84, 112), ...middles(70)],
  10: [...pairs(28, 56, 84, 112), ...middles(42, 98)],
};

/** @param {number} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size, turn = 0) =>
  moved(`translate(${x} ${y}) scale(${size}) rotate(${turn})`, filled(SUITS[suit], "currentColor"));

/** @param {number} rank @param {number} suit @param {string} ink */
function middle(rank, suit, ink) {
  if (rank === JOKER) return jester();
  if (rank in PIPS) {
    const size = Math.max(0.74, Math.min(1.25, 1.8 / Math.sqrt(PIPS[rank].length)));
    return [FRAME, PIPS[rank].map(([x, y]) => pip(suit, x, y, size, y > 70 ? 180 : 0))];
  }
  if (rankSign(rank) === "A") {
    const flourish = line("M50 30l3 4-3 4-3-4zM36 38q7 1 8-4M64 38q-7 1-8-4", GOLD, 1.3);
    return [flourish, moved(UPSIDE_DOWN, flourish), pip(suit, 50, 70, 2.1)];
  }
  const figure = court(rankSign(rank), ink === RED);
  return [FRAME, figure, moved(UPSIDE_DOWN, figure)];
}

export const cardFace = once((/** @type {number} */ card) => {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const ink = rank === JOKER ? PURPLE : isRed(card) ? RED : BLACK;
  const index = [
    moved("translate(7 9)", line(LETTERS[rank - 3], ink, 4)),
    rank !== JOKER && pip(suit, 15, 49.5, 0.98),
  ];
  return drawing(
    "face",
    "0 0 100 140",
    h("rect", { width: 100, height: 140, rx: 8, fill: PAPER }),
    h("g", { color: ink }, middle(rank, suit, ink), index, moved(UPSIDE_DOWN, index)),
  );
});

/** A card at the size of a word. */
export const cardChip = once((/** @type {number} */ card) =>
  h(
    "span.card-chip",
    { class: { red: isRed(card) }, "aria-hidden": true },
    rankSign(rankOf(card)),
    rankOf(card) !== JOKER && drawing("suit", "-11 -11 22 22", pip(suitOf(card), 0, 0, 1)),
  ),
);
