// Between rounds, the new order of society; after the last, the crowning.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { h } from "../dom.js";
import { openDialog } from "../overlays.js";
import { now } from "../protocol/mirror.js";
import { go } from "../router.js";
import { setUpDialog } from "../screens/waiting-room.js";
import { send } from "../session.js";
import { leave } from "../tables.js";
import { button } from "../widgets.js";
import { listed, roundName } from "../words.js";
import { ladder, scoreSheet } from "./scores.js";
import { act } from "./turn.js";

/** @typedef {import("../protocol/mirror.js").TableMirror} TableMirror */
/** @typedef {import("./turn.js").Turn} Turn */

/** @param {TableMirror} table @param {string} label */
function readyButton(table, label) {
  const isReady = table.me?.ready;
  const props = { "aria-disabled": isReady, "data-default": true };
  return button(
    isReady ? "Waiting for the others" : label,
    () => send({ type: "Ready" }),
    "gold",
    props,
  );
}

/** @param {Wire.View} view */
export const lastRoundButton = (view) =>
  view.rules.last_round_call &&
  view.me !== null &&
  !view.last_round &&
  !view.ending &&
  button("Call last round", () => send({ type: "Choose", seq: 0, choice: { type: "LastRound" } }));

/** @param {TableMirror} table @param {Turn} turn */
function whatNext(table, turn) {
  const { view, decision } = turn;
  if (decision?.kind === "sit") {
    const sit = (/** @type {number} */ before) =>
      h(
        "button.chip",
        { onclick: () => act(turn, { type: "Sit", before }) },
        h("bdi", view.players[before]),
      );
    return [
      h("p", "Choose your seat. You will play just before:"),
      h("div.chips", decision.options.map(sit)),
    ];
  }
  const wait =
    table.nextDealAt && `Next deal in ${Math.max(0, Math.ceil(table.nextDealAt - now()))} s`;
  const resume =
    table.isHost && button("Resume", () => send({ type: "SetPause", paused: false }), "gold");
  return h(
    "div.buttons",
    h("p.wait", table.info?.paused ? "Paused" : wait || "The President is choosing a seat"),
    lastRoundButton(view),
    table.info?.paused ? resume : view.me !== null && wait && readyButton(table, "Ready"),
  );
}

/** @param {TableMirror} table @param {Turn} turn */
function roundResults(table, turn) {
  const { view } = turn;
  const [president] = view.results[view.results.length - 1].finish;
  const isMine = president === view.me;
  return [
    h(
      "header",
      h("p.eyebrow", roundName(view)),
      h("h2", isMine ? "You are" : [h("bdi", view.players[president]), " is"], " President"),
    ),
    h("div.outcome", ladder(view, table, true)),
    h("footer", whatNext(table, turn)),
  ];
}

/** @param {TableMirror} table @param {Wire.View} view @param {Wire.MatchEnded} ending */
function crowning(table, view, { winners, perpetual_scum }) {
  const names = winners.map((it) => view.players[it]);

  const honoured = (/** @type {string} */ name) =>
    h("span.portrait", avatar(name, { company: view.players, mood: "joyful" }), crown);
  const matchId = table.info?.match_id;
  const shuffled =
    table.isHost && button("Shuffle seats", () => send({ type: "Start", shuffle: true }));
  return [
    h(
      "header",
      h("div.throne", names.map(honoured)),
      h("p.eyebrow", names.length > 1 ? "Joint champions" : "Grand President"),
      h("h2", h("bdi", listed(names))),
      perpetual_scum !== null &&
        h("p", h("span.title.scum", "Perpetual Scum"), " ", h("bdi", view.players[perpetual_scum])),
    ),
    h("div.outcome", scoreSheet(view)),
    h(
      "footer",
      h(
        "div.buttons",
        view.me !== null && readyButton(table, "Rematch"),
        shuffled,
        table.isHost && button("Change table", () => openDialog("The next match", setUpDialog)),
        matchId && button("Replay", () => go(`replay/${matchId}`)),
        button("Leave", leave),
      ),
    ),
  ];
}

/** @param {TableMirror} table @param {Turn} turn */
export function results(table, turn) {
  const { view } = turn;
  return h(
    "div.curtain",
    h(
      "section.results",
      { "aria-label": "Results", class: { final: view.ending } },
      view.ending ? crowning(table, view, view.ending) : roundResults(table, turn),
    ),
  );
}
