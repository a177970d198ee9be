// What a television is told. It has a connection of its own, and a mirror of every table.

import { refresh } from "../dom.js";
import { prefer, preferences } from "../preferences.js";
import { Connection } from "../protocol/connection.js";
import { now, TableMirror } from "../protocol/mirror.js";
import { _, say } from "../speech.js";

const OF_ONE_TABLE = ["Table", "Snapshot", "Update", "Clocks"];

/** Apart from the secret of whoever plays in this browser. @param {string} serverId */
const slot = (serverId) => `screen ${serverId}`;

export class Broadcast {
  /** By rung. @type {TableMirror[]} */ tables = [];
  /** @type {Wire.Standing[]} */ standings = [];
  /** Only between matches. @type {Wire.SeasonInfo | null} */ season = null;
  restingSince = 0;
  #seasonFor = "";
  isKnocking = false;
  /** Why there is nothing to show. */ trouble = "";
  /** @type {Wire.Joined | null} */ #joined = null;
  #focus = 0;

  /** @param {string} code @param {(reply: Wire.Reply, table?: TableMirror) => void} hear */
  constructor(code, hear) {
    this.code = code;
    this.connection = new Connection({
      introduce: (serverId) => ({
        name: _("device|Big screen"),
        secret: preferences.secrets[slot(serverId)],
        password: preferences.password,
      }),
      keep(serverId, { secret }) {
        if (secret) prefer({ secrets: { ...preferences.secrets, [slot(serverId)]: secret } });
      },
    });
    this.connection.listeners.push((reply) => {
      if (reply) this.#apply(reply);
      else if (this.connection.isStopped) for (const table of this.tables) table.stopClocks();
      if (reply) hear(reply, this.tables[this.#focus]);
      refresh();
    });
  }

  /** What every table has in common. */
  get info() {
    return this.tables[0]?.info;
  }

  /** It is fetched anew whenever play stops. @param {Wire.TableInfo} info */
  #followSeason({ stage, rungs, night, standing, code }) {
    const isResting = stage !== "playing" && rungs.every((it) => it.over);
    const occasion = isResting ? `${night} ${standing}` : "";
    if (occasion === this.#seasonFor) return;
    [this.#seasonFor, this.season, this.restingSince] = [occasion, null, now()];
    if (isResting) this.connection.send({ type: "GetSeason", table: standing ? code : "" });
  }

  /** @param {Wire.Reply} reply */
  #apply(reply) {
    if (reply.type === "Welcome") {
      this.connection.send({ type: "ShowOnScreen", code: this.code });
      this.connection.send({ type: "GetProfile" });
    } else if (reply.type === "Readmitted") {
      this.connection.send({ type: "ShowOnScreen", code: this.code });
    } else if (reply.type === "Joined") {
      this.connection.table = null; // Or it would join as a player when it reconnects.
      [this.#joined, this.isKnocking, this.trouble] = [reply, false, ""];
      [this.standings, this.#seasonFor] = [[], ""];
    } else if (reply.type === "Season") {
      this.season = this.#seasonFor ? reply.info : null;
    } else if (reply.type === "Error" && reply.about === "get-season") {
      this.season = null;
    } else if (reply.type === "Knocked") {
      this.isKnocking = true;
    } else if (reply.type === "Left" || reply.type === "Error") {
      [this.tables, this.isKnocking] = [[], false];
      this.trouble = say(reply.phrase, reply.message);
    } else if (reply.type === "Focus") {
      this.#focus = reply.rung;
    } else if (reply.type === "Standings") {
      this.standings = reply.rows;
    } else if (this.#joined && OF_ONE_TABLE.includes(reply.type)) {
      this.tables[this.#focus] ??= new TableMirror(this.#joined);
      this.tables[this.#focus].apply(reply);
      if (reply.type !== "Table") return;
      this.tables.splice(reply.info.rungs.length || 1);
      this.#followSeason(reply.info);
    } else if (reply.type === "Said") {
      for (const table of this.tables) table.apply(reply);
    }
  }
}
