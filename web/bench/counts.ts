/** Long counts on all the workers, beside the release's page. Each is timed once, warm-up and all. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import { bundled, startCore } from "../tests/core";
import { program } from "../tests/harness";
import { figures, levelsIn, shared, summary, timerFor } from "./measure";

type Counter = (level: string, length: number) => Promise<number[]>;

async function startRelease(page: Page, checkout: string): Promise<Counter> {
  const worker = await page.evaluateHandle(
    async ({ source, wasm }) => {
      const worker = new Worker(URL.createObjectURL(new Blob([source])));
      const bytes = Uint8Array.from(atob(wasm), (character) => character.charCodeAt(0));
      worker.postMessage(await WebAssembly.compile(bytes));
      return worker;
    },
    {
      source: bundled(join(checkout, "web/src/core/worker.ts")),
      wasm: readFileSync(join(checkout, "build/web/wasm/page.wasm"), "base64"),
    },
  );
  return (...args) =>
    worker.evaluate(
      (worker, args) =>
        new Promise<number[]>((resolve) => {
          worker.onmessage = ({ data }) => data.answer && resolve(data.answer.value?.by_length);
          worker.postMessage({ name: "count_loops", args, seconds: 0 });
        }),
      args,
    );
}

const countNatively = (path: string): number[] =>
  JSON.parse(execFileSync(program, ["solve", path, "--count", "--json"], { encoding: "utf8" }))
    .by_length;

export async function timeCounts(browser: Browser): Promise<void> {
  const time = await timerFor(browser);
  const { divided } = await startCore(await browser.newPage());
  const checkout = process.env.LOOPWRIGHT_RELEASE;
  const release = checkout && (await startRelease(await browser.newPage(), checkout));
  const ratios: number[] = [];
  const paths = levelsIn(join(shared, "levels/bench"));
  for (const path of paths.length ? paths : levelsIn("../bench/levels")) {
    const level = readFileSync(path, "utf8");
    const now = await time(() => divided("solve", level, "count"));
    const counts = now.value.report.by_length;
    const then = release && (await time(() => release(level, counts.length)));
    assert.deepEqual(counts, then ? then.value : countNatively(path), path);
    if (then) ratios.push(then.seconds / now.seconds);
    const beside = then ? `  release ${figures(then)}  ${ratios.at(-1)?.toFixed(1)}x` : "";
    console.log(`${basename(path, ".level").padEnd(14)} ${figures(now)}${beside}`);
  }
  if (release) console.log(`against the release: ${summary(ratios)}`);
}
