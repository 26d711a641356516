/**
 * The time from a click on the studio's map to the frame that shows the new routes, at loop length
 * 7. usage: web/tests/run bench/studio.ts [FOLDER OF LEVELS]
 */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { cellPoint, desktop, launch, withPage } from "../tests/harness";
import { openLevel, studioUrl, verdictIs } from "../tests/studio-harness";

const LENGTH = 7;
const EDITS = 5;
const JAM = "../../shared/levels/jam";

const folder = process.argv[2] ?? (existsSync(JAM) ? JAM : "../levels/campaign");

/** Some floor cells, spread over the map. */
function floorOf(level: string): [number, number][] {
  const rows =
    level
      .split(/^map:\s*?\n/m)[1]
      ?.split(/^legend:/m)[0]
      ?.split("\n") ?? [];
  const floor = rows.flatMap((row, y) =>
    [...row].flatMap((glyph, x): [number, number][] => (glyph === "." ? [[x, y]] : [])),
  );
  return floor.filter((_, i) => i % Math.ceil(floor.length / EDITS) === 0);
}

/** Runs in the page. The clock starts with the press itself, and stops once the frame is drawn. */
function watchNextEdit(): void {
  const timed = new Promise<number>((resolve) => {
    const onPress = ({ timeStamp }: Event) => {
      const observer = new MutationObserver(() => {
        if (document.querySelector(".verdict.busy")) return;
        observer.disconnect();
        requestAnimationFrame(() => resolve(performance.now() - timeStamp));
      });
      observer.observe(document.querySelector(".verdict") as Element, {
        attributeFilter: ["class"],
      });
    };
    addEventListener("pointerdown", onPress, { capture: true, once: true });
  });
  Object.assign(window, { timed });
}

async function timeEdits(page: Page, name: string, level: string): Promise<number[]> {
  const times: number[] = [];
  await openLevel(page, `loop: ${LENGTH}\n${level.replace(/^(loop|solution):.*\n/gm, "")}`, name);
  for (const cell of floorOf(level)) {
    await verdictIs(page, /winning|Cannot be won/);
    const point = await cellPoint(page, ...cell);
    await page.evaluate(watchNextEdit);
    await page.mouse.click(...point);
    times.push(await page.evaluate<number>("timed"));
    await page.keyboard.press("Control+z");
  }
  return times;
}

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => `${sorted[Math.floor(share * (sorted.length - 1))]?.toFixed(1)} ms`;
  console.log(`${name.padEnd(28)} median ${at(0.5)}, 9 in 10 within ${at(0.9)}, worst ${at(1)}`);
}

const browser = await launch();
await withPage(browser, studioUrl, desktop, async (page) => {
  const all: number[] = [];
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".level"))) {
    const level = readFileSync(join(folder, name), "utf8");
    if (/^mode: *walk/m.test(level) || !floorOf(level).length) continue;
    const times = await timeEdits(page, name, level);
    report(name, times);
    all.push(...times);
  }
  report(`edit to routes, ${all.length} edits`, all);
}).finally(() => browser.close());
