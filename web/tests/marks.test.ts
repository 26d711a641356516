/** What the board marks, from the library's own events. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { blameOf, staysOf } from "../src/play/marks";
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

test("steps that end on one cell share a badge", async () => {
  const lap = await viewsOf("map:\n@.#X\n", "right right cw down", [1, 2, 3, 4]);
  assert.deepEqual(staysOf(lap), [
    { cell: [1, 0], first: 1, last: 3 },
    { cell: [0, 0], first: 4, last: 4 },
  ]);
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
