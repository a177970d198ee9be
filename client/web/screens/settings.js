// This browser's own choices: sound, the look of the room, and what is done automatically.

import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { send, sendAutomation, session } from "../session.js";
import { soundSwitches } from "../sound/switches.js";
import { toggle } from "../widgets.js";
import { capitalised } from "../words.js";

const LOOKS = {
  felt: ["emerald", "sapphire", "ruby", "amethyst", "onyx"],
  room: ["claret", "midnight", "forest", "walnut", "smoke"],
};

/** @param {keyof typeof LOOKS} part */
function swatches(part) {
  const swatch = (/** @type {string} */ name) => {
    const props = {
      "aria-pressed": preferences[part] === name,
      onclick: () => prefer({ [part]: name }),
    };
    return h(
      "button.swatch",
      props,
      h(`span.${part}-sample`, { [`data-${part}`]: name }),
      capitalised(name),
    );
  };
  return h("div.swatches", { role: "group", "aria-label": part }, LOOKS[part].map(swatch));
}

export function skins() {
  const swatch = (/** @type {Wire.Skin} */ { name, earned_by, unlocked }) =>
    h(
      "button.swatch",
      {
        disabled: !unlocked,
        "aria-pressed": session.profile?.skin === name,
        onclick: () => send({ type: "SetSkin", skin: name }),
      },
      h("span.back", { "data-skin": name }),
      capitalised(name),
      !unlocked && h("small", earned_by),
    );
  return h(
    "div.swatches.skins",
    { role: "group", "aria-label": "Deck" },
    session.profile?.skins.map(swatch),
  );
}

/** @param {"passing" | "exchange"} what */
const automate = (what) => (/** @type {boolean} */ on) => {
  prefer({ [what]: on });
  sendAutomation();
};

export function showSettings() {
  send({ type: "GetProfile" }); // The last match may have earned a deck.
  openDialog("Settings", () => [
    h(
      "div",
      soundSwitches(),
      toggle(
        "Pass automatically",
        preferences.passing,
        automate("passing"),
        "When you have no other move.",
      ),
      toggle(
        "Exchange automatically",
        preferences.exchange,
        automate("exchange"),
        "Gives back your lowest cards.",
      ),
      toggle("Reduce motion", preferences.stillness, (stillness) => prefer({ stillness })),
    ),
    h("h3", "Felt"),
    swatches("felt"),
    h("h3", "Room"),
    swatches("room"),
    h("h3", "Deck"),
    skins(),
  ]);
}
