/** Saving to a folder that fails, changes and is reloaded under the studio. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, cellPoint, launch, program } from "./harness";
import {
  drag,
  hall,
  mapOf,
  saved,
  sees,
  showTab,
  source,
  verdictIs,
  withFolder,
} from "./studio-harness";

const browser = await launch();
after(() => browser.close());

const read = (folder: string, name: string) => readFileSync(join(folder, name), "utf8");

const SAVES = /\/api\/file\?.*version=/;

/** The server's answer for a read-only file. Permissions would not stop a test run by root. */
const refuseSaves = (page: Page) =>
  page.route(SAVES, (route) =>
    route.fulfill({ status: 400, json: { error: { message: "cannot write it: read-only" } } }),
  );

test("an edit to a read-only file outlasts a reload, and is written once it can be", () =>
  withFolder(browser, { "hall.level": hall("Hall") }, async (page, folder) => {
    await verdictIs(page, "1 winning route");
    await refuseSaves(page);
    // A banner that came in mid-stroke would move the map, and another cell would be painted.
    const point = await cellPoint(page, 2, 1);
    await page.mouse.move(...point);
    await page.mouse.down();
    await sees(page, /^Not saved/);
    assert.deepEqual(await cellPoint(page, 2, 1), point);
    await page.mouse.up();
    await sees(page, "is not saved: cannot write it");
    await assertAccessible(page);
    const warnings: string[] = [];
    page.on("dialog", (dialog) => warnings.push(dialog.type()) && dialog.accept());
    await page.reload();
    assert.deepEqual(warnings, ["beforeunload"]);
    await sees(page, "Not saved");
    await verdictIs(page, "Cannot be won");
    // As chmod does, this changes the file's stamp and not its bytes.
    writeFileSync(join(folder, "hall.level"), hall("Hall"));
    await page.unroute(SAVES);
    await saved(page);
    assert.equal(read(folder, "hall.level"), hall("Hall", "#@#..e#"));
    assert.deepEqual(readdirSync(folder), ["hall.level"]);
  }));

test("a conflict ends when the file is put back, and Keep both keeps one copy", () =>
  withFolder(browser, { "hall.level": hall("Hall") }, async (page, folder) => {
    const clash = async (cell: [number, number]) => {
      await refuseSaves(page);
      await drag(page, cell);
      writeFileSync(join(folder, "hall.level"), hall("Theirs"));
      await page.unroute(SAVES);
      await sees(page, "while you were editing");
    };
    await verdictIs(page, "1 winning route");
    await clash([2, 1]);
    writeFileSync(join(folder, "hall.level"), hall("Hall"));
    await saved(page);
    assert.equal(read(folder, "hall.level"), hall("Hall", "#@#..e#"));

    await clash([3, 1]);
    await page.getByRole("button", { name: "Keep both" }).dblclick();
    await sees(page, "Your version is now hall-2.level");
    await saved(page);
    assert.deepEqual(readdirSync(folder), ["hall-2.level", "hall.level"]);
    assert.equal(read(folder, "hall-2.level"), hall("Hall", "#@##.e#"));
  }));

test("a resource's new uid is no conflict, and nor is a reload in mid-save", () =>
  withFolder(browser, { "hall.level": hall("Hall") }, async (page, folder) => {
    execFileSync(program, ["convert", "hall.level", "cave.tres"], { cwd: folder, stdio: "pipe" });
    const files = readdirSync(folder);
    await page.goto(`${page.url()}/edit/cave.tres`);
    await page.locator('.bar-title[title="cave.tres"]').waitFor();
    await refuseSaves(page);
    await drag(page, [2, 2]);
    const withUid = read(folder, "cave.tres").replace(/\]/, ' uid="uid://b1"]');
    writeFileSync(join(folder, "cave.tres"), withUid);
    await page.unroute(SAVES);
    await saved(page);
    assert.match(read(folder, "cave.tres"), /uid:\/\/b1/);

    // The save is made, but the page goes on drawing and never hears of it.
    const made = new Promise((done) =>
      page.route(SAVES, (route) => route.fetch().then(done), { times: 1 }),
    );
    await drag(page, [3, 2]);
    await made;
    await drag(page, [4, 2]);
    await page.reload();
    await saved(page);
    assert.equal(await mapOf(page), "#######|#@...e#|#.###.#|#######|");
    assert.deepEqual(readdirSync(folder), files);
  }));

test("line ends and a byte-order mark outlast drawing and typing", () => {
  const windows = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  return withFolder(browser, { "hall.level": windows(hall("Hall")) }, async (page, folder) => {
    await verdictIs(page, "1 winning route");
    await drag(page, [2, 1]);
    await saved(page);
    assert.equal(read(folder, "hall.level"), windows(hall("Hall", "#@#..e#")));
    await showTab(page, "Text");
    await page.getByLabel("The level as text").press("Control+Home");
    await page.keyboard.type("; new\n");
    await saved(page);
    assert.equal(read(folder, "hall.level"), windows(`; new\n${hall("Hall", "#@#..e#")}`));
  });
});

test("a typo is never traded for an empty level", () => {
  const typo = `budgt: 5\n${hall("Hall")}`;
  return withFolder(browser, { "hall.level": typo }, async (page) => {
    const back = page.getByRole("button", { name: "Back to the board’s text" });
    await sees(page, "Go to line 1");
    assert.equal(await back.count(), 0);
    const mended = typo.replace("budgt:", "Budget :");
    await page.getByLabel("The level as text").fill(mended);
    await page.getByLabel("The level as text").fill(typo);
    await back.click();
    assert.equal(await source(page), mended);
  });
});
