// The jack, queen and king, as the top half of a card, and the jester.

import { filled, line, mirrored, moved, oval } from "./pen.js";

const [GOLD, INK, SKIN, ERMINE] = ["#d9a93c", "#2a2030", "#f3cfa8", "#fffdf6"];
const [CRIMSON, NAVY, PURPLE] = ["#b5222f", "#24407a", "#5b2a86"];

const head = [
  oval(50, 39, 9.5, SKIN, 11),
  mirrored(oval(46, 38, 1.1, INK), line("M43.5 35.2q2.5-1.5 4.5 0", INK, 0.7)),
  mirrored(oval(44, 42.5, 1.9, "#eba58e", 1.3)),
  line("M50 39l-1 3.5h1.6", "#b9805c", 0.7),
];

/** @param {string} robe @param {string} trim */
const shoulders = (robe, trim) => [
  filled("M29 70V63Q31 53 44 50h12Q69 53 71 63v7z", robe),
  filled("M43 51h14l-2 19H45z", trim),
  mirrored(line("M42 52l2.5 17.5", GOLD, 1.6), oval(35, 62, 1.3, GOLD), oval(38, 67, 1.3, GOLD)),
  oval(50, 70, 3.4, GOLD),
];

/** @type {Record<string, (robe: string, trim: string) => import("../dom.js").Child>} */
const FIGURES = {
  K: (robe, trim) => [
    shoulders(robe, trim),
    mirrored(filled("M30 60Q33 52 43 49l5 9Q38 62 30 60z", ERMINE), oval(37, 57, 0.8, INK, 1.4)),
    mirrored(filled("M41 29Q35 40 37 48q5 2 7-3z", "#b9b4ae")),
    head,
    filled("M40.5 42Q42 56 50 61q8-5 9.5-19Q55 47 50 45q-5 2-9.5-3z", "#d9d4cc"),
    mirrored(filled("M50 43.5q-4-1-8 4 5 1 8-2z", "#8f8a86")),
    filled("M42 26q8-14 16 0z", robe),
    filled("M39.5 31L36 17l8 6 6-10 6 10 8-6-3.5 14z", GOLD),
    mirrored(oval(36, 16.5, 1.6, GOLD), oval(44, 28, 1.1, trim)),
    oval(50, 27, 1.7, robe),
  ],
  Q: (robe, trim) => [
    mirrored(filled("M50 25C36 25 39 40 34 50q0 7 16 6z", "#7a3e1d")),
    shoulders(robe, trim),
    filled("M46 47h8l4 5q-8 11-16 0z", SKIN),
    [44, 47, 50, 53, 56].map((x) => oval(x, 55 - (x - 50) ** 2 / 12, 1.2, ERMINE)),
    head,
    mirrored(filled("M50 27v3Q46 35 40 36q-1-9 10-9z", "#7a3e1d"), oval(40.3, 44.5, 1.2, ERMINE)),
    filled("M47 45.5q3-1.5 6 0-3 3-6 0z", CRIMSON),
    filled("M41 29l-2-9 6 4 5-9 5 9 6-4-2 9q-9-3-18 0z", GOLD),
    mirrored(oval(39, 19.5, 1.4, trim)),
    oval(50, 15, 1.6, trim),
  ],
  J: (robe, trim) => [
    shoulders(robe, trim),
    mirrored(filled("M41 30Q36 40 37 47q4 3 8-1z", "#c98a2b")),
    [40, 45, 50, 55, 60].map((x) => oval(x, 53 - (x - 50) ** 2 / 50, 3.2, ERMINE)),
    head,
    line("M47 45.5q3.5 2 6.5-.8", "#9c4a3a", 0.9),
    filled("M54 26Q56 12 70 12 68 24 54 26z", trim),
    line("M55 25q5-8 12-11", GOLD, 0.7),
    filled("M40 32C30 27 40 19 51 20s17 7 9 12z", robe),
    line("M40 31.5q10-2.5 20 0", GOLD, 2.2),
  ],
};

/** @param {string} sign @param {boolean} red */
export const court = (sign, red) => FIGURES[sign](red ? CRIMSON : NAVY, red ? NAVY : CRIMSON);

export const jester = () =>
  moved(
    "translate(-30 8) scale(1.6)",
    filled("M50 46l-17 8 9 1-3 9 8-5 3 10 3-10 8 5-3-9 9-1z", PURPLE),
    mirrored(oval(33, 54, 1.7, GOLD), oval(39, 64, 1.7, GOLD)),
    oval(50, 69, 1.7, GOLD),
    head,
    filled("M45 44h10q-5 7-10 0z", CRIMSON),
    filled("M44 31Q44 18 51 12q0 9 6 19z", "#1f7a5a"),
    mirrored(filled("M50 31L40.5 34Q39 25 32 30q4-16 18 1z", CRIMSON), oval(32, 31, 1.8, GOLD)),
    oval(51, 12, 1.8, GOLD),
    line("M40.5 33q9.5-4 19 0", GOLD, 2),
  );
