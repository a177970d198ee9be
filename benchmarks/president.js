// Seats the peers' scripted clients at the real `president serve`. peers.py runs this from a copy
// of the peers' folder, whose harness starts the server, plays, and measures.
"use strict";
const { once } = require("node:events");
const fs = require("node:fs");
const net = require("node:net");
const { setTimeout: sleep } = require("node:timers/promises");
const tls = require("node:tls");
const { Packr } = require("@colyseus/msgpackr");
const WebSocket = require("ws");
const { HOST, bench, fail, options } = require("./lib/harness");

const opts = options({ python: "python3", rules: "peer", carrier: "tcp", delay: 0 });
const RULES = {
  // The game that the peers' servers play.
  peer: { first_lead: "dealer-left", later_lead: "scum", tax: 0, vice_tax: 0, rounds: 500 },
  standard: {},
}[opts.rules];
const [DEALT, PLAYED, PASSED, CLEARED, MATCH_ENDED, PICKED_UP, HANDED] = [0, 2, 3, 4, 15, 16, 17];
const ROUND_ENDED = 12;
const arePeople = opts.carrier === "tls"; // So each move is synced before it is told.
// The harness numbers cards from 0, and the protocol from 12.
const ours = (cards) => cards.map((card) => card + 12);
const theirs = (cards) => cards.map((card) => card - 12);

const packr = new Packr({ useRecords: false, variableMapSize: true });
const readBuffer = Buffer.alloc(65536);

async function overTcp(port, seat, hear) {
  let rest = null;
  const read = (chunk) => {
    let data = chunk;
    if (rest) data = Buffer.concat([rest, data]);
    let at = 0;
    while (at + 4 <= data.length && at + 4 + data.readUInt32BE(at) <= data.length) {
      const end = at + 4 + data.readUInt32BE(at);
      hear(packr.unpack(data.subarray(at + 4, end)));
      at = end;
    }
    rest = at < data.length ? Buffer.from(data.subarray(at)) : null;
  };
  if (opts.carrier === "tls") {
    const socket = net.connect({ host: HOST, port, noDelay: true });
    await once(socket, "data"); // The greeting is plain.
    seat.socket = tls.connect({ socket, rejectUnauthorized: false }).on("data", read);
  } else {
    const onread = { buffer: readBuffer, callback: (size) => read(readBuffer.subarray(0, size)) };
    seat.socket = net.connect({ host: HOST, port, noDelay: true, onread });
  }
  seat.socket.on("close", () => fail("connection closed"));
  await once(seat.socket, opts.carrier === "tls" ? "secureConnect" : "connect");
  return (message) => {
    const body = packr.pack(message);
    const frame = Buffer.allocUnsafe(4 + body.length);
    frame.writeUInt32BE(body.length);
    body.copy(frame, 4);
    seat.socket.write(frame);
  };
}

async function overWebSocket(port, seat, hear) {
  const socket = new WebSocket(`ws://${HOST}:${port}/ws`, { origin: `http://${HOST}:${port}` });
  socket.on("upgrade", (response) => (seat.socket = response.socket));
  socket.on("message", (data) => hear(JSON.parse(data)));
  socket.on("close", () => fail("connection closed"));
  await once(socket, "open");
  return (message) => socket.send(JSON.stringify(message));
}

function follow(seat, [tag, first, second, third]) {
  if (tag === PLAYED) seat.event("moved", { seat: first, cards: theirs(second[0]) });
  else if (tag === PASSED) seat.event("moved", { seat: first, cards: [] });
  else if (tag === CLEARED || tag === DEALT) seat.pile = [];
  else if (tag === PICKED_UP) seat.hand = theirs(second);
  else if (tag === MATCH_ENDED || (tag === ROUND_ENDED && arePeople)) seat.say(["ready"]);
  else if (tag === HANDED) {
    const cards = theirs(third);
    const kept = seat.hand.filter((card) => !cards.includes(card));
    seat.hand = first === seat.index ? kept : [...kept, ...cards].sort((a, b) => a - b);
  }
}

function answer(seat, seq, [, , kind, count]) {
  if (seq === seat.answered) return; // An ask that outlives an update is sent again.
  seat.answered = seq;
  if (kind === "give") seat.say(["choose", seq, ["give", ours(seat.hand.slice(0, count))]]);
  else seat.turn(seq);
}

// The harness allows a short run only. Waiting first puts the server's compaction inside it.
const delayed = sleep(opts.delay * 1000);
const AT_ONCE = 25;
const seating = [];

async function seatTable(port, seats) {
  const count = seating.push(sitDown(port, seats));
  if (count === opts.tables) await Promise.all([delayed, ...seating]);
  else if (count % AT_ONCE === 0) await Promise.all(seating.slice(-AT_ONCE));
}

async function sitDown(port, seats) {
  let entry = ["open", { rules: RULES, seats: 4, clock: 60, start_when_full: true }];
  for (const seat of seats) {
    let joined;
    const code = new Promise((resolve) => (joined = resolve));
    const connect = opts.carrier === "websocket" ? overWebSocket : overTcp;
    seat.say = await connect(port, seat, ([tag, first, second, third]) => {
      if (tag === "u") for (const event of second) follow(seat, event);
      else if (tag === "a") answer(seat, first, second);
      else if (tag === "ping") seat.say(["pong"]);
      else if (tag === "joined") joined(first);
      else if (tag === "error") fail(third);
    });
    seat.send = (seq, cards) => seat.say(["play", seq, [ours(cards)]]);
    seat.say(["hello", 1, "Bench", !arePeople]);
    seat.say(entry);
    entry = ["join", await code];
  }
}

const scratch = fs.mkdtempSync(`${__dirname}/scratch-`);
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
fs.writeFileSync(`${scratch}/server.toml`, "limits.connections_per_address = 20000\n");
const ready = opts.carrier === "websocket" ? "web page at" : "listening on";
const serve = `exec "$0" -m president serve --listen ${HOST} --port 0 --no-announce \
  --data "$1" --config "$1/server.toml" 2>"$1/log" \
  > >(sed -nuE 's|^${ready} .*:([0-9]+)/?$|PORT \\1|p')`;

bench({ name: "president", opts, seatTable, command: ["bash", "-c", serve, opts.python, scratch] });
