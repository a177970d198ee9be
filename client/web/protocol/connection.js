// A connection to the server that mends itself, as `client/connection.py` does.

import { _, say } from "../speech.js";
import { decode, encode } from "./codec.js";
import { knownLinks } from "./invitation.js";
import { now, TableMirror } from "./mirror.js";
import { LARGEST_REQUEST, PASSING_REFUSALS, RECORDS, VERSION } from "./shapes.js";

// A server pings a quiet client every five seconds, so this much silence means that it is gone.
const SILENCE_SECONDS = 12;
const SUSPICIOUS_SECONDS = 7;
const RETRY_SECONDS = [0.05, 0.2, 0.5, 1, 2];
const FAILURES_BEFORE_ADVICE = 3;

/** A request that was not carried out, with a sentence that says why. */
export class Refusal extends Error {
  /** @param {{ code: string, message: string, phrase?: Wire.Phrase | null, link?: string }} why */
  constructor({ code, message, phrase = null, link = "" }) {
    super(say(phrase, message));
    this.code = code;
    /** Another way to this page, which may get round the trouble. */
    this.link = link;
  }
}

const offline = () =>
  new Refusal({ code: "offline", message: _("The server cannot be reached just now.") });

/** @param {import("./invitation.js").Links} links */
function socketBlocked({ named, host }) {
  if (host.toLowerCase() !== location.host) {
    const message = _(
      "A proxy in front of the server changes this page’s address from {own} to {seen}, so the server refuses the connection. Its owner must pass the Host header on as it is.",
      { own: location.host, seen: host },
    );
    return new Refusal({ code: "socket-blocked", message });
  }
  const isElsewhere = named && new URL(named).hostname !== location.hostname;
  const message = isElsewhere
    ? _(
        "The server answers, but this browser blocks the game's connection, as Safari can at a numeric address. Use this link, or another browser.",
      )
    : _(
        "The server answers, but the game's connection is blocked. Try another browser, or turn off any VPN or Private Relay.",
      );
  const link = isElsewhere ? named + location.hash : "";
  return new Refusal({ code: "socket-blocked", message, link });
}

/**
 * @typedef {object} Identity
 * @property {(serverId: string) => Omit<Wire.Hello, "type" | "version">} introduce
 * @property {(serverId: string, welcome: Wire.Welcome) => void} keep
 */

export class Connection {
  /** @type {"closed" | "connecting" | "online" | "reconnecting"} */ status = "closed";
  /** Why it is not online. @type {Refusal | null} */ failure = null;
  /** From the server's word that it is stopping, until it is back. */ isStopped = false;
  /** @type {Wire.Greeting | null} */ server = null;
  /** @type {TableMirror | null} */ table = null;
  /** Each hears every reply, and null when `status` changes.
   * @type {Array<(reply: Wire.Reply | null) => void>} */
  listeners = [];
  /** @type {WebSocket | null} */ #socket = null;
  /** @type {Array<{ tag: unknown, answer: string, resolve: Function, reject: Function }>} */
  #waiting = [];
  /** @type {Wire.Join} */ #joinedWith = { type: "Join" };
  /** With the password that was held back. @type {Wire.Join | null} */ #unaskedJoin = null;
  /** @type {Refusal | null} */ #blocked = null;
  #attempts = 0;
  #heardAt = 0;
  #timer = 0;

  /** @param {Identity} identity */
  constructor(identity) {
    this.identity = identity;
  }

  open() {
    this.failure = null;
    this.#setStatus("connecting");
    this.#dial();
  }

  /** After sleep or a change of network, a socket can be dead and not know it. */
  wake() {
    const isDoubtful = this.status === "reconnecting" || now() - this.#heardAt > SUSPICIOUS_SECONDS;
    if (this.status === "closed" || !isDoubtful) return;
    this.#attempts = 0;
    this.#lost(offline());
  }

  /** Nothing is queued while offline, since the state that it answered may be gone.
   * @param {Wire.Request} request */
  send(request) {
    if (this.status !== "online") throw offline();
    if (request.type === "WantSeat") this.#joinedWith.watch = !request.wanted;
    if (request.type === "Join") this.#join(request);
    else this.#write(request);
  }

