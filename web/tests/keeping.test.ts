/** What leaves a game or outlasts it: links, progress, logs and exported files. */
import assert from "node:assert/strict";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, desktop } from "./harness";
import {
  browserCases,
  button,
  exported,
  folder,
  heading,
  importFile,
  loopOf,
  NAME,
  packOf,
  press,
  rescue,
  run,
  saveFile,
  shown,
  solved,
  stairs,
} from "./playing";

const pack = packOf("title: Two\nintro: Once.\nending: Done.", { a: stairs, b: rescue });

const loopPage = exported("stairs.level", stairs);
const walkPage = exported("rescue.level", rescue);
const packPage = exported("two.pack", pack);
const when = await browserCases();

when(
  "a link from a file holds no path, and says how to open it",
  loopPage,
  { ...desktop, permissions: ["clipboard-read", "clipboard-write"] },
  async (page) => {
    await heading(page, NAME);
    assert.equal(await page.title(), NAME);
    await press(page, "d w End");
    await button(page, "Share your solution").click();
    await button(page, "Copy link").click();
    await shown(page, "Copied.");
    const message = await page.evaluate(() => navigator.clipboard.readText());
    assert.match(message, /^[^/]*"Open a link"[^/]*\n#level\/1\.[\w-]+$/);
    await page.goto(packPage);
    await button(page, "Open a link").click();
    await page.getByRole("textbox").fill(message);
    await press(page, "Enter");
    await heading(page, NAME);
    await button(page, "Watch their solution").click();
    await solved(page);
    await page.goto(page.url().slice(0, -9));
    await shown(page, "this link is incomplete");
  },
);

when("a link from a page online opens it, without its query", loopPage, desktop, async (page) => {
  const path = join(folder, "stairs.level.html");
  await page.route("**/*", (route) => route.fulfill({ path }));
  await page.goto("https://games.test/stairs/?token=secret");
  await button(page, "Share").click();
  const link = await page.getByRole("textbox").inputValue();
  assert.match(link, /^https:\/\/games\.test\/stairs\/#level\/1\./);
  assert.equal(await page.getByText("not online").count(), 0);
});

when("an unfinished walk outlasts a reload, with its undo", walkPage, desktop, async (page) => {
  await heading(page, "Rescue");
  await press(page, "d a d d z");
  await page.reload();
  await shown(page, "Step 3.");
  await press(page, "z y d Space Space Space Space");
  await solved(page);
  await page.reload();
  await button(page, "My best").waitFor();
});

when("two tabs add to each other's progress", `${packPage}#play/1`, desktop, async (first) => {
  await heading(first, NAME);
  const second = await first.context().newPage();
  await second.goto(`${packPage}#play/2`);
  await heading(second, "Rescue");
  await press(first, "d w End Escape");
  await shown(first, "1 / 2");
  await press(second, "d d Space Space Space Space");
  await shown(first, "2 / 2");
});

when("a level whose commands have changed takes a new best", loopPage, desktop, async (page) => {
  const old = "progress: 1\nlevel: stairs.level\nshortest: 1 jump\ndraft: jump\n";
  await page.evaluate((text) => localStorage.setItem("loopwright/progress/stairs", text), old);
  await page.reload();
  await shown(page, "do not fit this level");
  await press(page, "d w End");
  await solved(page);
  await button(page, "Settings").click();
  assert.match(readFileSync(await saveFile(page, "Export"), "utf8"), /shortest: 2 right up/);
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
    await button(page, "Erase them").click();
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

when("with no room to set it aside, it is not written over", packPage, desktop, async (page) => {
  await page.evaluate(() => localStorage.setItem("loopwright/progress/Two", "progress: 2\n"));
  await page.addInitScript(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (key, value) {
      if (this.getItem(key) === null) throw new DOMException("full", "QuotaExceededError");
      setItem.call(this, key, value);
    };
    location.hash = "play/1";
  });
  await page.reload();
  await heading(page, NAME);
  await press(page, "d w End");
  await shown(page, "not saving your progress");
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

when("an exported game that was damaged says so", loopPage, desktop, async (page) => {
  const html = readFileSync(join(folder, "stairs.level.html"), "utf8");
  writeFileSync(join(folder, "torn.html"), html.replace(/(id="exported-pack">.{20}).{8}/, "$1"));
  await page.goto(loopPage.replace("stairs.level", "torn"));
  await shown(page, "Its levels are damaged");
});

function scatteredMap(side: number): string {
  let seed = 1;
  const cell = () => {
    seed = (seed * 48271) % 0x7fffffff;
    return seed % 4 ? "." : "#";
  };
  const row = () => `${Array.from({ length: side }, cell).join("")}\n`;
  return `name: Vast\nmode: walk\nmap:\n@X\n${Array.from({ length: side - 1 }, row).join("")}`;
}

when(
  "a game exports under 600 KB, and a map of 600 by 600 adds under 150 KB",
  exported("vast.level", scatteredMap(600)),
  desktop,
  async (page) => {
    const small = statSync(join(folder, "stairs.level.html")).size;
    assert(small < 600_000);
    assert(statSync(join(folder, "vast.level.html")).size < small + 150_000);
    await heading(page, "Vast");
    await press(page, "d");
    await solved(page);
  },
);

test("export replaces a file only when told to", () => {
  assert.throws(() => run("export", "rescue.level", "--out", "stairs.level"), /--out game.html/);
  assert.throws(() => run("export", "stairs.level", "--out", "stairs.level.html"), /exists/);
  assert.match(run("export", "stairs.level", "--out", "stairs.level.html", "--force"), /1 level,/);
});
