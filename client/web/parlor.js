// Puts the page together: which screen shows, and what the URL and the browser ask for.

import { keepAwake } from "./awake.js";
import { h, mount, refresh } from "./dom.js";
import { hasKey } from "./lists.js";
import { onDemand } from "./loading.js";
import { closeAllDialogs, dismissDialog, overlays } from "./overlays.js";
import { isStill, prefer, preferences } from "./preferences.js";
import {
  decoded,
  dropStop,
  go,
  keepBackInside,
  navigation,
  replace,
  route,
  routedTable,
} from "./router.js";
import { adrift } from "./screens/adrift.js";
import { announcement, hearAnnouncement } from "./screens/announcement.js";
import { entranceScreen } from "./screens/entrance.js";
import { homeScreen } from "./screens/home.js";
import { poster } from "./screens/invitation.js";
import { waitingRoom } from "./screens/waiting-room.js";
import { connection, forgetProfile, send, session } from "./session.js";
import { listenForFirstTap } from "./sound/switches.js";
import { _ } from "./speech.js";
import { tableScreen } from "./table/screen.js";
import { askToLeave, join, playSoloFromLink, returnsToDaily } from "./tables.js";

/** @typedef {(argument: string) => import("./dom.js").Child} Page */

/** Each is fetched when it is first visited. @type {Record<string, () => Page | undefined>} */
const PAGES = {
  profile: onDemand(async () => (await import("./screens/profile.js")).profileScreen),
  leaderboard: onDemand(async () => (await import("./screens/records.js")).leaderboardScreen),
  history: onDemand(async () => (await import("./screens/records.js")).historyScreen),
  learn: onDemand(async () => (await import("./learning/lessons.js")).learnScreen),
  replay: onDemand(async () => (await import("./screens/replay.js")).replayScreen),
  puzzles: onDemand(async () => (await import("./screens/practice.js")).puzzlesScreen),
  daily: onDemand(async () => (await import("./screens/daily.js")).dailyScreen),
  season: onDemand(async () => (await import("./club/season.js")).seasonScreen),
  nights: onDemand(async () => (await import("./club/nights.js")).nightsScreen),
  night: onDemand(async () => (await import("./club/nights.js")).nightScreen),
  person: onDemand(async () => (await import("./club/person.js")).personScreen),
  admin: onDemand(async () => (await import("./club/admin.js")).adminScreen),
};

const linking = onDemand(() => import("./screens/linking.js"));

/** What a `#solo` link asked for, until it can be done. @type {URLSearchParams | null} */
let soloWishes = null;

function routedPage() {
  const [name, argument] = route().split("/").map(decoded);
  if (!hasKey(PAGES, name)) return null;
  return () => PAGES[name]()?.(argument) ?? h("main.loading", _("Fetching…"));
}

function screen() {
  const table = connection.table;
  if (connection.status === "closed") return entranceScreen(connection);
  if (!session.profile) return h("main.loading", _("Opening the parlor…"));
  if (session.hasNamesake) return linking()?.namesakeScreen() ?? h("main.loading", _("Fetching…"));
  const page = routedPage();
  if (page) return page();
  if (table?.info?.stage === "waiting") return waitingRoom(table, table.info);
  if (table?.info && table.view?.round) return tableScreen(table, table.info, table.view);
  return table || routedTable() ? h("main.loading", _("Taking your seat…")) : homeScreen();
}

function page() {
  const { felt, room } = preferences;
  const skin = session.profile?.skins.find((it) => it.name === session.profile?.skin);
  Object.assign(document.documentElement.dataset, { felt, room, still: isStill() });
  document.documentElement.style.setProperty("--back", skin?.css ?? "");
  const info = connection.table?.info;
  return [poster(info), screen(), adrift(connection, info), announcement(), overlays()];
}

const isTelevision = () => /^screen=/i.test(route());

function startAfresh() {
  forgetProfile();
  closeAllDialogs();
  replace("");
}

function followUrl() {
  if (isTelevision()) return location.reload(); // It is a page of its own.
  refresh();
  if (route().split("&")[0] === "solo") {
    soloWishes = new URLSearchParams(route());
    replace("");
    // The link brings its profile's name, but the hello that comes before it needs one too.
    if (soloWishes.has("code") && !preferences.name) prefer({ name: _("Player") });
  }
  if (connection.status === "closed" && preferences.name && !connection.failure) connection.open();
  if (soloWishes) session.hasNamesake = false; // The link says who this is.
  if (connection.status !== "online" || session.hasNamesake) return;
  const [table, code] = [connection.table, routedTable()];
  if (table && code === table.code) return;
  if ((code || soloWishes) && returnsToDaily()) {
    soloWishes = null;
    return;
  }
  if (table && (code || soloWishes)) send({ type: "Leave", keep_seat: true });
  if (soloWishes) {
    playSoloFromLink(soloWishes);
  } else if (code) {
    join(code);
  } else if (table && !routedPage()) {
    go(table.code);
    askToLeave();
  }
  soloWishes = null;
}

connection.listeners.push((reply) => {
  const table = connection.table;
  if (reply === null && connection.status === "online") followUrl();
  const isSentAway = reply?.type === "Left" && !session.isMoving;
  const isElsewhere = reply?.type === "Joined" && routedTable() !== reply.code;
  if (isElsewhere && !routedPage() && !session.isMoving) {
    closeAllDialogs();
    go(reply.code);
  }
  if (reply?.type === "Joined") keepBackInside();
  if (reply?.type === "Ask" && table && !session.isMoving) go(table.code); // A rematch has begun behind a replay.
  if (isSentAway || (reply?.type === "Error" && reply.about === "join" && !table)) {
    closeAllDialogs();
    if (routedTable()) replace("");
  }
  keepAwake(Boolean(table));
  hearAnnouncement(reply);
  if (connection.failure?.code === "deleted") startAfresh();
  const isAsked = table?.view?.decision;
  document.title = [isAsked && `● ${_("Your move")}`, "President", table?.code]
    .filter(Boolean)
    .join(" · ");
});

navigation.onBack = dismissDialog;
navigation.onArrival = () => {
  closeAllDialogs();
  followUrl();
};
addEventListener("resize", refresh);
addEventListener("online", () => connection.wake());
document.addEventListener("visibilitychange", () => document.hidden || connection.wake());
setInterval(() => connection.table?.isCountingDown && refresh(), 500);
listenForFirstTap();

export async function open() {
  if (isTelevision()) return (await import("./television/screen.js")).switchOn();
  mount(document.body, page);
  dropStop(); // A reload has closed any sheet.
  followUrl();
}
