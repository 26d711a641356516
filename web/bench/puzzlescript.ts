/** Times a search of PuzzleScript levels in the page's wasm module, in processor time.
 * usage: web/tests/run bench/puzzlescript.ts GAME.txt#N... */
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type {} from "../src/studio/calls";
import { startWorker } from "../tests/core";
import { launch } from "../tests/harness";

const REPEATS = 5;

const browser = await launch();
try {
  const session = await browser.newBrowserCDPSession();
  /** Of all of the browser's processes, so it includes passing the level to the worker. */
  const spent = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const call = await startWorker(await browser.newPage());
  for (const name of process.argv.slice(2)) {
    const [, path = "", number] = /^(.*)#(\d+)$/.exec(name) ?? [];
    const { levels } = await call("collection_outline", path, readFileSync(path, "utf8"));
    const began = await spent();
    for (let i = 0; i < REPEATS; i++)
      await call("solve", levels[Number(number) - 1] ?? "", "count");
    console.log(`${basename(name)}\t${(((await spent()) - began) / REPEATS).toFixed(3)} s`);
  }
} finally {
  await browser.close();
}
