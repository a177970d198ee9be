import { prefer, preferences } from "../preferences.js";
import { _ } from "../speech.js";
import { toggle } from "../widgets.js";
import { playEffect } from "./effects.js";
import { setMusic } from "./music.js";
import { wakeSound } from "./synth.js";

function followPreferences() {
  if (preferences.effects || preferences.music) wakeSound();
  setMusic(preferences.music);
}

export function listenForFirstTap() {
  addEventListener("click", followPreferences);
  // A browser that fills in a form presses a key that has no name.
  addEventListener("keydown", (event) => event.key?.length === 1 && followPreferences());
}

export const soundSwitches = () => [
  toggle(_("Sound effects"), preferences.effects, (effects) => {
    prefer({ effects });
    followPreferences();
    playEffect("snap");
  }),
  toggle(_("Music"), preferences.music, (music) => {
    prefer({ music });
    followPreferences();
  }),
];
