// Joining this device to a profile on another, with a choice of whose name and deck to keep.

import { h } from "../dom.js";
import { closeDialog, openDialog, toast } from "../overlays.js";
import { navigation } from "../router.js";
import { ask, send, session } from "../session.js";
import { _ } from "../speech.js";
import { button, CODE_INPUT, chips, lineForm } from "../widgets.js";
import { hero } from "./entrance.js";
import { skins } from "./settings.js";

/** Each tap applies at once. @param {Wire.ProfileInfo[]} both */
function chooseLooks(both) {
  const [names, decks] = [both.map((it) => it.name), both.map((it) => it.skin)];
  if (names[0] === names[1] && decks[0] === decks[1]) return;
  const rename = (/** @type {string} */ name) => send({ type: "Rename", name });
  openDialog(_("Which will you keep?"), () => [
    names[0] !== names[1] && [
      h("h3", _("Name")),
      chips(_("Name"), session.profile?.name ?? "", names, rename, (it) => h("bdi", it)),
    ],
    decks[0] !== decks[1] && [h("h3", _("Deck")), skins(decks)],
    h("div.buttons", button(_("Done"), closeDialog, "gold")),
  ]);
}

/** @param {string} code */
async function link(code) {
  const before = session.profile;
  if (!(await ask({ type: "Link", code }, "Welcome"))) return false;
  const after = (await ask({ type: "GetProfile" }, "Profile"))?.info;
  toast(_("This device is linked, and one profile now holds everything from both."));
  if (before && after) chooseLooks([before, after]);
  return true;
}

/** @param {(code: string) => unknown} submit */
export const linkForm = (submit = link) =>
  lineForm(_("Code from another device"), _("verb|Link"), submit, CODE_INPUT);

let isTyping = false;

/** Before any table, since a device cannot be linked at one. */
export function namesakeScreen() {
  const name = session.profile?.name ?? "";
  const goOn = () => {
    session.hasNamesake = false;
    navigation.onArrival();
  };
  const linkAndGoOn = async (/** @type {string} */ code) => {
    if (await ask({ type: "Link", code }, "Welcome")) goOn();
  };
  const askForCode = () => {
    isTyping = true;
  };
  return h(
    "main.page.entrance.namesake",
    hero(),
    h(
      "section.panel",
      h("h2", _("{name} has played here before. Is that you?", { name })),
      isTyping
        ? [
            h("p", _("On the device that you used then, open Profile and ask for a link code.")),
            linkForm(linkAndGoOn),
            button(_("Go on without a code"), goOn),
          ]
        : [button(_("Yes, that is me"), askForCode, "gold"), button(_("No, I am new here"), goOn)],
    ),
  );
}
