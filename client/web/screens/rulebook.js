// A rule set in the server's words.

import { h, refresh } from "../dom.js";
import { Refusal } from "../protocol/connection.js";
import { connection, session } from "../session.js";
import { capitalised, language } from "../speech.js";

/** @typedef {Wire.Settings["rules"]} Rules */

/** @type {Map<string, { book?: Wire.Rulebook }>} */
const explained = new Map();

/** What the server makes of the rules. It is empty until the answer comes. @param {Rules} rules */
export function explanation(rules) {
  const key = JSON.stringify([language(), rules]);
  if (!explained.has(key) && connection.status === "online") {
    explained.set(key, {});
    connection
      .request({ type: "Explain", rules, language: language() }, "Rulebook")
      .then((book) => explained.set(key, { book }))
      .catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        if (connection.status !== "online") explained.delete(key);
      })
      .finally(refresh);
  }
  return explained.get(key) ?? {};
}

/** A preset's name starts with a capital here, and one that a person typed stays as it is.
 * @param {string} name */
export function rulesTitle(name) {
  const preset = name.replace(/ \+\d+$/, "");
  return session.catalogue.presets.some((it) => it.name === preset) ? capitalised(name) : name;
}

/** The numbers of players that the rules allow. @param {Rules} rules */
export function playerCounts(rules) {
  const { min_players = 1, max_players = 0 } = explanation(rules).book?.rules ?? {};
  const [fewest, most] = [Number(min_players), Number(max_players)];
  return Array.from({ length: most - fewest + 1 }, (_, at) => fewest + at);
}

/** The nearest size of table that the rules allow.
 * @param {Wire.Rulebook} book @param {number} wanted */
export const playersFor = ({ rules }, wanted) =>
  Math.min(Math.max(wanted, Number(rules.min_players)), Number(rules.max_players));

/** The rule card, and under it the whole book.
 * @param {Rules} rules @param {string} title The name under which they were saved. */
export function rulebook(rules, title = "") {
  const { book } = explanation(rules);
  const list = (/** @type {string[]} */ lines) =>
    h(
      "ul",
      lines.map((it) => h("li", it)),
    );
  return (
    book &&
    h(
      "div.rulebook",
      h("h3", title || rulesTitle(book.name)),
      list(book.card),
      book.chapters.map(([title, lines]) => h("details", h("summary", title), list(lines))),
    )
  );
}
