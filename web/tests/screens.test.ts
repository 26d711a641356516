/** The board comes first on every screen, and nothing is cut off. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { cellPoint, phone } from "./harness";
import {
  browserCases,
  button,
  dragFinger,
  exported,
  heading,
  loopOf,
  packOf,
  press,
  solved,
} from "./playing";

const NAME = "The Captain of the Night Guard";
const rows = ["@$X_>a!k~..", ...Array(7).fill("..........."), "AK........."];
const keys = "loop: 6\nbudget: 30\nticks: 40\ncommands: up down left right cw ccw wait dash";
const busy = `name: ${NAME}\npoint: One step is enough.\n${keys}\nmap:\n${rows.join("\n")}\n`;
const url = `${exported("busy.pack", packOf("title: Busy", { a: busy, b: busy }))}#play/1`;
const when = await browserCases();

/** Those of the elements that leave the screen, or hide some of their width. */
const cutOff = (page: Page, selector: string): Promise<string[]> =>
  page.locator(selector).evaluateAll((elements) =>
    elements
      .filter((element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const clips = getComputedStyle(element).overflowX !== "visible";
        const outside = left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
        const tall = element.matches("h1") && element.scrollHeight > element.clientHeight + 4;
        return outside || tall || (clips && element.scrollWidth > element.clientWidth);
      })
      .map((element) => element.outerHTML.slice(0, 80)),
  );

for (const [short, long, smallestCell] of [
  [320, 480, 16],
  [320, 568, 22],
  [390, 844, 30],
  [768, 1024, 50],
] as const) {
  when(`${short} by ${long}, either way round`, url, phone, async (page) => {
    await heading(page, NAME);
    for (const [width, height] of [
      [short, long],
      [long, short],
    ] as const) {
      await page.setViewportSize({ width, height });
      const [[left], [right]] = [await cellPoint(page, 0, 0), await cellPoint(page, 1, 0)];
      assert(right - left >= smallestCell, `cells of ${right - left} at ${width} by ${height}`);
      assert.deepEqual(await cutOff(page, "h1, .play button:visible, .gauges li, canvas"), []);
      for (const name of ["How to play", "Settings"]) {
        await button(page, name).click();
        assert.deepEqual(await cutOff(page, "dialog"), []);
        await press(page, "Escape");
      }
      await press(page, "Delete d End");
      await solved(page);
      assert.deepEqual(await cutOff(page, ".victory button"), []);
      await press(page, "r");
    }
  });
}

when("dragging a zoomed board moves it, and leaves the loop alone", url, phone, async (page) => {
  await heading(page, NAME);
  await page.mouse.move(...(await cellPoint(page, 5, 4)));
  await page.keyboard.down("Control");
  for (let i = 0; i < 5; i++) await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  const [x, y] = await cellPoint(page, 5, 4);
  await dragFinger(page, [x, y], [x + 60, y]);
  assert(Math.abs((await cellPoint(page, 5, 4))[0] - x - 60) <= 1);
  assert.deepEqual(await loopOf(page), []);
});
