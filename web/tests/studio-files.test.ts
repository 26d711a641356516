/** Keeping work: the browser's storage, a folder on disk, packs, and sharing. */
import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, desktop, launch, withPage } from "./harness";
import {
  downloaded,
  drag,
  drop,
  hall,
  mapOf,
  openLevel,
  press,
  saved,
  sees,
  serve,
  studioUrl,
  verdictIs,
} from "./studio-harness";

const browser = await launch();
const folder = mkdtempSync(join(tmpdir(), "loopwright-studio-"));
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

test("a folder's files are saved, reloaded, and never written over", async (context) => {
  const path = join(folder, "hall.level");
  writeFileSync(path, `; a remark\n${hall("Hall")}`);
  let server = await serve(folder);
  context.after(() => server.stop());
  await withPage(browser, server.url, desktop, async (page) => {
    await verdictIs(page, "1 winning route");
    await drag(page, [2, 1]);
    await verdictIs(page, "Cannot be won");
    await saved(page);
    assert.equal(readFileSync(path, "utf8"), `; a remark\n${hall("Hall", "#@#..e#")}`);

    writeFileSync(path, hall("Theirs"));
    await sees(page, "was changed elsewhere, and has been reloaded");
    await verdictIs(page, "1 winning route");

    // With the server stopped, an edit cannot be saved before the other editor's is.
    await server.stop();
    await drag(page, [3, 1]);
    await sees(page, "is not saved");
    await assertAccessible(page);
    writeFileSync(path, hall("Theirs again"));
    server = await serve(folder, new URL(server.url).port);
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(server.url);
    await sees(page, "were kept as hall-recovered.level");
    assert.deepEqual(readdirSync(folder), ["hall-recovered.level", "hall.level"]);
    assert.equal(readFileSync(path, "utf8"), hall("Theirs again"));
    assert.match(readFileSync(join(folder, "hall-recovered.level"), "utf8"), /#@\.#\.e#/);
  });
});

test("a second tab never silently overwrites the first", () =>
  withPage(browser, studioUrl, desktop, async (first) => {
    await openLevel(first, hall("Hall"));
    const second = await first.context().newPage();
    // A tab in the background does not look for changes.
    await second.addInitScript(() => Object.defineProperty(document, "hidden", { value: true }));
    await second.goto(first.url());
    await verdictIs(second, "1 winning route");
    await first.keyboard.press("r");
    await saved(first);
    await second.keyboard.press("m");
    await sees(second, "was changed elsewhere while you were editing");
    await press(second, "Keep both");
    await sees(second, "Your version is now test-2.level");
    assert.equal(await mapOf(second), await mapOf(first));
    await second.goto(`${studioUrl}/edit/test-2.level`);
    await second.locator('.bar-title[title="test-2.level"]').waitFor();
    assert.match(await mapOf(second), /#e\.\.\.@#/);
  }));

test("full storage gets a warning, and the level can still be downloaded", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    await openLevel(page, hall("Hall"));
    await page.evaluate(() => {
      for (let size = 1 << 23, key = 0; size >= 1; ) {
        try {
          localStorage.setItem(`${key++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await drag(page, [0, 4], [6, 4]);
    await drag(page, [0, 5], [6, 5]);
    await sees(page, "storage is full");
    assert.match(await downloaded(page, "Download"), /(#######\n){3}/);
    await page.evaluate(() => localStorage.removeItem("1") ?? localStorage.removeItem("0"));
    await saved(page);
  }));

test("what was stored by the first release still opens", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    const unsaved = { folder: "", name: "old.level", text: hall("Newer"), version: "v1" };
    await page.evaluate((items) => Object.assign(localStorage, items) && null, {
      "loopwright.studio.1.file:old.level": `v1\n${hall("Older")}`,
      "loopwright.studio.1.unsaved:tab": JSON.stringify(unsaved),
    });
    await page.reload();
    await page.getByRole("heading", { name: "Newer" }).waitFor();
  }));

test("bad files get a message, and a dropped pack is arranged", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    await drop(page, { "photo.level": "\0\u0001", "odd.pack": "pack: 99" });
    await sees(page, "photo.level cannot be opened");
    await sees(page, "odd.pack cannot be opened");

    const pack = "pack: 1\ntitle: Halls\nchapter: One\nlevel: a.level\nlevel: b.level\n";
    await drop(page, { "a.level": hall("Aye"), "halls.pack": pack, "b.level": hall("Bee") });
    await press(page, "Move b.level earlier");
    await press(page, "Add a chapter");
    await page.getByRole("link", { name: /Aye/ }).dragTo(page.locator(".adder").last());
    await page.getByRole("region", { name: "Chapter 2" }).getByText("1 route").waitFor();
    await assertAccessible(page);
    await press(page, "Export");
    assert.match(
      await downloaded(page, /\.pack/),
      /level: b\.level.*New chapter.*level: a\.level.*Aye/s,
    );
    await press(page, "Try it");
    const game = page.frameLocator("iframe");
    for (const name of ["Play", "Begin"]) await game.getByRole("button", { name }).click();
    await game.getByRole("heading", { name: "Bee" }).waitFor();
  }));

test("a pack is exported only when every level can be won, and never nameless", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    const pack = "pack: 1\ntitle: Halls\nlevel: a.level\nlevel: b.level\n";
    await drop(page, {
      "halls.pack": pack,
      "a.level": hall("Aye"),
      "b.level": hall("Shut", "#@#..e#"),
    });
    await page.getByLabel("Title").fill("");
    await press(page, "Export");
    await sees(page, "1 level cannot be won");
    assert(await page.getByRole("button", { name: "Game (.html)" }).isDisabled());
    await assertAccessible(page);
    await page.getByRole("dialog").getByRole("link", { name: "Shut" }).click();
    await verdictIs(page, "Cannot be won");
    await drag(page, [2, 1], [2, 1], "right");
    await press(page, "Back to the pack");
    await press(page, "Export");
    await sees(page, "Every level can be won");
    assert.match(await downloaded(page, "Game (.html)"), /<title>halls<\/title>/);
    assert.match(await downloaded(page, /\.pack/), /^id: Halls$/m);
  }));

test("a link and an exported game open, and the tester's log comes back as a report", async (context) => {
  const server = await serve(mkdtempSync(join(folder, ".sharing-")));
  context.after(() => server.stop());
  await withPage(browser, server.url, desktop, async (page) => {
    const fork = "name: Fork\nloop: 2\nsolution: right down\nmap:\n@.\n.e\n";
    await openLevel(page, fork);
    await verdictIs(page, "unintended");
    await press(page, "Share");
    const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
    assert.doesNotMatch(link, /token/);
    const game = await downloaded(page, "Game (.html)");
    await assertAccessible(page);
    assert(Buffer.byteLength(game) < 600_000);
    writeFileSync(join(folder, ".game.html"), game);

    const tester = await page.context().newPage();
    await tester.goto(link);
    await tester.getByRole("heading", { name: "Fork" }).waitFor();
    await tester.goto(pathToFileURL(join(folder, ".game.html")).href);
    await tester.getByRole("heading", { name: "Fork" }).waitFor();
    for (const key of ["ArrowDown", "ArrowRight", "Space"]) await tester.keyboard.press(key);
    await sees(tester, "Solved!");
    await press(tester, /settings/i);
    const log = await downloaded(tester, /playtest/i);
    await tester.close();

    await page.keyboard.press("Escape");
    await press(page, "All levels");
    await press(page, "Open a link");
    await page.getByRole("textbox", { name: "Link" }).fill(link.slice(0, -5));
    await press(page, "Open");
    await page.getByRole("alert").waitFor();
    await page.getByRole("textbox", { name: "Link" }).fill(link);
    await press(page, "Open");
    await page.locator('.bar-title[title="fork.level"]').waitFor();

    await drop(page, { "ada.playtest": log, "torn.playtest": "log" });
    await sees(page, "torn.playtest cannot be opened");
    await sees(page, "Solved by 1 of 1");
    await sees(page, "Unintended, found by 1");
    await drop(page, {
      "ada-later.playtest": `${log}\n`,
      "old.playtest": log.replace(/^tester:.*\n/m, ""),
    });
    await sees(page, "Solved by 2 of 2");
    assert.match(
      await page.getByRole("list", { name: "Logs" }).innerText(),
      /Tester 1.*Tester 1.*Tester 2/s,
    );
    await press(page, "Remove old.playtest");
    await sees(page, "Solved by 1 of 1");
    await assertAccessible(page);
  });
});
