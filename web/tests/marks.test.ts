/** What the board marks, from the library's own events. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { blameOf, trailsOf } from "../src/play/marks";
import { startCore } from "./core";
import { launch } from "./harness";

const browser = await launch();
after(() => browser.close());
const { alone: call } = await startCore(await browser.newPage());

async function viewsOf(level: string, loop: string, ticks: number[]) {
  const { handle } = await call("game_open", level);
  await call("game_restart", handle, loop);
  const views = [];
  for (const tick of ticks) views.push(await call("game_seek", handle, tick));
  return views;
}

async function lapOf(level: string, loop: string) {
  const ticks = loop.split(" ").map((_, i) => i + 1);
  const [start, ...lap] = await viewsOf(level, loop, [0, ...ticks]);
  assert(start);
  return trailsOf(start, lap);
}

test("heroes and crates with no numbers each leave a trail", async () => {
  const [rules] = readFileSync("../levels/examples/ferry.txt", "utf8").split(/^LEVELS$/m);
  const level = `${rules}LEVELS\n(loopwright mode: loop)\npc...f\n#####f\np.#..f\n`;
  const trails = (await lapOf(level, "right right")).map(
    ({ cells, stays }) => `${cells.join(" ")}: ${stays?.length}`,
  );
  assert.deepEqual(trails.sort(), ["0,0 1,0 2,0: 2", "0,2 1,2: 1", "1,0 2,0 3,0: undefined"]);
});

test("steps that end on one cell share a badge", async () => {
  const [hero] = await lapOf("map:\n@.#X\n", "right right cw down");
  assert.deepEqual(hero?.stays, [
    { cell: [1, 0], first: 1, last: 3 },
    { cell: [0, 0], first: 4, last: 4 },
  ]);
});

test("tiles carry their beats, but pits, actors and long rhythms do not", async () => {
  const legend = `p = spikes pattern=1\ns = sentry\nl = spikes pattern=${"0".repeat(12)}1\n`;
  const rhythmsOf = async (row: string) =>
    (await call("game_open", `map:\n${row}\nlegend:\n${legend}`)).rhythms;
  assert.deepEqual(await rhythmsOf("@p!slX"), [{ cell: [2, 0], beats: "0011" }]);
  assert.equal((await rhythmsOf(`@${"!".repeat(200)}X`)).length, 200);
  assert.deepEqual(await rhythmsOf(`@${"!".repeat(201)}X`), []);
});

test("a shot is traced to its shooter, and a bite is not", async () => {
  const killedBy = async (enemy: string) =>
    (await viewsOf(`map:\n@..s\nlegend:\ns = ${enemy}\n`, "left", [0, 9])).map(blameOf);
  assert.deepEqual(await killedBy("sentry facing=left"), [
    null,
    { victim: [0, 0], shooter: [3, 0], vacant: true },
  ]);
  assert.deepEqual(await killedBy("patrol loop=left"), [
    null,
    { victim: [0, 0], shooter: undefined, vacant: false },
  ]);
});
