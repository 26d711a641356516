/** Managing levels and packs. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { assertAccessible, desktop, launch, pageUrl, withPage } from "./harness";
import {
  downloaded,
  drop,
  hall,
  mapOf,
  openLevel,
  press,
  sees,
  studioUrl,
  verdictIs,
  withFolder,
} from "./studio-harness";

const browser = await launch();
after(() => browser.close());

const PACK =
  "pack: 1\ntitle: Halls\n\nchapter: One\n; the opener\nlevel: a.level\nlevel: b.level\n";
const GAME = { "a.level": hall("Aye"), "b.level": hall("Bee"), "halls.pack": PACK };

const cardOf = (page: Page, name: string) => page.locator(`.file-card > a[title="${name}"]`);

const titles = (page: Page) => page.locator(".file-card strong").allInnerTexts();

/** Presses from a script, one straight after the other, which no guard on the pointer sees. */
const pressTwice = (page: Page, name: string) =>
  page
    .getByRole("button", { name, exact: true })
    .first()
    .evaluate((button: HTMLElement) => [button.click(), button.click()]);

async function undo(page: Page, label: string): Promise<void> {
  await press(page, `Undo: ${label}`);
  await page.getByRole("button", { name: `Undo: ${label}` }).waitFor({ state: "detached" });
}

test("files on disk are renamed, moved, copied and deleted, with their pack, and all is undone", () =>
  withFolder(browser, GAME, async (page, folder) => {
    const read = (name: string) => readFileSync(join(folder, name), "utf8");
    await press(page, "Rename or move a.level");
    await page.getByLabel("Name", { exact: true }).fill("Attic");
    await page.getByLabel("Folder").fill("up/stairs");
    await page.getByLabel("File (.level)").fill("../attic");
    await press(page, "Rename");
    await sees(page, "does not begin with a dot");
    await assertAccessible(page);
    await page.getByLabel("File (.level)").fill("attic");
    await page.keyboard.press("Enter");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.equal(read("up/stairs/attic.level"), hall("Attic"));
    assert.match(read("halls.pack"), /; the opener\nlevel: up\/stairs\/attic.level\n/);

    await press(page, "Rename or move halls.pack");
    await page.getByLabel("Folder").fill("up");
    await press(page, "Rename");
    await sees(page, "lists b.level, and a pack's files stay in its folder");
    await press(page, "Close");

    await press(page, "Duplicate b.level");
    await cardOf(page, "b-2.level").waitFor();
    await press(page, "Delete b.level");
    await sees(page, "and leaves “Halls”");
    await press(page, "Delete");
    await sees(page, "b.level is deleted");
    assert.doesNotMatch(read("halls.pack"), /b\.level/);
    assert(!readdirSync(folder).includes("b.level"));

    for (const step of ["Delete b.level", "Duplicate b.level", "Rename a.level"])
      await undo(page, step);
    for (const [name, text] of Object.entries(GAME)) assert.equal(read(name), text);
    assert.equal(await page.locator(".file-card").count(), 3);
  }));

test("an opened pack takes new levels, found by name, and everything downloads and comes back", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    await openLevel(page, hall("Crêpe Cellar"), "c.level");
    await drop(page, GAME);
    await press(page, "Add levels");
    await page.getByLabel("Find by name").fill("cellar crepe");
    const offers = page.getByRole("list", { name: "Levels to add" });
    await offers.getByRole("button", { name: /Courtyard/ }).waitFor({ state: "detached" });
    await offers.getByRole("button", { name: /Crêpe Cellar/ }).click();
    await offers.locator("canvas").first().waitFor();
    await assertAccessible(page);
    await pressTwice(page, "Add 1 level");
    await cardOf(page, "halls/c.level").waitFor();
    await press(page, "Add levels");
    await press(page, "New level");
    await page.getByLabel("Name", { exact: true }).fill("Den");
    await pressTwice(page, "Create");
    await cardOf(page, "halls/den.level").getByText("Den", { exact: true }).waitFor();
    assert.deepEqual(await titles(page), ["Aye", "Bee", "Crêpe Cellar", "Den"]);

    await press(page, "All levels");
    await press(page, "Delete halls/a.level");
    await press(page, "Delete");
    await sees(page, "pack of 3 levels");
    await page.keyboard.press("Control+z");
    await sees(page, "pack of 4 levels");

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Download all"),
    ]);
    const buffer = readFileSync(await download.path());
    const files = unzipSync(buffer);
    const inPack = ["a.level", "b.level", "c.level", "den.level", "halls.pack"];
    assert.deepEqual(Object.keys(files).sort(), [
      "c.level",
      ...inPack.map((name) => `halls/${name}`),
      "the-courtyard.level",
    ]);
    assert.equal(strFromU8(files["halls/a.level"] ?? new Uint8Array()), hall("Aye"));
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page, "Open files"),
    ]);
    await chooser.setFiles({ name: "backup.zip", mimeType: "application/zip", buffer });
    await cardOf(page, "backup/halls/halls.pack").scrollIntoViewIfNeeded();
    await cardOf(page, "backup/halls/halls.pack").getByText("pack of 4 levels").waitFor();
  }));

test("the generator makes as many as asked, and they wait until kept or dismissed", () =>
  withPage(browser, `${studioUrl}/levels`, desktop, async (page) => {
    const made = page.getByRole("list", { name: "Generated levels" }).getByRole("listitem");
    await sees(page, /\d routes/);
    await assertAccessible(page);
    await press(page, "Generate");
    await page.getByLabel("Seed").fill("7");
    await page.getByLabel("Loop length").fill("3");
    await page.getByLabel("How many").fill("3");
    await press(page, "portal");
    for (const total of [3, 6]) {
      await page.getByRole("button", { name: "Make 3 levels" }).press("Enter");
      await made.nth(total - 1).waitFor();
      await sees(page, "Dismiss the rest");
      assert.equal(await made.count(), total);
    }
    await page.reload();
    await press(page, "Generate");
    await made
      .last()
      .getByRole("button", { name: /^Dismiss/ })
      .click();
    assert.equal(await made.count(), 5);
    await pressTwice(page, "Keep");
    await assertAccessible(page);
    await press(page, "Open");
    await verdictIs(page, "1 winning route");
    assert.match(await mapOf(page), /(\d).*\1/);
    await press(page, "All levels");
    await sees(page, "The Courtyard");
    assert.equal((await titles(page)).length, 2);
  }));

test("a shared level opens in the studio with one click, and as one file", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    await openLevel(page, hall("Gift"));
    await press(page, "Share");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.equal(await downloaded(page, "Level (.level)"), hall("Gift"));
    await withPage(
      browser,
      pageUrl + link.slice(link.indexOf("#level/")),
      desktop,
      async (friend) => {
        await press(friend, "Open in the studio");
        await verdictIs(friend, "1 winning route");
        await friend.goBack();
        await friend.getByRole("button", { name: "Open in the studio" }).press("Enter");
        await friend.locator('.bar-title[title="gift.level"]').waitFor();
      },
    );
  }));
