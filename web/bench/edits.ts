/**
 * From a press in the studio to the frame that shows its verdict. On each level a wall is painted
 * on the floor and then undone, and the slower of the two counts.
 */
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Browser, Page } from "playwright-core";
import type {} from "../src/studio/calls";
import { startCore } from "../tests/core";
import { cellPoint, desktop, withPage } from "../tests/harness";
import { drop, studioUrl } from "../tests/studio-harness";
import { levelsIn, shared } from "./measure";

const AIM_MS = 100;
/** A level that takes this long has missed the aim, and is not waited for. */
const PATIENCE_MS = Number(process.env.LOOPWRIGHT_PATIENCE_MS ?? 200);

/** Takes only one level in so many. */
const EVERY = Number(process.env.LOOPWRIGHT_EVERY ?? 1);

type Level = [name: string, text: string];

/** Until the bar says whether the level can be won, and until it has every route or story. */
type Waits = [first: number, whole: number];

function middleFloorOf(level: string): [number, number] | undefined {
  const rows = /^map:\s*?\n(.*?)(^legend:|$(?!\n))/ms.exec(level)?.[1]?.split("\n") ?? [];
  const floor = rows.flatMap((row, y) =>
    [...row].flatMap((glyph, x): [number, number][] => (glyph === "." ? [[x, y]] : [])),
  );
  return floor[floor.length >> 1];
}

/** Runs in the page. The clock starts with the event itself. */
function watchNextEdit([type, patience]: readonly [string, number]): void {
  const timed = new Promise<Waits>((resolve) => {
    const onPress = ({ timeStamp }: Event) => {
      const waits: Waits = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
      const verdict = document.querySelector(".verdict") as Element;
      const observer = new MutationObserver(() => {
        if (verdict.textContent?.includes("Solving")) return;
        const isWhole = !verdict.matches(".busy");
        if (isWhole) observer.disconnect();
        requestAnimationFrame(() => {
          waits[0] = Math.min(waits[0], performance.now() - timeStamp);
          if (isWhole) resolve([waits[0], performance.now() - timeStamp]);
        });
      });
      const all = { attributes: true, childList: true, characterData: true, subtree: true };
      observer.observe(verdict, all);
      setTimeout(() => resolve(waits), patience);
    };
    addEventListener(type, onPress, { capture: true, once: true });
  });
  Object.assign(window, { timed });
}

async function timeLevel(page: Page, name: string, cell: [number, number]): Promise<Waits> {
  await page.evaluate((name) => {
    location.hash = `studio/edit/${encodeURIComponent(name)}`;
  }, name);
  await page.waitForFunction(
    (name) => document.querySelector<HTMLElement>(".bar-title")?.title === name,
    name,
  );
  // A quick press in the same place as on the last level would be dropped as a double click.
  await page.mouse.click(1, 1);
  const point = await cellPoint(page, ...cell);
  await page.evaluate(watchNextEdit, ["pointerdown", PATIENCE_MS] as const);
  await page.mouse.click(...point);
  const painted = await page.evaluate<Waits>("timed");
  await page.keyboard.down("Control");
  await page.evaluate(watchNextEdit, ["keydown", PATIENCE_MS] as const);
  await page.keyboard.press("z");
  const undone = await page.evaluate<Waits>("timed");
  await page.keyboard.up("Control");
  return [Math.max(painted[0], undone[0]), Math.max(painted[1], undone[1])];
}

function report(what: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => {
    const ms = sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
    return ms > PATIENCE_MS ? `over ${PATIENCE_MS} ms` : `${ms.toFixed(0)} ms`;
  };
  const quick = `${times.filter((ms) => ms < AIM_MS).length} of ${times.length} under ${AIM_MS} ms`;
  console.log(`${what.padEnd(26)} median ${at(0.5)}, nine in ten within ${at(0.9)}; ${quick}`);
}

async function timeSet(browser: Browser, title: string, files: Level[], levels: Level[]) {
  const waits: Waits[] = [];
  await withPage(browser, studioUrl, desktop, async (page) => {
    await drop(page, Object.fromEntries(files));
    await page.locator(".file-card").first().waitFor();
    for (const [name, text] of levels.filter((_, i) => i % EVERY === 0)) {
      const cell = middleFloorOf(text);
      if (!cell) continue;
      const wait = await timeLevel(page, name, cell);
      waits.push(wait);
      if (wait[0] >= AIM_MS) console.log(`${name} is slow: ${wait[0].toFixed(0)} ms`);
    }
  });
  for (const [i, what] of ["verdict", "all its wins"].entries()) {
    report(
      `${title}, ${what}`,
      waits.map((wait) => wait[i] ?? 0),
    );
  }
}

export async function timeEdits(browser: Browser): Promise<void> {
  const read = (path: string): Level => [basename(path), readFileSync(path, "utf8")];
  const campaign = levelsIn("../levels/campaign").map(read);
  await timeSet(browser, "campaign", campaign, campaign);

  const path = join(shared, "levels/crates/microban.xsb");
  if (!existsSync(path)) return console.log(`Microban was not run: there is no ${path}`);
  const [name, text] = read(path);
  const page = await browser.newPage();
  const { levels } = await (await startCore(page)).alone("collection_outline", name, text);
  await page.close();
  const microban = levels.map((level, i): Level => [`${name}#${i + 1}`, level]);
  await timeSet(browser, "Microban", [[name, text]], microban);
}
