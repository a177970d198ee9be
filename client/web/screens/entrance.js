// The front door: a name, and the server's password if it has one. It is a newcomer's first sight,
// so it imports as little as it can.

import { cardFace } from "../art/faces.js";
import { crown } from "../art/icons.js";
import { h, refresh } from "../dom.js";
import { LANGUAGES } from "../languages.js";
import { prefer, preferences } from "../preferences.js";
import { LONGEST_NAME } from "../protocol/shapes.js";
import { routedTable } from "../router.js";
import { _, speak } from "../speech.js";
import { lineForm, select } from "../widgets.js";

const HERO_CARDS = [45, 50, 55, 57, 63];

export const hero = () =>
  h(
    "header.hero",
    h(
      "div.hero-fan",
      HERO_CARDS.map((card, at) => h("div.card", { style: { "--at": at - 2 } }, cardFace(card))),
      crown,
    ),
    h("h1", "President"),
    h("p.eyebrow", _("The High Society Parlor")),
  );

/** @param {string} language */
async function changeLanguage(language) {
  prefer({ language });
  await speak(language);
  refresh();
}

export const languageChoice = () =>
  select(
    _("Language"),
    preferences.language,
    ["", ...Object.keys(LANGUAGES)],
    changeLanguage,
    (code) => (code ? (LANGUAGES[code] ?? code) : _("language|Automatic")),
  );

/** @param {import("../protocol/connection.js").Connection} [connection] Once there is one. */
export function entranceScreen(connection) {
  const failure = connection?.failure;
  const knockWith = (/** @type {"name" | "password"} */ what) => (/** @type {string} */ typed) => {
    prefer({ [what]: typed });
    connection?.open();
  };
  const table = routedTable();
  const form = failure?.code.endsWith("password")
    ? lineForm(_("Password"), _("Come in"), knockWith("password"), {
        type: "password",
        key: "password",
      })
    : lineForm(_("Your name"), table ? _("Sit down") : _("Come in"), knockWith("name"), {
        maxlength: LONGEST_NAME,
        autocomplete: "nickname",
        enterkeyhint: "go",
        mounted: (/** @type {HTMLInputElement} */ input) => {
          input.value = preferences.name;
          input.focus();
        },
      });
  return h(
    "main.page.entrance",
    { key: "entrance" }, // What has been typed stays when the rest of the page arrives.
    hero(),
    h(
      "section.panel",
      h(
        "h2",
        table ? _("You are invited to table {code}", { code: table }) : _("What is your name?"),
      ),
      form,
      failure && h("p.problem", { role: "alert" }, failure.message),
    ),
    h(
      "div.motto",
      h("p", _("Be first out of cards, and rule.")),
      h("p", _("Be last, and pay the tax.")),
    ),
    languageChoice(),
  );
}
