// A trio in the corner: walking bass, brushes, and a piano that never plays quite the same chorus.

import { audioTime, hertz, noise, tone } from "./synth.js";

const BEAT = 0.56;
const SWING = BEAT * 0.66;
const AHEAD_SECONDS = 0.4;

// Each bar has its four bass notes and its chord.
const BARS = [
  { bass: [41, 45, 48, 39], chord: [57, 60, 64, 67] },
  { bass: [38, 42, 45, 44], chord: [54, 60, 63, 69] },
  { bass: [43, 46, 50, 49], chord: [58, 62, 65, 69] },
  { bass: [48, 43, 40, 44], chord: [58, 62, 64, 69] },
  { bass: [45, 48, 40, 39], chord: [55, 60, 64, 67] },
  { bass: [38, 45, 42, 44], chord: [54, 60, 64, 69] },
  { bass: [43, 45, 46, 47], chord: [58, 62, 65, 69] },
  { bass: [48, 46, 43, 40], chord: [58, 61, 64, 69] },
];

let timer = 0;
let beat = 0;
let nextAt = 0;

/** @param {number} at */
function playBeat(at) {
  const { bass, chord } = BARS[Math.floor(beat / 4) % BARS.length];
  const count = beat % 4;
  tone({
    at,
    length: BEAT * 1.3,
    pitch: hertz(bass[count]),
    wave: "triangle",
    volume: 0.13,
    hold: 0.2,
  });
  noise({ at, length: 0.2, pitch: 8000, volume: count % 2 ? 0.035 : 0.02 });
  if (count % 2) noise({ at: at + SWING, length: 0.1, pitch: 8500, volume: 0.015 });
  if (count < 2) {
    const chordAt = at + count * SWING;
    for (const note of chord)
      tone({ at: chordAt, length: 0.7 + count, pitch: hertz(note), volume: 0.02 });
  }
  for (const offset of [0, SWING]) {
    const note = chord[Math.floor(Math.random() * chord.length)] + 12;
    if (Math.random() < 0.3)
      tone({ at: at + offset, length: 1, pitch: hertz(note), volume: 0.028 });
  }
}

function schedule() {
  const now = audioTime();
  if (now === null || document.hidden) return;
  for (nextAt = Math.max(nextAt, now); nextAt < now + AHEAD_SECONDS; nextAt += BEAT, beat++) {
    playBeat(nextAt);
  }
}

/** @param {boolean} playing */
export function setMusic(playing) {
  clearInterval(timer);
  if (playing) timer = setInterval(schedule, 150);
}
