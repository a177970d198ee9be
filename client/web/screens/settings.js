// This browser's own choices: sound, the look of the room, and what is done automatically.

import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { prefer, preferences } from "../preferences.js";
import { send, sendAutomation, session } from "../session.js";
import { soundSwitches } from "../sound/switches.js";
import { _, N_ } from "../speech.js";
import { toggle } from "../widgets.js";
import { languageChoice } from "./entrance.js";

const LOOKS = {
  felt: {
    emerald: N_("Emerald"),
    sapphire: N_("Sapphire"),
    ruby: N_("Ruby"),
    amethyst: N_("Amethyst"),
    onyx: N_("Onyx"),
  },
  room: {
    claret: N_("Claret"),
    midnight: N_("Midnight"),
    forest: N_("Forest"),
    walnut: N_("Walnut"),
    smoke: N_("Smoke"),
  },
};

/** @param {keyof typeof LOOKS} part @param {string} label */
function swatches(part, label) {
  const swatch = (/** @type {string[]} */ [name, title]) => {
    const props = {
      "aria-pressed": preferences[part] === name,
      onclick: () => prefer({ [part]: name }),
    };
    return h(
      "button.swatch",
      props,
      h(`span.${part}-sample`, { [`data-${part}`]: name }),
      _(title),
    );
  };
  const choices = Object.entries(LOOKS[part]).map(swatch);
  return [h("h3", label), h("div.swatches", { role: "group", "aria-label": label }, choices)];
}

/** @param {string[]} [only] */
export function skins(only) {
  const swatch = (/** @type {Wire.Skin} */ { name, title, css, earned_by, unlocked }) =>
    h(
      "button.swatch",
      {
        disabled: !unlocked,
        "aria-pressed": session.profile?.skin === name,
        onclick: () => send({ type: "SetSkin", skin: name }),
      },
      h("span.back", { style: { "--back": css } }),
      _(title),
      !unlocked && h("small", _(earned_by)),
    );
  return h(
    "div.swatches.skins",
    { role: "group", "aria-label": _("Deck") },
    session.profile?.skins.filter((it) => only?.includes(it.name) ?? true).map(swatch),
  );
}

/** @param {"passing" | "exchange"} what */
const automate = (what) => (/** @type {boolean} */ on) => {
  prefer({ [what]: on });
  sendAutomation();
};

export function showSettings() {
  send({ type: "GetProfile" }); // The last match may have earned a deck.
  openDialog(
    () => _("Settings"),
    () => [
      h(
        "div",
        languageChoice(),
        soundSwitches(),
        toggle(
          _("Pass automatically"),
          preferences.passing,
          automate("passing"),
          _("When you have no other move."),
        ),
        toggle(
          _("Exchange automatically"),
          preferences.exchange,
          automate("exchange"),
          _("Gives back your lowest cards."),
        ),
        toggle(_("Reduce motion"), preferences.stillness, (stillness) => prefer({ stillness })),
      ),
      swatches("felt", _("Felt")),
      swatches("room", _("Room")),
      h("h3", _("Deck")),
      skins(),
    ],
  );
}
