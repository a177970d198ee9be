// A bot in JavaScript that plays the weakest legal move. It needs only `npm install msgpackr`.
//
//     node bot.js HOST PORT TABLE
"use strict";
const net = require("node:net");
const { pack, unpack } = require("msgpackr");

const [host, port, table] = process.argv.slice(2);
const [PLAYED, FINISHED, DISCARDED, MATCH_ENDED, PICKED_UP, HANDED] = [2, 8, 11, 15, 16, 17];

const socket = net.connect({ host, port: Number(port), noDelay: true });
let me = null;
let players = [];
let hand = [];

function send(...message) {
  const body = pack(message);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(body.length);
  socket.write(Buffer.concat([length, body]));
}

function lose(cards) {
  for (const card of cards) {
    if (hand.includes(card)) hand.splice(hand.indexOf(card), 1);
  }
}

function follow([tag, ...fields]) {
  const mine = fields[0] === me;
  if (tag === PICKED_UP) hand = fields[1];
  else if (tag === PLAYED && mine) lose(fields[1][0]);
  else if (tag === DISCARDED && mine) lose(fields[1]);
  else if (tag === FINISHED && mine) hand = [];
  else if (tag === HANDED && mine) lose(fields[2]);
  else if (tag === HANDED) hand = [...hand, ...fields[2]].sort((a, b) => a - b);
  else if (tag === MATCH_ENDED) {
    console.log(`${fields[0].map((winner) => players[winner]).join(" and ")} won`);
    send("leave");
  }
}

function decide(seq, [, legal = [], kind = "play", count = 0, options = []]) {
  if (legal.length) send("play", seq, legal[0]);
  else if (options.length) send("choose", seq, [kind, options[0]]);
  else send("choose", seq, [kind === "discard" ? "discard" : "give", hand.slice(0, count)]);
}

const handlers = {
  greeting: () => send("hello", 1, "Script", true),
  welcome: () => send("join", table),
  ping: () => send("pong"),
  snapshot: (_seq, _match, view) => ({ me, players, hand } = view),
  u: (_turn, events) => events.forEach(follow),
  a: decide,
  left: () => socket.end(),
  error: (_kind, code, message) => {
    if (code === "stale") return; // Someone else was quicker.
    console.error(message);
    process.exit(1);
  },
};

let unread = Buffer.alloc(0);
socket.on("data", (data) => {
  unread = Buffer.concat([unread, data]);
  while (unread.length >= 4 && unread.length >= 4 + unread.readUInt32BE(0)) {
    const end = 4 + unread.readUInt32BE(0);
    const [tag, ...fields] = unpack(unread.subarray(4, end));
    unread = unread.subarray(end);
    handlers[tag]?.(...fields);
  }
});
