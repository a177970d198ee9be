// One table gives the keys, and their help.

import { RANKS } from "../cards.js";
import { h, refresh } from "../dom.js";
import { openDialog, topDialog } from "../overlays.js";
import { routedTable } from "../router.js";
import { _, N_ } from "../speech.js";
import { resort, walkHand } from "./hand.js";
import { showPanel } from "./panels.js";
import { askForHint, chooseNothing, chooseRank, currentTurn } from "./turn.js";

const RANK_KEYS = [..."3456789tjqka2*"];

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** A 1 is the start of "10". @param {string} key */
const chooseTyped = (key) => chooseRank(RANKS[RANK_KEYS.indexOf(key === "1" ? "t" : key)]);

/** A key presses the first button for its answer, and so is held to the same care as a tap.
 * @param {"commit" | "pass"} answer */
const press = (answer) => find(`[data-answer=${answer}]`)?.click();

function openChat() {
  showPanel("Chat");
  refresh();
  requestAnimationFrame(() => find(".chat input")?.focus());
}

/** @type {Array<{ keys: string[], shown?: string, help: string, act?: (key: string) => unknown }>} */
const KEYS = [
  {
    keys: ["arrowleft", "arrowright"],
    shown: "← →",
    help: N_("Move along your hand"),
    act: (key) => walkHand(key === "arrowleft" ? -1 : 1),
  },
  { keys: [], shown: N_("key|Space"), help: N_("Choose that card, or put it back") },
  {
    keys: [...RANK_KEYS, "1"],
    shown: "3…9 T J Q K A 2 *",
    help: N_("Choose a card of that rank"),
    act: chooseTyped,
  },
  {
    keys: ["escape", "backspace"],
    shown: N_("key|Esc"),
    help: N_("Put the chosen cards back"),
    act: chooseNothing,
  },
  {
    keys: ["enter"],
    shown: N_("key|Enter"),
    help: N_("Play or give; between rounds, ready"),
    act: () => press("commit"),
  },
  { keys: ["p"], help: N_("Pass"), act: () => press("pass") },
  { keys: ["h"], help: N_("Hint"), act: askForHint },
  { keys: ["o"], help: N_("Sort by rank or by suit"), act: resort },
  { keys: ["c"], help: N_("Chat"), act: openChat },
  { keys: ["l"], help: N_("Log of plays"), act: () => showPanel("Log") },
  { keys: ["s"], help: N_("Scores"), act: () => showPanel("Scores") },
  { keys: ["u"], help: N_("Unseen cards"), act: () => showPanel("Unseen") },
  { keys: ["r"], help: N_("Rules"), act: () => showPanel("Rules") },
  { keys: ["m"], help: N_("Menu"), act: () => find("[data-answer=menu]")?.click() },
  { keys: ["?"], help: N_("These keys"), act: showKeys },
];

export function showKeys() {
  const rows = KEYS.map((it) => [
    h("dt", h("kbd", it.shown ? _(it.shown) : it.keys[0].toUpperCase())),
    h("dd", _(it.help)),
  ]);
  openDialog(_("Keys"), () => h("dl.keys", rows));
}

addEventListener("keydown", (event) => {
  const [key, target] = [event.key?.toLowerCase(), /** @type {HTMLElement} */ (event.target)];
  if (
    !routedTable() ||
    !currentTurn() ||
    topDialog() ||
    event.ctrlKey ||
    event.metaKey ||
    event.altKey
  )
    return;
  if (target.matches("input:not([type=checkbox]), select"))
    return key === "escape" && target.blur();
  const isOnButton = target.matches("button:not(.card), summary");
  if (key === "enter" && isOnButton) return;
  const act = KEYS.find((it) => it.keys.includes(key))?.act;
  if (!act) return;
  event.preventDefault();
  // Once a key has chosen cards, Enter is to play them.
  if (isOnButton && (act === chooseTyped || act === askForHint)) target.blur();
  if (!event.repeat || key.startsWith("arrow")) act(key);
  refresh();
});
