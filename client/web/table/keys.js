// One table gives the keys, and their help.

import { RANKS } from "../cards.js";
import { h, refresh } from "../dom.js";
import { openDialog, topDialog } from "../overlays.js";
import { routedTable } from "../router.js";
import { walkHand } from "./hand.js";
import { showPanel } from "./panels.js";
import { askForHint, chooseNothing, chooseRank, commit, currentTurn, pass } from "./turn.js";

const RANK_KEYS = [..."3456789tjqka2*"];

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));

/** A 1 is the start of "10". @param {string} key */
const chooseTyped = (key) => chooseRank(RANKS[RANK_KEYS.indexOf(key === "1" ? "t" : key)]);

function confirm() {
  const usual = find(".results [data-default]");
  if (usual) usual.click();
  else commit();
}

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
    help: "Move along your hand",
    act: (key) => walkHand(key === "arrowleft" ? -1 : 1),
  },
  { keys: [], shown: "Space", help: "Choose that card, or put it back" },
  {
    keys: [...RANK_KEYS, "1"],
    shown: "3…9 T J Q K A 2 *",
    help: "Choose a card of that rank",
    act: chooseTyped,
  },
  {
    keys: ["escape", "backspace"],
    shown: "Esc",
    help: "Put the chosen cards back",
    act: chooseNothing,
  },
  { keys: ["enter"], shown: "Enter", help: "Play or give; between rounds, ready", act: confirm },
  { keys: ["p"], help: "Pass", act: pass },
  { keys: ["h"], help: "Hint", act: askForHint },
  { keys: ["c"], help: "Chat", act: openChat },
  { keys: ["l"], help: "Log of plays", act: () => showPanel("Log") },
  { keys: ["s"], help: "Scores", act: () => showPanel("Scores") },
  { keys: ["u"], help: "Unseen cards", act: () => showPanel("Unseen") },
  { keys: ["r"], help: "Rules", act: () => showPanel("Rules") },
  { keys: ["m"], help: "Menu", act: () => find("[aria-label=Menu]")?.click() },
  { keys: ["?"], help: "These keys", act: showKeys },
];

export function showKeys() {
  const rows = KEYS.map((it) => [
    h("dt", h("kbd", it.shown ?? it.keys[0].toUpperCase())),
    h("dd", it.help),
  ]);
  openDialog("Keys", () => h("dl.keys", rows));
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
  act(key);
  refresh();
});
