/** The main uses of the game and the studio, in Firefox. */
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { KeyInput, Page } from "puppeteer-core";
import {
  button,
  chooseFile,
  clickCell,
  clickInFrame,
  downloaded,
  host,
  hostFile,
  label,
  launchFirefox,
  press,
  sees,
  withPage,
} from "./firefox";
import { findProgram } from "./harness";
import { exported, folder, packOf } from "./playing";
import { hall, serve, studioUrl } from "./studio-harness";

const firefox = findProgram("firefox-esr", "firefox");
if (!firefox) {
  console.log("*** SKIPPING THE FIREFOX TESTS: there is no firefox-esr or firefox on the PATH ***");
  process.exit();
}
const browser = await launchFirefox(firefox);
after(() => browser.close());

const LOOP = "name: Steps\nloop: 2\nmap:\n##.X\n#..#\n@.##\n";
const WALK = "name: Stroll\nmode: walk\nmap:\n@.#\n#.X\n";
const game = exported("both.pack", packOf("title: Both", { a: LOOP, b: WALK }));

async function type(page: Page, ...keys: KeyInput[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test("a loop and a walk are won, and the progress is reloaded, exported and imported", async () => {
  const path = join(folder, "both.progress");
  await withPage(browser, game, async (page) => {
    await press(page, "Play");
    await press(page, "Begin");
    await sees(page, "Steps");
    await type(page, "ArrowRight", "ArrowUp", " ");
    await sees(page, "Solved!");
    await press(page, "Next level");
    await sees(page, "Stroll");
    await type(page, "ArrowRight", "ArrowDown", "ArrowRight");
    await sees(page, "Solved!");
    await page.goto("about:blank");
    await page.goto(`${game}#levels`);
    await sees(page, "2 / 2");
    await press(page, "Settings");
    writeFileSync(path, await downloaded(page, "Export"));
  });
  await withPage(browser, `${game}#levels`, async (page) => {
    await sees(page, "0 / 2");
    await press(page, "Settings");
    await chooseFile(page, "Import", path);
    await sees(page, "2 / 2");
  });
});

test("a level is opened, drawn on, solved and reloaded from the browser's storage", () =>
  withPage(browser, `${studioUrl}/levels`, async (page) => {
    await sees(page, "This browser cannot save into a folder");
    writeFileSync(join(folder, "hall.level"), hall("Hall"));
    await chooseFile(page, "Open files", join(folder, "hall.level"));
    await sees(page, "1 winning route");
    await clickCell(page, 2, 1);
    await sees(page, "Cannot be won");
    await sees(page, "Saved in browser");
    await page.reload();
    await sees(page, "Cannot be won");
  }));

test("drawing is saved to a folder", async (context) => {
  const path = join(mkdtempSync(join(folder, "served-")), "hall.level");
  writeFileSync(path, hall("Hall"));
  const server = await serve(join(path, ".."));
  context.after(() => server.stop());
  await withPage(browser, server.url, async (page) => {
    await sees(page, "1 winning route");
    await clickCell(page, 2, 1);
    await sees(page, "Cannot be won");
    await sees(page, "Saved");
    assert.equal(readFileSync(path, "utf8"), hall("Hall", "#@#..e#"));
  });
});

test("an exported game is won in a frame from another origin, and remembers it", async () => {
  const inner = `http://127.0.0.1:${await hostFile(game)}/`;
  const corner = "position: fixed; inset: 0; border: 0; width: 960px; height: 640px";
  const port = await host(() => `<iframe src="${inner}#levels" style="${corner}"></iframe>`);
  await withPage(browser, `http://localhost:${port}/`, async (page) => {
    const framed = () => page.waitForFrame((frame) => frame.url().startsWith(inner));
    const frame = await framed();
    await clickInFrame(frame, label("Steps"));
    for (const name of ["right", "up", "Run"]) await clickInFrame(frame, button(name));
    await sees(frame, "Solved!");
    // A reload would take some versions back to the level that the frame was showing.
    await page.goto(`http://localhost:${port}/again`);
    await sees(await framed(), "1 / 2");
  });
});
