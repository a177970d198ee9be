// The owner's screen: who is here, everyone who has been, and a word to all.

import { h } from "../dom.js";
import { closeAllDialogs, openDialog } from "../overlays.js";
import { LONGEST_CHAT, LONGEST_FIELD, LONGEST_NAME } from "../protocol/shapes.js";
import { Lookup, page } from "../screens/page.js";
import { session } from "../session.js";
import { _, pieces, shownName } from "../speech.js";
import { button, iconButton, lineForm, link, panel, personLink } from "../widgets.js";
import { administer, confirmAndAdminister } from "./acts.js";
import { face } from "./parts.js";

/** @typedef {import("../dom.js").Child} Child */

const [here, found, others] = [0, 1, 2].map(() => new Lookup("Administered"));
let sought = "";

/** @param {typeof found} list @param {string} text */
const find = (list, text) => list.load({ type: "Administer", act: { type: "FindPeople", text } });

function load() {
  if (!session.profile?.owner) return;
  here.load({ type: "Administer", act: { type: "Who" } });
  find(found, sought);
}

function done() {
  closeAllDialogs();
  load();
}

/** With the number, since two people can have one name. @param {Wire.Visitor} visitor */
const fullName = ({ name, person }) => `${shownName(name)} #${person}`;

/** @param {Wire.Visitor[] | undefined} people @param {(visitor: Wire.Visitor) => Child} action */
function rows(people, action) {
  const row = (/** @type {Wire.Visitor} */ it) => {
    const notes = [
      it.person && `#${it.person}`,
      it.owner && _("Owner"),
      it.banned && _("Banned"),
      it.bot && _("Bot"),
      it.address,
      it.table && _("At table {code}", { code: it.table }),
    ];
    return h(
      "li.row.wraps",
      face(it.name),
      h("span.about", personLink(it), h("small", notes.filter(Boolean).join(" · "))),
      it.person > 0 && action(it),
    );
  };
  if (!people?.length) return h("p.empty", people ? _("Nobody was found.") : _("Fetching…"));
  return h("ul.rows", people.map(row));
}

/** @param {(text: string) => unknown} search */
const searchForm = (search) =>
  lineForm(_("Part of a name"), _("Find"), search, {
    maxlength: LONGEST_FIELD,
    required: undefined,
    "data-unsent": false,
  });

/** @param {Wire.Visitor} visitor */
function chooseTwin(visitor) {
  const merge = (/** @type {Wire.Visitor} */ twin) =>
    confirmAndAdminister(
      _("All that {name} has played becomes {other}’s. It cannot be undone.", {
        name: fullName(visitor),
        other: fullName(twin),
      }),
      _("Merge"),
      { type: "MergePeople", name: `#${visitor.person}`, into: `#${twin.person}` },
      done,
    );
  const action = (/** @type {Wire.Visitor} */ twin) =>
    button(_("Merge"), () => merge(twin), "plain", {
      "aria-label": _("Merge into {name}", { name: fullName(twin) }),
    });
  find(others, "");
  openDialog(_("Who else is {name}?", { name: fullName(visitor) }), () => [
    searchForm((text) => find(others, text)),
    rows(
      others.answer?.people.filter((it) => it.person !== visitor.person),
      action,
    ),
  ]);
}

/** @param {Wire.Visitor} visitor */
function choices(visitor) {
  const { owner, banned } = visitor;
  const name = `#${visitor.person}`;
  /** @param {string} label @param {Wire.Administer["act"]} act */
  const item = (label, act, consequence = "", look = "plain") =>
    button(
      label,
      () =>
        consequence
          ? confirmAndAdminister(consequence, label, act, done)
          : administer(label, act, done),
      look,
    );
  const rename = (/** @type {string} */ text) =>
    administer(_("Rename"), { type: "RenamePerson", name, new: text }, done);
  return h(
    "div.menu",
    lineForm(_("A new name"), _("Rename"), rename, { maxlength: LONGEST_NAME }),
    button(_("Merge into someone else"), () => chooseTwin(visitor)),
    owner
      ? item(
          _("No longer an owner"),
          { type: "SetOwner", name, owner: false },
          _("They lose this screen, and an owner’s powers at tables."),
        )
      : item(
          _("Make an owner"),
          { type: "SetOwner", name, owner: true },
          _("They can do all that you can, to anyone."),
        ),
    item(_("Download the profile"), { type: "ExportPerson", name }),
    banned
      ? item(_("Lift the ban"), { type: "SetBan", name, banned: false })
      : item(
          _("verb|Ban"),
          { type: "SetBan", name, banned: true },
          _("Their devices are kept out and their name is hidden, until you lift the ban."),
          "danger",
        ),
    item(_("Delete the profile"), { type: "DeletePerson", name }, "", "danger"),
  );
}

/** @param {Wire.Visitor} visitor */
const choicesButton = (visitor) =>
  iconButton("more", _("Choices for {name}", { name: fullName(visitor) }), () =>
    openDialog(fullName(visitor), () => choices(visitor)),
  );

export function adminScreen() {
  const announce = (/** @type {string} */ text) =>
    administer(_("Send"), { type: "Announce", text });
  const search = (/** @type {string} */ text) => {
    sought = text;
    return find(found, text);
  };
  const command = h("code", "president admin owner NAME");
  return page(
    _("Admin"),
    load,
    session.profile?.owner
      ? h(
          "div.columns",
          h(
            "div.stack",
            panel(
              _("Tell everyone"),
              lineForm(_("A message"), _("Send"), announce, { maxlength: LONGEST_CHAT }),
            ),
            panel(
              _("Here now"),
              rows(here.answer?.people, choicesButton),
              button(_("Look again"), load),
            ),
            panel(
              _("Seasons and nights"),
              link("season", _("Close a season, on its page")),
              link("nights", _("Leave a night out of its season, on its page")),
            ),
          ),
          panel(_("People"), searchForm(search), rows(found.answer?.people, choicesButton)),
        )
      : h(
          "section.panel",
          h(
            "p",
            pieces("This is for the server’s owner, who becomes one with {command}.", { command }),
          ),
        ),
  );
}
