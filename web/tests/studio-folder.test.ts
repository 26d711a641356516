/** The page alone, from file://, on a real folder and on other tools' files. */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { unzipSync, zipSync } from "fflate";
import type { Page } from "playwright-core";
import { assertAccessible, desktop, launch, program, withPage } from "./harness";
import {
  drag,
  hall,
  press,
  saved,
  sees,
  showTab,
  source,
  studioUrl,
  verdictIs,
} from "./studio-harness";

// There is nobody to ask for leave to write. With this, the headless shell gives it.
const browser = await launch("--enable-experimental-web-platform-features");
const top = fs.mkdtempSync(join(tmpdir(), "loopwright-folder-"));
after(async () => {
  await browser.close();
  fs.rmSync(top, { recursive: true });
});

const read = (...path: string[]): string => fs.readFileSync(join(...path), "utf8");
const card = (page: Page, name: string) => page.getByLabel(`Delete ${name}`, { exact: true });

async function dropPaths(page: Page, ...files: string[]): Promise<void> {
  await page.locator(".studio main").waitFor();
  const input = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await input.send("Input.dispatchDragEvent", { type, x: 600, y: 400, data });
  }
}

async function edit(page: Page, name: string): Promise<void> {
  await page.goto(`${studioUrl}/edit/${encodeURIComponent(name)}`);
  await page.locator(`.bar-title[title="${name}"]`).waitFor();
}

function copyOfGame(name: string): string {
  fs.cpSync("../tests/formats/game", join(top, name), { recursive: true });
  return join(top, name);
}

test("a folder's files are saved, moved and remembered, and never written over", () => {
  const folder = join(top, "halls");
  const crlf = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  fs.mkdirSync(join(folder, ".git"), { recursive: true });
  fs.writeFileSync(join(folder, "hall.level"), crlf(hall("Hall")));
  fs.writeFileSync(join(folder, "crates.xsb"), "#####\n#@$.#\n#####\n");
  fs.writeFileSync(join(folder, "notes.txt"), "not a game");
  fs.writeFileSync(join(folder, ".git/hidden.level"), hall("Hidden"));
  return withPage(browser, studioUrl, desktop, async (page) => {
    await dropPaths(page, folder);
    await card(page, "crates.xsb").waitFor();
    assert.equal(await page.locator(".file-card").count(), 2);
    await assertAccessible(page);

    await edit(page, "hall.level");
    await drag(page, [2, 1]);
    await verdictIs(page, "Cannot be won");
    await saved(page);
    assert.equal(read(folder, "hall.level"), crlf(hall("Hall", "#@#..e#")));
    fs.writeFileSync(join(folder, "hall.level"), hall("Theirs"));
    await sees(page, "was changed elsewhere, and has been reloaded");

    // The other editor saves at the last moment, when the new bytes are already written aside.
    await page.exposeFunction("intrude", () =>
      fs.writeFileSync(join(folder, "hall.level"), hall("Later!")),
    );
    await page.evaluate(`{
      const streams = FileSystemWritableFileStream.prototype;
      const { write } = streams;
      streams.write = async function (bytes) {
        streams.write = write;
        await this.write(bytes);
        await intrude();
      };
    }`);
    await drag(page, [3, 1]);
    await press(page, "Keep both");
    await sees(page, "Your version is now hall-2.level");
    assert.equal(read(folder, "hall.level"), hall("Later!"));
    assert.equal(read(folder, "hall-2.level"), hall("Theirs", "#@.#.e#"));

    await page.goto(`${studioUrl}/levels`);
    await press(page, "Rename or move hall-2.level");
    await page.getByLabel("Folder").fill("old/ones");
    await press(page, "Rename");
    await press(page, "Delete old/ones/hall-2.level");
    await press(page, "Delete");
    await sees(page, "is deleted");
    assert.equal(read(folder, ".loopwright-trash/1-hall-2.level"), hall("Theirs", "#@.#.e#"));
    await press(page, /^Undo/);
    await card(page, "old/ones/hall-2.level").waitFor();
    assert.deepEqual(fs.readdirSync(folder), [
      ".git",
      ".loopwright-trash",
      "crates.xsb",
      "hall.level",
      "notes.txt",
      "old",
    ]);

    // A browser that has been closed asks again.
    await page.addInitScript(`
      const handles = FileSystemHandle.prototype;
      const { queryPermission } = handles;
      handles.queryPermission = async () => "prompt";
      handles.requestPermission = async () => ((handles.queryPermission = queryPermission), "granted");`);
    await page.reload();
    await press(page, "Open halls");
    await card(page, "crates.xsb").waitFor();
    await press(page, "Close the folder");
    await sees(page, "Kept in this browser");
    assert.equal(await card(page, "crates.xsb").count(), 0);
  });
});

