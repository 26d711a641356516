// usage: node official_replay.cjs FOLDER < WINS
// Plays solutions, given as [[game, [[level, commands]...]]...], in the official PuzzleScript engine.
const fs = require("node:fs");
const oracle = require(`${process.argv[2]}/oracle.js`);
const { play } = require(`${process.argv[2]}/common.js`);

console.error = () => {};
// The engine plays on when a rule loops for too long, but throws once it has logged that 100 times.
globalThis.TooManyErrors = () => {};
const tally = { won: 0, failed: 0, skipped: 0 };
for (const [file, wins] of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const game = oracle.load(fs.readFileSync(file, "utf8"));
  for (const [level, solution] of wins) {
    const run = game && play(oracle, level, solution);
    const won = run?.ending === "win" && run.played.length === solution.length;
    if (run && !won) console.log(`${file}, level ${level}: ${solution.join(" ")}`);
    tally[won ? "won" : run ? "failed" : "skipped"]++;
  }
}
console.log("In the official engine:", tally);
process.exit(tally.failed ? 1 : 0);
