// The coach's advice, as it is shown over the hand.

import { h } from "../dom.js";
import { advice } from "../prompting.js";
import { _, decimal, inARow, say } from "../speech.js";
import { chipRow } from "./taxes.js";

/** Counted from 1, as people count places. @param {number} place */
export const placeText = (place) => decimal(place + 1);

/** @param {Wire.Weighed} option */
const weighed = ({ named, place }) =>
  h("span", named.cards.length ? chipRow(named.cards) : _("verb|Pass"), h("b", placeText(place)));

/** @param {Wire.Hint | undefined} hint @param {Wire.View} view */
export function hintText(hint, view) {
  const action = hint?.move ?? hint?.choice;
  if (!hint || !action) return null;
  const suggestion = _("Hint: {advice}.", { advice: advice(action, view).phrase });
  return [
    h("span", inARow([suggestion, ...[hint.reason, ...hint.remarks].map((it) => say(it))])),
    hint.options.length > 1 &&
      h("span.options", h("small", _("Expected place")), hint.options.map(weighed)),
  ];
}
