import { preferences } from "../preferences.js";
import { audioTime, hertz, noise, tone } from "./synth.js";

/** Each chord is its length in beats, then its notes.
 * @param {number} from @param {number} beat @param {number[][]} chords */
function brass(from, beat, chords) {
  let at = from;
  for (const [beats, ...notes] of chords) {
    const length = beats * beat * 1.1;
    for (const pitch of notes.flatMap((it) => [hertz(it), hertz(it + 0.08)])) {
      const volume = 0.06 / Math.sqrt(notes.length);
      tone({
        at,
        length,
        pitch,
        volume,
        wave: "sawtooth",
        brightness: 3000,
        attack: 0.03,
        hold: 0.6,
      });
    }
    at += beats * beat;
  }
}

/** @param {number} at */
function knock(at) {
  tone({ at, length: 0.13, pitch: 230, glideTo: 85, volume: 0.45 });
  noise({ at, length: 0.06, pitch: 950, volume: 0.4 });
}

/** @param {number} at @param {number} seconds */
function drumRoll(at, seconds) {
  for (let time = 0; time < seconds; time += 0.045) {
    noise({ at: at + time, length: 0.08, pitch: 1500, volume: 0.05 + (0.2 * time) / seconds });
  }
}

/** @satisfies {Record<string, (at: number) => void>} */
const EFFECTS = {
  snap(at) {
    noise({ at, length: 0.07, pitch: 2800, volume: 0.4 });
    tone({ at, length: 0.05, pitch: 170, volume: 0.15 });
  },
  pass: (at) => tone({ at, length: 0.07, pitch: 150, glideTo: 100, volume: 0.16 }),
  deal(at) {
    for (let card = 0; card < 10; card++)
      noise({ at: at + card * 0.05, length: 0.04, pitch: 3400, volume: 0.15 });
  },
  turn(at) {
    tone({ at, length: 0.5, pitch: hertz(81), volume: 0.07 });
    tone({ at: at + 0.09, length: 0.7, pitch: hertz(88), volume: 0.06 });
  },
  gavel(at) {
    knock(at + 0.2);
    knock(at + 0.37);
  },
  revolution(at) {
    drumRoll(at, 0.5);
    brass(at + 0.5, 0.16, [
      [1, 55, 62],
      [4, 51, 58, 63],
    ]);
  },
  fanfare: (at) =>
    brass(at, 0.12, [
      [1, 67],
      [1, 72],
      [1, 76],
      [2, 72, 79],
      [1, 76],
      [6, 64, 72, 79],
    ]),
  coronation(at) {
    drumRoll(at, 0.7);
    brass(at + 0.7, 0.13, [
      [1, 67],
      [1, 67],
      [1, 67],
      [4, 60, 64, 72],
      [2, 65, 69, 74],
      [4, 60, 67, 76],
      [1, 69, 77],
      [1, 67, 76],
      [1, 69, 77],
      [4, 55, 71, 74, 79],
      [12, 48, 64, 67, 72, 84],
    ]);
    noise({ at: at + 3.3, length: 1.8, pitch: 7000, volume: 0.16 });
  },
  whistle(at) {
    tone({ at, length: 0.2, pitch: 900, glideTo: 1600, volume: 0.12, attack: 0.03, hold: 0.9 });
    tone({ at: at + 0.18, length: 1, pitch: 1600, glideTo: 280, volume: 0.12, hold: 0.8 });
  },
};

/** @param {keyof typeof EFFECTS} name */
export function playEffect(name, delay = 0) {
  const now = audioTime();
  if (preferences.effects && now !== null) EFFECTS[name](now + delay);
}