  /** Without the table's password, until that is asked for. @param {Wire.Join} request */
  #join(request) {
    this.#joinedWith = request;
    this.#unaskedJoin = request.password ? request : null;
    this.#write({ ...request, password: "" });
  }

  /**
   * @template {Wire.Reply["type"]} T
   * @param {Wire.Request} request @param {T} answer
   * @returns {Promise<Extract<Wire.Reply, { type: T }>>}
   */
  request(request, answer) {
    return new Promise((resolve, reject) => {
      this.send(request);
      this.#waiting.push({ tag: RECORDS[request.type].tag, answer, resolve, reject });
    });
  }

  /** @param {Wire.Request} request */
  #write(request) {
    const text = encode(request);
    if (new Blob([text]).size > LARGEST_REQUEST) {
      throw new Refusal({ code: "too-large", message: _("That is too long to send.") });
    }
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(text);
  }

  #dial() {
    this.#socket = new WebSocket(new URL("ws", location.href.replace("http", "ws")));
    this.#socket.onmessage = ({ data }) => this.#receive(decode(data));
    this.#socket.onclose = () => this.#lost(offline());
    this.#heard();
  }

  /** A socket that never opens while plain requests work is no fault of the network's. */
  async #diagnose() {
    const links = await knownLinks();
    if (!links || this.server || this.#attempts < FAILURES_BEFORE_ADVICE) return;
    this.failure = this.#blocked = socketBlocked(links);
    for (const listener of this.listeners) listener(null);
  }

  #heard() {
    this.#heardAt = now();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#lost(offline()), SILENCE_SECONDS * 1000);
  }

  /** @param {Refusal} why */
  #lost(why) {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.failure = this.#blocked ?? why;
    this.isStopped ||= why.code === "stopping";
    if (this.isStopped) this.table?.stopClocks();
    for (const { reject } of this.#waiting.splice(0)) reject(why);
    if (why.code === "offline" || PASSING_REFUSALS.includes(why.code)) {
      const wait = RETRY_SECONDS[Math.min(this.#attempts++, RETRY_SECONDS.length - 1)];
      this.#timer = setTimeout(() => this.#dial(), wait * 1000);
      this.#setStatus("reconnecting");
      if (why.code === "offline" && !this.server) this.#diagnose();
    } else {
      this.#setStatus("closed");
    }
  }

  /** @param {Wire.Reply} reply */
  #receive(reply) {
    this.#heard();
    this.#blocked = null;
    if (reply.type === "Error" && reply.code === "needs-password" && reply.about === "join") {
      const join = this.#unaskedJoin;
      this.#unaskedJoin = null;
      if (join) return this.#write(join);
    }
    this.table?.apply(reply);
    if (reply.type === "Error" && reply.fatal) return this.#lost(new Refusal(reply));
    if (reply.type === "Ping") this.#write({ type: "Pong" });
    if (reply.type === "Greeting") this.#greeted(reply);
    if (reply.type === "Welcome") this.#welcomed(reply);
    if (reply.type === "Joined") this.table = new TableMirror(reply);
    // A refused join means that the table went while the connection was down.
    const isGone = reply.type === "Error" && reply.about === "join" && reply.code !== "at-a-table";
    if (reply.type === "Left" || isGone) this.table = null;
    if (!this.#answerWaiting(reply) || reply.type !== "Error") {
      for (const listener of this.listeners) listener(reply);
    }
  }

  /** @param {Wire.Greeting} greeting */
  #greeted(greeting) {
    [this.server, this.isStopped] = [greeting, false];
    const me = this.identity.introduce(greeting.server_id);
    const password = greeting.needs_password ? me.password : "";
    this.#write({ type: "Hello", version: VERSION, ...me, password });
  }

  /** @param {Wire.Welcome} welcome */
  #welcomed(welcome) {
    this.identity.keep(this.server?.server_id ?? "", welcome);
    this.#attempts = 0;
    this.failure = null;
    if (this.table) this.#join({ ...this.#joinedWith, code: this.table.code });
    this.#setStatus("online");
  }

  /** @param {Wire.Reply} reply */
  #answerWaiting(reply) {
    const isError = reply.type === "Error";
    const at = this.#waiting.findIndex((it) =>
      isError ? it.tag === reply.about : it.answer === reply.type,
    );
    if (at < 0) return false;
    const [{ resolve, reject }] = this.#waiting.splice(at, 1);
    if (isError) reject(new Refusal(reply));
    else resolve(reply);
    return true;
  }

  /** @param {Connection["status"]} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    for (const listener of this.listeners) listener(null);
  }
}
