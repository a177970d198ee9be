import { h } from "../dom.js";
import { drawing, line, once } from "./pen.js";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  first: "M17 6l-6 6 6 6M7 6v12",
  last: "M7 6l6 6-6 6M17 6v12",
  play: "M8 5l11 7-11 7z",
  pause: "M9 5v14M15 5v14",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  chat: "M6 4.5h12q2.5 0 2.5 2.5v7q0 2.5-2.5 2.5h-6l-5 4v-4H6q-2.5 0-2.5-2.5V7q0-2.5 2.5-2.5z",
  scores: "M3 20h18M9 20V5h6v15M9 10H4v10M15 13h5v7",
  rules: "M12 7Q8 4 3 5v13q5-1 9 2 4-3 9-2V5q-5-1-9 2v13",
  hint: "M9.5 21h5M9 17.5h6c0-3 3-4 3-8.5a6 6 0 0 0-12 0c0 4.5 3 5.5 3 8.5z",
  settings: "M4 7h8m4 0h4M4 17h4m4 0h8M12 7a2 2 0 1 0 0-.01M8 17a2 2 0 1 0 0-.01",
  person: "M8 8a4 4 0 1 0 0-.01M4.5 20.5q1-6 7.5-6t7.5 6",
  clock: "M3 12a9 9 0 1 0 0-.01M12 7v5l3.5 2",
  eye: "M2 12q4-7 10-7t10 7q-4 7-10 7T2 12zM9 12a3 3 0 1 0 0-.01",
  lock: "M5.5 11h13v9h-13zM8 11V8a4 4 0 0 1 8 0v3",
  crown: "M5 18L3 7l5.5 4L12 5l3.5 6L21 7l-2 11z",
  log: "M8 6h12M8 12h12M8 18h12M4 6h.01M4 12h.01M4 18h.01",
  mute: "M4 9.5h3.5L12 6v12l-4.5-3.5H4zM16 9.5l5 5M21 9.5l-5 5",
  more: "M5 12a.6.6 0 1 0 0-.01M11.4 12a.6.6 0 1 0 0-.01M17.8 12a.6.6 0 1 0 0-.01",
  suits: "M12 3C9 7 4 10 4 14a4 4 0 0 0 7 2l-1 5h4l-1-5a4 4 0 0 0 7-2c0-4-5-7-8-11z",
  ranks: "M5 19v-4M9.7 19v-7M14.3 19V9M19 19V5",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
};

export const icon = once((/** @type {keyof typeof ICONS} */ name) =>
  drawing("icon", "0 0 24 24", line(ICONS[name], "currentColor", 1.8)),
);

export const crown = h("img.crown", { src: "art/crown.svg", alt: "", draggable: "false" });
