/** Times the loop count in a wasm worker beside the portable native path on one thread.
 * usage: web/tests/run bench/wasm.ts LEVEL... */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { startWorker } from "../tests/core";
import { launch, program } from "../tests/harness";

/** Each level is counted to the first length that takes this long, to drown start-up costs. */
const LONG_ENOUGH_MS = 100;
const LONGEST = 20;

async function timed<Value>(work: () => Value, repeats: number): Promise<[number, Awaited<Value>]> {
  const began = performance.now();
  const value = await work();
  const ms = performance.now() - began;
  return [repeats > 1 ? Math.min(ms, (await timed(work, repeats - 1))[0]) : ms, value];
}

function countNatively(path: string, length: number): number {
  const options = ["--count", "--threads=1", "--vector=portable", `--max-loop=${length}`, "--json"];
  return JSON.parse(execFileSync(program, ["solve", path, ...options], { encoding: "utf8" })).wins;
}

const browser = await launch();
try {
  const call = await startWorker(await browser.newPage());
  console.log("level                        length  native ms  wasm ms  ratio");
  for (const path of process.argv.slice(2)) {
    let length = 7;
    while (
      length < LONGEST &&
      (await timed(() => countNatively(path, length), 1))[0] < LONG_ENOUGH_MS
    )
      length++;
    const [native, wins] = await timed(() => countNatively(path, length), 3);
    const [wasm, count] = await timed(
      () => call("solve", readFileSync(path, "utf8"), "count", `max-loop=${length}`),
      3,
    );
    assert.equal(Number(count.report.wins), wins);
    const figures = [
      String(length),
      native.toFixed(0),
      wasm.toFixed(0),
      (wasm / native).toFixed(2),
    ];
    console.log(basename(path).padEnd(26) + figures.map((figure) => figure.padStart(9)).join(""));
  }
} finally {
  await browser.close();
}
