/** The game tells a player what a level holds, truly, and leaves the solving to them. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertAccessible, cellPoint, desktop } from "./harness";
import {
  browserCases,
  button,
  exported,
  heading,
  loopOf,
  packOf,
  press,
  rescue,
  shown,
  solved,
  stairs,
} from "./playing";

const LEGEND = "legend:\nL = plate channel=a action=latch\nh = plate channel=b action=hold\n";
const levels = {
  crate: "mode: walk\nmap:\n@.o..\n###X#\n",
  plates: `mode: walk\nmap:\n@aLh.\n.....\nA.B.X\n${LEGEND}`,
  watch:
    "loop: 1\nmap:\n@..!P\n....s\np...X\nlegend:\nP = spikes pattern=1\ns = sentry facing=left pattern=011\np = patrol loop=right,right,right,left,left,left\n",
  budget: "budget: 9\nmap:\n@.X\n",
  again: "budget: 8\nmap:\n@.X\n",
  table: "commands: up\nloop: 1\nmap:\n).X\n@\n",
  stairs,
  rescue,
  store: "hint: Mind the corner.\nmode: walk\nmap:\n#t...\n..o@.\n#....\nlegend:\nt = target\n",
};
const url = exported("reading.pack", packOf("title: Reading", levels));
const when = await browserCases();

function inLevel(name: string, level: keyof typeof levels, use: (page: Page) => Promise<void>) {
  when(name, url, desktop, async (page) => {
    await page.evaluate(() => localStorage.setItem("loopwright/setting/unlocked", "on"));
    await page.goto(`${url}#play/${Object.keys(levels).indexOf(level) + 1}`);
    await button(page, "Hint").waitFor();
    await use(page);
  });
}

const tap = async (page: Page, x: number, y: number) =>
  page.mouse.click(...(await cellPoint(page, x, y)));

/** What the board shows of one cell. */
async function pixels(page: Page, x: number, y: number): Promise<Buffer> {
  const [left, top] = await cellPoint(page, x - 0.5, y - 0.5);
  const [right] = await cellPoint(page, x + 0.5, y);
  return page.screenshot({ clip: { x: left, y: top, width: right - left, height: right - left } });
}

/** The most that red exceeds green by, across the middle of a cell. Bare floor is blue. */
async function redness(page: Page, x: number, y: number): Promise<number> {
  return page.locator(".board-live canvas").evaluate(
    (canvas: HTMLCanvasElement, [x = 0, y = 0]) => {
      const box = canvas.getBoundingClientRect();
      const area = canvas.getContext("2d")?.getImageData(x - box.x - 20, y - box.y - 20, 40, 40);
      const bytes = [...(area?.data ?? [])];
      return Math.max(...bytes.map((red, i) => (i % 4 ? 0 : red - (bytes[i + 1] ?? 0))));
    },
    await cellPoint(page, x, y),
  );
}

inLevel("a tap walks only where nothing happens", "crate", async (page) => {
  await tap(page, 3, 1);
  await shown(page, "In the way: the crate.");
  assert(await button(page, "Undo").isDisabled());
  await tap(page, 2, 0);
  await shown(page, "Step 2.");
});

inLevel("each plate says how it works, and shows its platforms", "plates", async (page) => {
  await button(page, "Ask about a piece").click();
  const [own, other] = [await pixels(page, 0, 2), await pixels(page, 2, 2)];
  await tap(page, 1, 0);
  await shown(page, "at every step onto it");
  assert(!own.equals(await pixels(page, 0, 2)) && other.equals(await pixels(page, 2, 2)));
  await tap(page, 2, 0);
  await shown(page, "more steps do not undo that");
  await tap(page, 3, 0);
  await shown(page, "for as long as");
  assert(await button(page, "Undo").isDisabled());
});

inLevel("rhythms, lines of fire and whole rounds show before Run", "watch", async (page) => {
  assert((await redness(page, 1, 0)) < 15);
  assert((await redness(page, 1, 1)) > 30, "the sentry's line");
  assert((await redness(page, 3, 2)) > 30, "the far end of the patrol's round");
  await tap(page, 4, 1);
  await page.getByRole("img", { name: "Beats: dark, lit, lit. Next is beat 1." }).waitFor();
  await assertAccessible(page);
  await tap(page, 4, 0);
  await shown(page, "A pit, which always kills.");
  assert.equal(await page.locator(".beats").count(), 0);
  await tap(page, 0, 2);
  await shown(page, "right, right, right, left, left, left");
});

inLevel("the budget is named where it first appears", "budget", async (page) => {
  await shown(page, "takes its cost off the budget");
  await page.goto(`${url}#play/5`);
  await shown(page, "Pick commands");
});

inLevel("the hinted command goes into the lit slot", "stairs", async (page) => {
  await press(page, "s s s h");
  await shown(page, 'Begin the loop with "');
  await page.locator('[data-hinted="true"]').click();
  const [first, ...rest] = await loopOf(page);
  assert.notEqual(first, "down");
  assert.deepEqual(rest, ["down", "down"]);
});

inLevel("a doomed walk is told so first, and how far to undo", "store", async (page) => {
  await press(page, "a a s h");
  await shown(page, "can no longer be won");
  await shown(page, "Undo 2 steps");
  await button(page, "Do it").click();
  await press(page, "h");
  await shown(page, "Mind the corner.");
  await press(page, "h");
  await shown(page, "You can still win");
});

inLevel("a villager with a plan does not say that it has none", "rescue", async (page) => {
  await heading(page, "Rescue");
  await press(page, "d");
  await shown(page, "sees no way out");
  await press(page, "d");
  await shown(page, /^Step 2\.$/);
  const planning = await pixels(page, 0, 0);
  // Had it the plan from the start, it would never have been stuck.
  await page.goto(exported("open.level", rescue.replace("A", ".")));
  await heading(page, "Rescue");
  assert(planning.equals(await pixels(page, 0, 0)));
});

inLevel("on a turntable the lit command shows the move that it made", "table", async (page) => {
  await press(page, "w .");
  await shown(page, /Facing\s*right/);
  assert.deepEqual(await loopOf(page), ["up"]);
  await press(page, ".");
  assert.deepEqual(await loopOf(page), ["up, goes right"]);
  await press(page, ".");
  await solved(page);
});
