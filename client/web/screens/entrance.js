// The front door: a name, and the server's password if it has one.

import { h } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { LONGEST_NAME } from "../protocol/shapes.js";
import { routedTable } from "../router.js";
import { connection } from "../session.js";
import { _ } from "../speech.js";
import { lineForm } from "../widgets.js";
import { hero } from "./page.js";
import { languageChoice } from "./settings.js";

/** @param {"name" | "password"} what */
const knockWith = (what) => (/** @type {string} */ typed) => {
  prefer({ [what]: typed });
  connection.open();
};

export function entranceScreen() {
  const { failure } = connection;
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
