// What the screens away from the table share.

import { h, refresh } from "../dom.js";
import { go, route } from "../router.js";
import { ask, connection } from "../session.js";
import { _ } from "../speech.js";
import { chips, iconButton } from "../widgets.js";

/** @typedef {import("../dom.js").Child} Child */

/** A person or a night is reached from many places, and leads back to whichever it was. */
export function goBack() {
  if (/^(person|night)\//.test(route()) && history.state?.isInside) history.back();
  else go(connection.table?.code ?? "");
}

/** The pages that rank people, side by side. @param {string} shown */
export function recordTabs(shown) {
  /** @type {Record<string, string>} */
  const names = { season: _("Season"), nights: _("Nights"), leaderboard: _("Leaderboard") };
  return chips(_("Records"), shown, Object.keys(names), go, (it) => names[it]);
}

let fetchShown = () => {};

/** `fetchData` is called on arrival, and again whenever the server welcomes this page afresh.
 * @param {string} title @param {() => void} fetchData @param {Child[]} children */
export function page(title, fetchData, ...children) {
  fetchShown = fetchData;
  return h(
    "main.page.fetching",
    { key: route(), mounted: () => connection.status === "online" && fetchData() },
    h("header.bar", iconButton("back", _("Back"), goBack), h("h1", title)),
    children,
  );
}

connection.listeners.push((reply) => {
  if (reply?.type === "Welcome" && document.querySelector(".fetching")) fetchShown();
});

/**
 * The latest answer to one kind of request, for a screen to draw from.
 * @template {Wire.Reply["type"]} T
 */
export class Lookup {
  /** @type {Extract<Wire.Reply, { type: T }> | undefined} */ answer;
  #isLoading = true;

  /** @param {T} type */
  constructor(type) {
    this.type = type;
  }

  /** @param {Wire.Request} request */
  async load(request) {
    [this.answer, this.#isLoading] = [undefined, true];
    refresh();
    this.answer = await ask(request, this.type);
    this.#isLoading = false;
    refresh();
    return this.answer;
  }

  /** For a page that has no answer to draw. */
  placeholder() {
    return h("p.empty", this.#isLoading ? _("Fetching…") : _("There is nothing to show here."));
  }
}
