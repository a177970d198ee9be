// A bot as a program: it plays its weakest move that breaks up no set.
//
//     president arena examples/javascript casual casual casual --matches 40
"use strict";
const readline = require("node:readline");

function decide({ kind, legal, view }) {
  if (kind !== "play") return ""; // An empty line takes the timeout's choice.
  const held = (rank) => view.hand.filter((card) => card[0] === rank).length;
  // Where suits matter a move is "7C 7D", and otherwise "77".
  const ranks = (move) => move.replace(/[CDHS -]/g, "");
  const whole = legal.find((move) => move !== "pass" && ranks(move).length === held(move[0]));
  return whole ?? legal[0];
}

// Standard output is for answers alone. To see something, use console.error.
readline.createInterface({ input: process.stdin }).on("line", (line) => {
  console.log(decide(JSON.parse(line)));
});
