// `#screen=CODE`: the whole evening on a television. It shows no hand, and needs no name.

import { avatar } from "../art/avatars.js";
import { crown } from "../art/icons.js";
import { keepAwake } from "../awake.js";
import { h, mount, refresh } from "../dom.js";
import { useStyles } from "../loading.js";
import { headline, inWords, narrate } from "../narration.js";
import { isStill, prefer, preferences } from "../preferences.js";
import { decoded, navigation, route } from "../router.js";
import { adrift } from "../screens/adrift.js";
import { announcement, hearAnnouncement } from "../screens/announcement.js";
import { PODIUM_STEPS, podium } from "../screens/standings.js";
import { playEffect } from "../sound/effects.js";
import { audioTime } from "../sound/synth.js";
import { _, say } from "../speech.js";
import { moments, sound, throwConfetti } from "../table/moments.js";
import { button, lineForm } from "../widgets.js";
import { Broadcast } from "./broadcast.js";
import { seasonOnShow } from "./season.js";
import { findPageLink, invitation, sidebar, standings } from "./sidebar.js";
import { allTables, banners, onShow } from "./tables.js";

const ANNOUNCEMENT_SECONDS = 60;

/** @type {Broadcast} */
let broadcast;
let ticker = { key: 0, text: "" };
let wasPodium = false;

export function switchOn() {
  useStyles("television");
  const { felt, room } = preferences;
  Object.assign(document.documentElement.dataset, { felt, room, still: isStill(), television: "" });
  broadcast = new Broadcast(decoded(route().split("=")[1]).toUpperCase(), hear);
  document.title = `President · ${broadcast.code}`;
  navigation.onArrival = () => location.reload();
  keepAwake(true);
  setInterval(refresh, 500);
  mount(document.body, () => [
    scene(),
    adrift(broadcast.connection, broadcast.info),
    announcement(),
    moments(),
    soundButton(),
  ]);
  broadcast.connection.open();
}

/** @param {string} text */
function tell(text) {
  if (text) ticker = { key: ticker.key + 1, text };
}

/** @param {Wire.Reply} reply @param {import("../protocol/mirror.js").TableMirror} [table] */
function hear(reply, table) {
  const view = table?.view;
  hearAnnouncement(reply, ANNOUNCEMENT_SECONDS);
  if (reply.type === "Joined") findPageLink();
  if (reply.type === "Profile") {
    document.documentElement.style.setProperty("--back", reply.info.skins[0].css);
  }
  if (reply.type === "Said" && reply.member === null && view) tell(say(reply.phrase, reply.text));
  if (reply.type === "Table" && wasPodium !== (reply.info.night === "podium")) {
    wasPodium = !wasPodium;
    if (wasPodium) {
      throwConfetti(200);
      playEffect("coronation", 1);
    }
  }
  if (reply.type !== "Update" || !view || !onShow(broadcast.tables).includes(table)) return;
  const isAlone = broadcast.tables.length === 1;
  for (const event of reply.events) {
    const banner = headline(event, view);
    if (banner) banners.set(table, h("p.tv-banner", { key: table.seq }, say(banner)));
    if (event.type === "Dealt") banners.delete(table);
    // Every card of several tables would be a din.
    if (isAlone || (banner && event.type !== "Cleared")) sound(event, view);
  }
  if (isAlone) tell(inWords(narrate(reply.events, view)));
}

function scene() {
  const { connection, info, standings: rows, tables } = broadcast;
  if (connection.status === "closed") return notice(connection.failure?.message, passwordForm());
  if (broadcast.isKnocking) return notice(_("Waiting for the host to let this screen in."));
  if (!info) return notice(broadcast.trouble || _("Opening the parlor…"));
  const season = seasonOnShow(broadcast);
  if (season) return h("main.tv.tv-evening", season, sidebar(info, broadcast));
  if (info.night === "podium") return finale(rows);
  if (info.stage === "waiting") return gathering(info);
  return h(
    "main.tv.tv-evening",
    allTables(tables),
    h("footer.tv-ticker", h("p", { key: ticker.key }, ticker.text)),
    sidebar(info, broadcast),
  );
}

const brand = () => h("h1.tv-brand", crown, "President");

/** @param {string | undefined} text @param {import("../dom.js").Child} [more] */
const notice = (text, more) => h("main.tv.tv-notice", brand(), h("p", text), more);

function passwordForm() {
  const knock = (/** @type {string} */ password) => {
    prefer({ password });
    broadcast.connection.open();
  };
  const isWanted = broadcast.connection.failure?.code.endsWith("password");
  return isWanted && lineForm(_("Password"), _("Come in"), knock, { type: "password" });
}

/** @param {Wire.TableInfo} info */
function gathering(info) {
  const guests = [...info.seats, ...info.watchers.filter((it) => it.queue)];
  const company = guests.map((it) => it.name);
  const guest = (/** @type {Wire.MemberInfo} */ { id, name, level, bot }) =>
    h(
      "li",
      { key: id },
      h(
        "span.portrait",
        avatar(name, { company, mood: "joyful", isBot: Boolean(level || bot) }),
        id === info.host && crown,
      ),
      h("bdi.name", name),
    );
  return h(
    "main.tv.tv-gathering",
    h(
      "div.tv-welcome",
      brand(),
      h("p.tv-motto", _("Be first out of cards, and rule."), " ", _("Be last, and pay the tax.")),
      h("ul.tv-guests", { style: { "--across": Math.sqrt(guests.length) } }, guests.map(guest)),
    ),
    invitation(info),
  );
}

/** @param {Wire.Standing[]} rows */
function finale(rows) {
  const onSteps = rows.filter((it) => it.rank <= PODIUM_STEPS).length;
  return h(
    "main.tv.tv-finale",
    h("div.tv-stage", h("h1", _("Tonight’s podium")), podium(rows)),
    rows.length > onSteps && standings(broadcast, onSteps),
  );
}

/** A browser plays nothing, and fills no screen, until it is pressed. */
function soundButton() {
  const begin = () => {
    prefer({ effects: true });
    document.documentElement.requestFullscreen?.().catch(() => {});
  };
  const props = { mounted: (/** @type {HTMLElement} */ it) => it.focus() };
  const isSilent = broadcast.info && (audioTime() === null || !preferences.effects);
  return isSilent && h("div.tv-sound", button(_("Sound and full screen"), begin, "plain", props));
}
