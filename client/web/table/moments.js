// What each event sounds like, what a screen reader says of it, and when there is confetti.

import { h, refresh } from "../dom.js";
import { CITIZEN, PRESIDENT, SCUM } from "../labels.js";
import { lastOf } from "../lists.js";
import { headline, inWords, narrate } from "../narration.js";
import { announce, toast, topDialog } from "../overlays.js";
import { isStill } from "../preferences.js";
import { question } from "../prompting.js";
import { isResting } from "../protocol/view.js";
import { isAnnouncement } from "../screens/announcement.js";
import { connection } from "../session.js";
import { playEffect } from "../sound/effects.js";
import { _, say } from "../speech.js";
import { isAudible, spoken } from "./chat.js";
import { layout } from "./layout.js";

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
export function throwConfetti(pieces) {
  const piece = (/** @type {unknown} */ _hole, /** @type {number} */ at) => {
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
  const title =
    view.me !== null && result.finish.includes(view.me) ? result.titles[view.me] : undefined;
  const before = lastOf(view.results.slice(0, -1))?.titles[view.me ?? 0] ?? CITIZEN;
  playEffect(title === SCUM ? "whistle" : "fanfare", 0.6);
  if (title !== undefined && (title < before || title === PRESIDENT)) throwConfetti(60);
}

/** @param {import("../protocol/view.js").Event} event @param {Wire.View} view */
export function sound(event, view) {
  switch (event.type) {
    case "Dealt":
      return playEffect("deal");
    case "Played":
      return playEffect("snap");
    case "Passed":
      return playEffect("pass");
    case "Cleared":
      return playEffect("gavel");
    case "Changed":
      return event.cause === "revolution" && playEffect("revolution");
    case "RoundEnded":
      return view.ending || markRound(view, event);
    case "MatchEnded":
      throwConfetti(120);
      return playEffect("coronation", 0.6);
  }
}

/** @param {Wire.Update} update @param {Wire.View} view */
function markUpdate({ events }, view) {
  for (const event of events) {
    sound(event, view);
    const banner = headline(event, view);
    if (banner && !isResting(view)) proclaim(say(banner));
  }
  const lines = narrate(events, view);
  announce(inWords(lines));
  // A phone has no room for the log, so the cause of a setback is brought to the player.
  const setbacks = lines.filter((it) => it.tone === "bad" && it.phrase.key.endsWith("you"));
  if (setbacks.length && !isResting(view)) toast(inWords(setbacks));
}

/** @param {Wire.Said} said */
const hasOwnPanel = (said) => isAnnouncement(said) || said.phrase?.key === "notice.claim";

connection.listeners.push((reply) => {
  const view = connection.table?.view;
  if (reply?.type === "Said" && isAudible(reply) && !hasOwnPanel(reply)) {
    if (reply.name) announce(_("{name} says: {text}", { name: reply.name, text: spoken(reply) }));
    else (view?.round && layout() !== "roomy" ? toast : announce)(spoken(reply));
  }
  if (reply?.type === "Update" && view) markUpdate(reply, view);
  if (reply?.type === "Ask" && view && view.decision === reply.decision) {
    playEffect("turn", 0.15);
    // A dialog may be hiding the hand.
    (topDialog() ? toast : announce)(say(question(view, reply.decision).phrase));
  }
});
