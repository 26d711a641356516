/** The wasm module reaches the result that every native build is pinned to. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { startWorker } from "./core";
import { launch } from "./harness";

test("the pinned level", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());
  const call = await startWorker(await browser.newPage());
  const text = readFileSync("../tests/rules/pinned.level", "utf8");
  const [, wins, hash, solution = ""] = /wins: (.*)\n; hash: (.*)\nsolution: (.*)/.exec(text) ?? [];

  const { by_length } = (await call("solve", text, "count", "max-loop=7")).report;
  assert.equal(String(by_length.map(Number).reduce((sum, count) => sum + count)), wins);
  const { handle } = await call("game_open", text);
  await call("game_restart", handle, solution);
  assert.equal((await call("game_seek", handle, 1000)).hash, hash);
});
