import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { BrowserContextOptions, Page } from "playwright-core";
import { assertAccessible, cellPoint, desktop, launch, phone, withPage } from "./harness";
import {
  button,
  dragFinger,
  dragMouse,
  exported,
  folder,
  heading,
  middle,
  press,
  run,
  shown,
} from "./playing";

const NAME = "<b>Stairs</b></script>";
const stairs = `name: ${NAME}\nloop: 3\ncommands: up down left right cw\nsolution: right up\nmap:\n##.X\n#..#\n@.##\nP###\nlegend:\nP = spikes pattern=1\n`;
const rescue = "name: Rescue\nmode: walk\nmap:\n&.A.X\n#####\n@.a##\n";
const bundled = (file: string, text: string) => `level: ${file}\n${text.replace(/^(?=.)/gm, "|")}`;
const pack = `pack: 1\ntitle: Two\nintro: Once.\nending: Done.\nchapter: Only\n${bundled("a.level", stairs)}${bundled("b.level", rescue)}`;

const loopPage = exported("stairs.level", stairs);
const walkPage = exported("rescue.level", rescue);
const packPage = exported("two.pack", pack);

const solved = (page: Page) => heading(page, "Solved!");
const slot = (page: Page, place: number) => middle(page.locator(".track li").nth(place));
const loopOf = (page: Page) =>
  page
    .locator(".track button")
    .evaluateAll((chips) => chips.map((chip) => chip.ariaLabel?.replace(/.*: /, "")));

async function saveFile(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

async function importFile(page: Page, path: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Import").click(),
  ]);
  await chooser.setFiles(path);
}

const cases: [string, string, BrowserContextOptions, (page: Page) => Promise<void>][] = [];
const when = (...entry: (typeof cases)[number]) => cases.push(entry);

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
  await shown(page, "There is no safe way there.");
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

when("a link carries a level and its solution", loopPage, desktop, async (page) => {
  await heading(page, NAME);
  await press(page, "d w End");
  await button(page, "Share your solution").click();
  const link = await page.getByRole("textbox").inputValue();
  await page.goto(link.replace(loopPage, walkPage));
  await heading(page, NAME);
  await button(page, "Watch their solution").click();
  await solved(page);
  await page.goto(link.slice(0, -9));
  await shown(page, "this link is incomplete");
});

when(
  "progress is kept, exported and imported, and the log replays",
  packPage,
  desktop,
  async (page) => {
    await heading(page, "Two");
    await assertAccessible(page);
    await button(page, "Levels").click();
    await page.getByRole("button", { name: /Stairs/ }).click();
    await heading(page, NAME);
    await press(page, "a End Delete d w");
    await page.reload();
    await heading(page, NAME);
    assert.deepEqual(await loopOf(page), ["right", "up"]);
    await press(page, "End");
    await shown(page, "Cheapest");
    await press(page, "Enter");
    await heading(page, "Rescue");
    await press(page, "d Escape");
    await shown(page, "solved, Shortest, Cheapest");
    await assertAccessible(page);

    await button(page, "Settings").click();
    await assertAccessible(page);
    const progress = await saveFile(page, "Export");
    assert.match(readFileSync(progress, "utf8"), /shortest: 2 right up/);
    const [first, second] = JSON.parse(
      run("playtest", await saveFile(page, "Save playtest log"), "--json"),
    ).levels;
    assert.deepEqual(
      [first.solved, first.tries, second.quit, second.gave_up_at],
      [1, 2, 1, [[1, 2]]],
    );

    await button(page, "Erase").click();
    await button(page, "Really erase?").click();
    await shown(page, "0 / 2");
    writeFileSync(join(folder, "wrong"), stairs);
    await importFile(page, join(folder, "wrong"));
    await shown(page, "this is not saved progress");
    await importFile(page, progress);
    await shown(page, "solved, Shortest, Cheapest");
  },
);

when("progress that cannot be read is set aside", packPage, desktop, async (page) => {
  await page.evaluate(() => localStorage.setItem("loopwright/progress/Two", "progress: 2\n"));
  await page.reload();
  await shown(page, /newer version.*set aside/);
  assert((await page.evaluate(() => Object.values(localStorage))).includes("progress: 2\n"));
});

when("play goes on, with a warning, when storage is full", packPage, desktop, async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
    location.hash = "play/1";
  });
  await heading(page, NAME);
  await press(page, "d w End Escape");
  await shown(page, "not saving your progress");
  await shown(page, "1 / 2");
});

test("export replaces a file only when told to", () => {
  assert.throws(() => run("export", "rescue.level", "--out", "stairs.level"), /--out game.html/);
  assert.throws(() => run("export", "stairs.level", "--out", "stairs.level.html"), /exists/);
  assert.match(run("export", "stairs.level", "--out", "stairs.level.html", "--force"), /1 level,/);
});

test("the game", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());
  for (const [name, url, options, use] of cases) {
    await suite.test(name, () => withPage(browser, url, options, use));
  }
});
