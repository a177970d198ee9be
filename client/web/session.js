// This page's one connection, and what the server has told it besides a table.

import { refresh } from "./dom.js";
import { toast } from "./overlays.js";
import { prefer, preferences } from "./preferences.js";
import { Connection, Refusal } from "./protocol/connection.js";
import { remember } from "./protocol/keepsake.js";
import { say } from "./speech.js";

export const session = {
  /** @type {Wire.Catalogue} */
  catalogue: { type: "Catalogue", presets: [], options: [], levels: [], reactions: [] },
  /** @type {Wire.ProfileInfo | null} */
  profile: null,
  /** @type {Wire.Lobby} */
  lobby: { type: "Lobby", tables: [], total: 0, seats: [] },
  /** Until the newcomer has said whether they are the player who had their name before. */
  hasNamesake: false,
  /** Between one table and the next. */
  isMoving: false,
};

const system = navigator.userAgent.match(/iPhone|iPad|Android|Windows|Mac/)?.[0];

export const connection = new Connection({
  introduce: (serverId) => ({
    name: preferences.name,
    secret: preferences.secrets[serverId],
    password: preferences.password,
    device: `Browser on ${system ?? "a computer"}`, // It is translated where it is shown.
  }),
  keep(serverId, { name, secret, has_namesake }) {
    session.hasNamesake ||= has_namesake;
    prefer({ name });
    if (secret) prefer({ secrets: { ...preferences.secrets, [serverId]: secret } });
  },
});

/** Shows a refusal's sentence. Any other error is a fault, and is left to be seen as one.
 * @param {unknown} error @returns {undefined} */
export function report(error) {
  if (!(error instanceof Refusal)) throw error;
  toast(error.message);
}

/** @param {Wire.Request} request */
export function send(request) {
  try {
    connection.send(request);
  } catch (error) {
    report(error);
  }
}

/**
 * The answer, or undefined once the user has been told why there is none.
 * @template {Wire.Reply["type"]} T
 * @param {Wire.Request} request @param {T} answer
 */
export const ask = (request, answer) => connection.request(request, answer).catch(report);

/** Once it has been deleted, this browser keeps nothing of it either. */
export function forgetProfile() {
  const { [connection.server?.server_id ?? ""]: _secret, ...secrets } = preferences.secrets;
  prefer({ name: "", secrets });
  remember({ name: "", secrets });
  [session.profile, connection.table] = [null, null];
}

export function sendAutomation() {
  send({ type: "Automate", passing: preferences.passing, exchange: preferences.exchange });
}

connection.listeners.push((reply) => {
  refresh();
  if (reply?.type === "Welcome") {
    session.lobby.seats = reply.seats;
    sendAutomation();
    send({ type: "GetCatalogue" });
    send({ type: "GetProfile" });
  }
  if (reply?.type === "Catalogue") session.catalogue = reply;
  if (reply?.type === "Lobby") session.lobby = reply;
  if (reply?.type === "Error") toast(say(reply.phrase, reply.message));
  if (reply?.type === "Left" && reply.reason !== "left") toast(say(reply.phrase, reply.message));
  if (reply?.type === "Profile") {
    session.profile = reply.info;
    prefer({ name: reply.info.name });
    remember({ name: preferences.name, secrets: preferences.secrets });
  }
});
