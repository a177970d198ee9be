// What each event sounds like, what a screen reader says of it, and when there is confetti.

import { h, refresh } from "../dom.js";
import { announce, toast, topDialog } from "../overlays.js";
import { isStill, preferences } from "../preferences.js";
import { connection } from "../session.js";
import { playEffect } from "../sound/effects.js";
import { CITIZEN, narrate, optionTitle, PRESIDENT, SCUM } from "../words.js";
import { question } from "./controls.js";

const CONFETTI_COLOURS = ["#f3d27a", "#d9a93c", "#fff3df", "#d3223a", "#2fae7d", "#4a7be0"];

/** @type {Map<string, import("../dom.js").Tag>} */
const showing = new Map();
let count = 0;

/** @param {string} slot @param {number} seconds @param {import("../dom.js").Tag} tag */
function show(slot, seconds, tag) {
  showing.set(slot, tag);
  setTimeout(() => {
    if (showing.get(slot) === tag) showing.delete(slot);
    refresh();
  }, seconds * 1000);
}

/** @param {string} text */
const proclaim = (text) => show("words", 1.6, h("p.proclamation", { key: ++count }, text));

/** @param {number} pieces */
function throwConfetti(pieces) {
  const piece = (/** @type {unknown} */ _, /** @type {number} */ at) => {
    const style = { "--x": Math.random(), "--wait": Math.random(), "--sway": Math.random() - 0.5 };
    return h("i", {
      style: { ...style, background: CONFETTI_COLOURS[at % CONFETTI_COLOURS.length] },
    });
  };
  if (!isStill())
    show("confetti", 6, h("div.confetti", { key: ++count }, Array.from({ length: pieces }, piece)));
}

export const moments = () => h("div.moments", { "aria-hidden": true }, [...showing.values()]);

/** @param {Wire.View} view @param {Wire.RoundEnded} result */
function markRound(view, result) {
  const title = view.me === null ? undefined : result.titles[view.me];
  const before = view.results.at(-2)?.titles[view.me ?? 0] ?? CITIZEN;
  playEffect(title === SCUM ? "whistle" : "fanfare", 0.6);
  if (title !== undefined && (title < before || title === PRESIDENT)) throwConfetti(60);
}

/** @param {import("../protocol/view.js").Event} event @param {Wire.View} view */
function mark(event, view) {
  switch (event.type) {
    case "Dealt":
      return playEffect("deal");
    case "Played":
      if (event.jumped_in) proclaim("Jump in!");
      return playEffect("snap");
    case "Passed":
      return playEffect("pass");
    case "Misplayed":
      return proclaim("Misplay");
    case "Cleared":
      if (event.cause) proclaim(optionTitle(event.cause));
      return playEffect("gavel");
    case "Changed":
      if (event.cause !== "revolution") return;
      proclaim(narrate(event, view));
      return playEffect("revolution");
    case "Finished":
      return event.cause && proclaim(optionTitle(event.cause));
    case "LastRoundCalled":
      return proclaim("Last round called");
    case "RoundEnded":
      return view.ending || markRound(view, event);
    case "MatchEnded":
      throwConfetti(120);
      return playEffect("coronation", 0.6);
  }
}

connection.listeners.push((reply) => {
  const view = connection.table?.view;
  if (reply?.type === "Said" && !(preferences.muted && reply.name)) {
    announce(reply.name ? `${reply.name} says: ${reply.text}` : reply.text);
  }
  if (reply?.type === "Update" && view) {
    for (const event of reply.events) mark(event, view);
    announce(reply.events.map((it) => narrate(it, view)).join(" "));
  }
  if (reply?.type === "Ask" && view) {
    playEffect("turn", 0.15);
    // A dialog may be hiding the hand.
    (topDialog() ? toast : announce)(question(view, reply.decision));
  }
});
