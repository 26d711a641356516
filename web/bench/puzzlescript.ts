/** Shortest wins of PuzzleScript levels in a worker, beside breadth-first search on the official
 * engine in Node. The page's time includes compiling the game; the engine's is its search alone. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import type { Browser } from "playwright-core";
import type {} from "../src/studio/calls";
import { startCore } from "../tests/core";
import { figures, shared, summary, timerFor } from "./measure";

interface Official {
  load(game: string): { commands: string[] };
  solve(level: number, commands: string[], limits: object): { solution: string[]; seconds: number };
}

export async function timeGames(browser: Browser): Promise<void> {
  const folder = join(shared, "puzzlescript");
  if (!existsSync(folder)) return console.log(`not run: there is no ${folder}`);
  const official: Official = createRequire(import.meta.url)(join(folder, "oracle.js"));
  const time = await timerFor(browser);
  const { alone } = await startCore(await browser.newPage());
  const ratios: number[] = [];
  const processorRatios: number[] = [];
  for (const line of readFileSync(join(folder, "race.tsv"), "utf8").trim().split("\n")) {
    const [file = "", number] = line.split("\t");
    const game = readFileSync(join(folder, file), "utf8");
    const { levels } = await alone("collection_outline", file, game);
    const ours = await time(() => alone("solve", levels[Number(number) - 1] ?? "", "count"));
    const theirs = official.solve(Number(number), official.load(game).commands, {});
    assert.equal(ours.value.report.steps, theirs.solution.length, line);
    ratios.push(theirs.seconds / ours.seconds);
    processorRatios.push(theirs.seconds / Math.max(ours.processor, 0.01));
    const name = `${basename(file, ".txt")} ${number}`.padEnd(28);
    const beside = `official ${theirs.seconds.toFixed(2)} s  ${ratios.at(-1)?.toFixed(1)}x`;
    console.log(`${name} ${figures(ours)}  ${beside}`);
  }
  console.log(`against the official engine: ${summary(ratios)}`);
  console.log(`by processor time: ${summary(processorRatios)}`);
}