test("a large folder is read as it is scrolled, and saving goes on after it has been away", () => {
  const folder = join(top, "many");
  fs.mkdirSync(folder);
  for (let i = 100; i < 180; i++) fs.writeFileSync(join(folder, `${i}.level`), hall(`Hall ${i}`));
  return withPage(browser, studioUrl, desktop, async (page) => {
    await dropPaths(page, folder);
    await sees(page, "Hall 111");
    assert.equal(await page.locator('a[title="179.level"] strong').textContent(), "179");
    await card(page, "179.level").scrollIntoViewIfNeeded();
    await sees(page, "Hall 179");
    await page.goto(`${studioUrl}/edit/100.level`);
    await verdictIs(page, "1 winning route");
    fs.renameSync(folder, `${folder}-away`);
    await drag(page, [2, 1]);
    await sees(page, "has been removed elsewhere");
    fs.renameSync(`${folder}-away`, folder);
    await saved(page);
    assert.equal(read(folder, "100.level"), hall("Hall 100", "#@#..e#"));
  });
});

test("resources and scenes are saved as the program saves them, and stay inside the folder", () => {
  const [folder, twin] = [copyOfGame("game"), copyOfGame("twin")];
  fs.cpSync("../tests/formats/maps/cellar.tmx", join(folder, "cellar.tmx"));
  return withPage(browser, studioUrl, desktop, async (page) => {
    await dropPaths(page, folder);
    await card(page, "levels/yard.tres").waitFor();
    assert.equal(await card(page, "scenes/tiles.tres").count(), 0);
    for (const name of ["levels/yard.tres", "scenes/cellar.tscn"]) {
      await edit(page, name);
      const input = (await source(page)).replace(/(map:\n.*?)\./s, "$1#");
      await showTab(page, "Text");
      await page.getByLabel("The level as text").fill(input);
      await sees(page, "Saving");
      await saved(page);
      assert.notEqual(read(folder, name), read(twin, name));
      execFileSync(program, ["convert", "-", join(twin, name), "--force"], { input });
      assert.equal(read(folder, name), read(twin, name));
    }
    await page.goto(`${studioUrl}/edit/cellar.tmx`);
    await sees(page, "does not read Tiled or LDtk files");
    await page.goto(`${studioUrl}/edit/${encodeURIComponent("../twin/levels/yard.tres")}`);
    await sees(page, "is not a level or a pack inside the studio's folder");
  });
});

test("a game with no mapping says so, and gets one without the program", () => {
  const folder = copyOfGame("unmapped");
  const mapping = read(folder, "scenes/loopwright.mapping");
  for (const part of ["levels", "scenes/loopwright.mapping"])
    fs.rmSync(join(folder, part), { recursive: true });
  const text = (page: Page) => page.getByLabel("The mapping", { exact: true });
  return withPage(browser, studioUrl, desktop, async (page) => {
    await dropPaths(page, folder);
    await sees(page, "press Mappings");
    await press(page, "Mappings");
    await page.getByRole("combobox").selectOption("scenes/");
    execFileSync(program, ["convert", join(folder, "scenes"), join(top, "drafted.mapping")]);
    assert.equal(await text(page).inputValue(), read(top, "drafted.mapping"));
    await text(page).fill(`${mapping}x = wal\n`);
    await sees(page, /^Go to line/);
    await assertAccessible(page);

    await text(page).fill(mapping);
    await page.reload();
    await press(page, "Mappings");
    await page.getByRole("combobox").selectOption("scenes/");
    await press(page, "Save scenes/loopwright.mapping");
    await card(page, "scenes/cellar.tscn").waitFor();
    assert.equal(read(folder, "scenes/loopwright.mapping"), mapping);
  });
});

test("a dropped resource is read through its mapping, and a pack's assets come and go whole", () => {
  const folder = copyOfGame("dropped");
  const picture = Uint8Array.from({ length: 70_000 }, (_, i) => i * 7);
  const pack = new TextEncoder().encode("pack: 1\ntitle: Art\n");
  fs.writeFileSync(join(top, "art.zip"), zipSync({ "a.pack": pack, "art/hero.png": picture }));
  fs.mkdirSync(join(top, "empty"));
  const assertCarriesPicture = async (page: Page) => {
    await dropPaths(page, join(top, "art.zip"));
    await card(page, "art/a.pack").waitFor();
    const [zip] = await Promise.all([page.waitForEvent("download"), press(page, "Download all")]);
    const files = unzipSync(fs.readFileSync(await zip.path()));
    assert.deepEqual(files["art/art/hero.png"], picture);
  };
  return withPage(browser, studioUrl, desktop, async (page) => {
    const yard = join(folder, "levels/yard.tres");
    const scripts = fs.readdirSync(join(folder, "scripts")).map((n) => join(folder, "scripts", n));
    await dropPaths(page, yard, join(folder, "levels/loopwright.mapping"), ...scripts);
    await page.locator('.bar-title[title="yard.level"]').waitFor();
    const converted = execFileSync(program, ["convert", yard, "-"], { encoding: "utf8" });
    assert.equal(await source(page), converted);

    await assertCarriesPicture(page);
    await sees(page, "download them to get your edits back");
    await dropPaths(page, join(top, "empty"));
    await page.getByRole("button", { name: "Close the folder" }).waitFor();
    await assertCarriesPicture(page);
    assert.deepEqual(new Uint8Array(fs.readFileSync(join(top, "empty/art/art/hero.png"))), picture);
  });
});
