// The parlor's guests: an animal in evening dress for each name, whose face follows its fortunes.

import { drawing, filled, line, mirrored, once, oval } from "./pen.js";

const [INK, CREAM, PINK, GOLD] = ["#2b1b17", "#fff3df", "#ee9d9d", "#f0c65a"];

/** @param {string} fur */
const pointedEars = (fur, inner = PINK) =>
  mirrored(
    filled("M23 44Q17 26 22 12q15 4 24 17z", fur),
    filled("M27 34q-3-8-1-15 8 4 11 10z", inner),
  );
/** @param {string} fur */
const roundEars = (fur, inner = PINK, size = 11) =>
  mirrored(oval(26, 28, size, fur), oval(26, 28, size * 0.55, inner));
const nose = filled("M45 56q5-2.5 10 0-1.5 5.5-5 5.5T45 56z", INK);
const muzzle = [oval(50, 64, 14, CREAM, 11), nose];
const whiskers = mirrored(line("M33 60l-17-3M33 64l-16 3", CREAM, 1.2));
const mane = Array.from({ length: 12 }, (_, at) =>
  oval(
    50 + 29 * Math.sin((at * Math.PI) / 6),
    50 + 27 * Math.cos((at * Math.PI) / 6),
    11,
    "#9a4d1c",
  ),
);

// Each has a backdrop, its fur, what lies behind the head, and what lies on it.
const ANIMALS = [
  {
    wall: "#2f6f62",
    fur: "#e57a33",
    behind: pointedEars("#e57a33", INK),
    front: [mirrored(filled("M20 53q18-1 30 9v16Q24 77 20 53z", CREAM)), nose],
  },
  {
    wall: "#8a3550",
    fur: "#98a0ad",
    behind: pointedEars("#98a0ad"),
    front: [muzzle, whiskers, line("M50 26v8M43 27l1 6M57 27l-1 6", "#666d7b", 2.4)],
  },
  { wall: "#39629c", fur: "#a06a40", behind: roundEars("#a06a40", "#dcb088"), front: muzzle },
  {
    wall: "#6a4a9c",
    fur: "#f1e6da",
    behind: mirrored(oval(37, 18, 8, "#f1e6da", 19), oval(37, 18, 3.8, PINK, 13)),
    front: [oval(50, 58, 4, "#d9727c", 3), mirrored(oval(30, 60, 5, "#f6c5c0", 3.5))],
  },
  {
    wall: "#a8782c",
    fur: "#73543f",
    behind: mirrored(filled("M22 42L19 18l24 10z", "#73543f")),
    front: [
      mirrored(oval(38, 48, 13, CREAM)),
      oval(50, 67, 11, "#c9a582", 8),
      filled("M45 54h10l-5 9z", "#e8a020"),
    ],
  },
  {
    wall: "#2c7489",
    fur: "#f3b0ab",
    behind: mirrored(filled("M22 42Q13 28 19 20q15 0 23 9z", "#e08b8b")),
    front: [oval(50, 58, 10, "#e08b8b", 6.5), mirrored(oval(46.5, 58, 1.6, "#8c4545", 2.4))],
  },
  {
    wall: "#96402f",
    fur: "#7fb952",
    behind: mirrored(oval(34, 33, 13, "#7fb952")),
    front: [
      oval(50, 68, 20, "#dcebb0", 9),
      mirrored(oval(38, 46, 8.5, CREAM), oval(47, 57, 1, INK)),
    ],
  },
  {
    wall: "#4f7d3a",
    fur: "#f7f2ea",
    behind: roundEars("#3a3540", "#3a3540"),
    front: [mirrored(oval(37, 48, 9, "#55505c", 10.5), oval(38, 47, 5.5, CREAM)), nose],
  },
  {
    wall: "#46508f",
    fur: "#c4b4ac",
    behind: roundEars("#c4b4ac", PINK, 16),
    front: [oval(50, 59, 4, "#c9606c", 3.2), whiskers],
  },
  {
    wall: "#7c2f66",
    fur: "#eab54f",
    behind: [mane, roundEars("#eab54f", "#b9772a", 7)],
    front: muzzle,
  },
];

const openEyes = (glance = 0) =>
  [38, 62].map((x) => [
    oval(x + glance, 47 - glance, 3.5, INK, 4),
    oval(x + glance + 1.2, 45.5 - glance, 1.2, "#fff"),
  ]);
/** @param {string} d */
const feature = (d) => line(d, INK, 2.2);

const MOODS = {
  calm: [openEyes(), feature("M44 66q6 4 12 0")],
  thinking: [openEyes(1.5), feature("M57 37q5-4 11-1M45 68l10-1.5")],
  smug: [
    mirrored(filled("M33.5 46h9a4.5 4.5 0 0 1-9 0z", INK), feature("M32 45.5h11")),
    feature("M43 67q9 4 15-3"),
  ],
  glum: [openEyes(-1), mirrored(feature("M32 41l10-3")), feature("M44 69q6-4 12 0")],
  joyful: [
    mirrored(feature("M33 49q5-8 10 0")),
    filled("M41 64h18q-1 10-9 10t-9-10z", "#7c2229"),
    oval(50, 71.5, 4, PINK, 2.2),
  ],
  tearful: [
    mirrored(
      feature("M33 46q5 5 10 0M32 41l10-3"),
      filled("M34 51q-6 10 0 11 6-1 0-11z", "#7cc8f5"),
    ),
    filled("M43 72q7-13 14 0z", "#7c2229"),
  ],
};

/** @typedef {keyof typeof MOODS} Mood */

const eveningDress = [
  filled("M10 104Q12 80 38 76h24q26 4 28 28z", "#201a26"),
  filled("M37 76h26L50 104z", CREAM),
  mirrored(filled("M50 85l-11-6v12z", "#c22b3a")),
  oval(50, 85, 2.8, "#8f1c29"),
];
const monocle = [line("M53 47a9 9 0 1 0 0-.1", GOLD, 2), line("M70 51q7 14 3 28", GOLD, 1)];

const portrait = once(
  (/** @type {number} */ animal, /** @type {Mood} */ mood, /** @type {boolean} */ isBot) => {
    const { wall, fur, behind, front } = ANIMALS[animal];
    const head = oval(50, 52, 30, fur, 26.5);
    const parts = [oval(50, 50, 72, wall), behind, eveningDress, head, front, MOODS[mood]];
    return drawing("avatar", "2 2 96 96", parts, isBot && monocle);
  },
);

/** @param {string} name */
const favourite = (name) =>
  [...name].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 9973, 7) % ANIMALS.length;

/**
 * A name keeps its animal everywhere, unless someone before it in the `company` has that one.
 * @param {string} name @param {{ company?: string[], mood?: Mood, isBot?: boolean }} [how]
 */
export function avatar(name, { company = [], mood = "calm", isBot = false } = {}) {
  const before = company.slice(0, Math.min(ANIMALS.length, Math.max(0, company.indexOf(name))));
  /** @type {number[]} */
  const taken = [];
  for (const other of [...before, name]) {
    let animal = favourite(other);
    while (taken.includes(animal) && taken.length < ANIMALS.length)
      animal = (animal + 1) % ANIMALS.length;
    taken.push(animal);
  }
  return portrait(taken[taken.length - 1], mood, isBot);
}
