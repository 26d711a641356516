/** Playing a level, by mouse, keys and touch. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertAccessible, cellPoint, desktop, phone } from "./harness";
import {
  browserCases,
  button,
  dragFinger,
  dragMouse,
  exported,
  heading,
  loopOf,
  middle,
  NAME,
  press,
  rescue,
  shown,
  solved,
  stairs,
} from "./playing";

const loopPage = exported("stairs.level", stairs);
const walkPage = exported("rescue.level", rescue);
const when = await browserCases();

const slot = (page: Page, place: number) => middle(page.locator(".track li").nth(place));

when(
  "a loop is dragged together and won by mouse",
  loopPage,
  { ...desktop, reducedMotion: "no-preference" },
  async (page) => {
    await heading(page, NAME);
    await button(page, "up").click();
    await button(page, "left").click();
    await dragMouse(page, await middle(button(page, "right")), await slot(page, 2));
    await dragMouse(page, await slot(page, 2), await slot(page, 0));
    assert.deepEqual(await loopOf(page), ["right", "up", "left"]);
    await dragMouse(page, await slot(page, 2), [20, 200]);
    await button(page, "Run").click();
    await shown(page, "Shortest");
  },
);

when("keys build, lose, scrub, take hints and win", loopPage, desktop, async (page) => {
  await heading(page, NAME);
  await press(page, "ArrowDown Space");
  await shown(page, "The hero was killed by the spikes.");
  await press(page, "ArrowLeft Backspace Backspace ArrowLeft End");
  await shown(page, /Stuck!.*can never win/);
  await press(page, "Delete e ArrowUp");
  assert.deepEqual(await loopOf(page), ["cw", "up, goes right"]);
  await press(page, ". . ,");
  await shown(page, "Lap 1, tick 1.");
  await shown(page, /Facing\s*right/);
  assert.match(
    (await page.locator(".track [aria-current]").getAttribute("aria-label")) ?? "",
    /1: cw/,
  );
  await page.getByRole("slider").fill("0");
  await assertAccessible(page);
  await press(page, "Delete d d h");
  await shown(page, 'Good so far. Add "up" next.');
  await press(page, "z w f");
  await page.getByRole("slider").blur();
  await press(page, "Space");
  await solved(page);
  await assertAccessible(page);
});

when("a loop is won by touch", loopPage, phone, async (page) => {
  await button(page, "up").tap();
  await dragFinger(page, await middle(button(page, "right")), await slot(page, 0));
  assert.deepEqual(await loopOf(page), ["right", "up"]);
  await button(page, "Run").tap();
  await solved(page);
});

when("a walk is won by mouse", walkPage, desktop, async (page) => {
  await page.mouse.click(...(await cellPoint(page, 0, 1)));
  await shown(page, "There is no walking there.");
  await page.mouse.click(...(await cellPoint(page, 2, 2)));
  await shown(page, "Step 2.");
  for (let i = 0; i < 4; i++) await button(page, "wait").click();
  await solved(page);
});

when("a walk is won by keys, with undo", walkPage, desktop, async (page) => {
  await heading(page, "Rescue");
  await press(page, "ArrowRight");
  await shown(page, "A villager sees no way out.");
  await assertAccessible(page);
  await press(page, "ArrowLeft z z y ArrowRight Space Space Space Space Space");
  await shown(page, "6 steps");
});

when("a walk is won by swipes, which do not move the page", walkPage, phone, async (page) => {
  const [x, y] = await cellPoint(page, 1, 1);
  for (const [dx, dy] of [
    [60, 0],
    [60, 0],
    [0, 200],
    [0, 200],
    [0, 200],
    [0, 200],
  ] as const) {
    await dragFinger(page, [x, y], [x + dx, y + dy]);
  }
  await shown(page, "6 steps");
  assert.equal(await page.evaluate("scrollY"), 0);
});

when(
  "in a full loop the palette aims as the replacement would",
  loopPage,
  desktop,
  async (page) => {
    await heading(page, NAME);
    await press(page, "e");
    await button(page, "up, goes right").waitFor();
    await press(page, "Delete d d e");
    await button(page, "up").click();
    assert.deepEqual(await loopOf(page), ["right", "right", "up"]);
  },
);

when(
  "a turntable shows the facing before the hero reaches it",
  exported("table.level", "commands: up\nmap:\n).X\n.\n@\n"),
  desktop,
  (page) => shown(page, /Facing\s*up/),
);

when("a piece that cannot be walked to says what it is", walkPage, phone, async (page) => {
  await page.touchscreen.tap(...(await cellPoint(page, 2, 0)));
  await shown(page, "Blocks while raised");
});

when("a swipe acts before it ends, and only once", walkPage, desktop, async (page) => {
  const [x, y] = await cellPoint(page, 0, 2);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y, { steps: 4 });
  await shown(page, "Step 1.");
  await page.mouse.up();
  await shown(page, "Step 1.");
});

when(
  "the guide explains a budget",
  exported("tight.level", "budget: 3\nmap:\n@.X\n"),
  desktop,
  async (page) => {
    await button(page, "How to play").click();
    await shown(page, "takes its cost off the budget");
  },
);
