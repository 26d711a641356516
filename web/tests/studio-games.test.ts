/** PuzzleScript games and Sokoban collections in the studio. */
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, desktop, launch, withPage } from "./harness";
import {
  downloaded,
  drag,
  drop,
  press,
  saved,
  sees,
  showTab,
  studioUrl,
  verdictIs,
  withFolder,
} from "./studio-harness";

const browser = await launch();
after(() => browser.close());

const FERRY = readFileSync("../levels/examples/ferry.txt", "utf8");
const SINK = "late [ Crate Water ] -> [ Raft ]";
const SET = "; Sheds\n\n; One\n######\n#@ $.#\n#    #\n######\n\n; Two\n#####\n#@$.#\n#####\n";

const card = (page: Page, number: number) =>
  page
    .getByLabel("Levels", { exact: true })
    .locator("li > a")
    .nth(number - 1);

const summaryIs = (page: Page, text: string | RegExp) =>
  page.locator(".checks-summary").getByText(text, { exact: true }).waitFor();

/** Types over the line that has this text. CodeMirror's view 6.44.5 then loses a line end far above. */
async function retype(page: Page, old: string, typed: string): Promise<void> {
  await page.locator(".cm-line", { hasText: old }).click({ position: { x: 4, y: 8 } });
  await page.keyboard.press("Home");
  await page.keyboard.press("Alt+l");
  await page.keyboard.insertText(`${typed}\n`);
}

async function fileBecomes(folder: string, name: string, expected: string): Promise<void> {
  const read = () => readFileSync(join(folder, name), "utf8");
  for (let tries = 0; tries < 200 && read() !== expected; tries++) {
    await new Promise((done) => setTimeout(done, 50));
  }
  assert.equal(read(), expected);
}

test("a change of a rule is saved as typed, and every level says how it stands", () => {
  const asFile = (text: string) => `\ufeff${text.replaceAll("\n", "\r\n")}`;
  return withFolder(browser, { "ferry.txt": asFile(FERRY) }, async (page, folder) => {
    await summaryIs(page, "2 of 2 levels can be won");
    await showTab(page, "Rules needed");
    const sink = page.getByRole("row", { name: /^Sink/ });
    await sink.getByText("level 1", { exact: true }).waitFor();
    await assertAccessible(page);
    await sink.getByRole("button").click();
    await page.locator(".cm-activeLine", { hasText: SINK }).waitFor();
    await showTab(page, "Levels");
    await retype(page, SINK, "late [ Crate Watre ] -> [ Raft ]");
    await page.locator(".cm-lintRange-error", { hasText: "Watre" }).waitFor();
    await summaryIs(page, "The levels wait until the text is mended.");
    const broken = FERRY.replace(/late \[ Crate Water.*/, "late [ Crate Watre ] -> [ Raft ]");
    await fileBecomes(folder, "ferry.txt", asFile(broken));

    await retype(page, "Watre", "late [ Crate Water ] -> [ Wall ] (loopwright sink)");
    await summaryIs(page, "0 of 2 levels can be won · 2 cannot · 2 solutions no longer work");
    await card(page, 2).getByText("earlier win no longer works").waitFor();
    for (const _ of [1, 2]) await page.keyboard.press("Control+z");
    await summaryIs(page, "2 of 2 levels can be won");
    await card(page, 1).getByText("earlier win works").waitFor();
    await fileBecomes(folder, "ferry.txt", asFile(FERRY));
  });
});

test("a level is painted by layer into its game's file, and stepped through", () =>
  withFolder(browser, { "ferry.txt": FERRY }, async (page, folder) => {
    await card(page, 1).click();
    await verdictIs(page, "shortest walk 4 steps");
    await press(page, "crate");
    await drag(page, [5, 1]);
    const glyph = "a = flag and crate\n";
    const painted = FERRY.replace("#pc.~f#", "#pc.~a#");
    await verdictIs(page, "Cannot be won");
    await saved(page);
    assert.equal(readFileSync(join(folder, "ferry.txt"), "utf8").replace(glyph, ""), painted);
    await press(page, "Undo");
    await fileBecomes(folder, "ferry.txt", FERRY);

    await press(page, "player");
    await drag(page, [3, 1]);
    await press(page, "Eraser");
    await drag(page, [0, 0]);
    await fileBecomes(folder, "ferry.txt", FERRY.replace("#######\n#pc.~f#", ".######\n#pcp~f#"));
    for (const _ of [1, 2]) await press(page, "Undo");

    await verdictIs(page, "shortest walk 4 steps");
    await showTab(page, "Steps");
    for (const _ of [1, 2]) await press(page, "Step");
    await sees(page, "Tick 2: right");
    const fired = await page.getByLabel("Rules that fired").locator("small").allInnerTexts();
    assert.deepEqual(fired, ["Push, at 2,1.", "Sink, at 4,1."]);
    await assertAccessible(page);
    await page.getByLabel("Rules that fired").getByRole("button").last().click();
    await page.locator(".cm-activeLine", { hasText: SINK }).waitFor();

    await retype(page, "| Water ] -> cancel", "");
    await retype(page, "(loopwright push)", "");
    await verdictIs(page, "Cannot be won");
    await page.getByRole("link", { name: /^Level 2: can be won/ }).waitFor();

    // A change from outside that met unsaved typing would be a conflict.
    await saved(page);
    writeFileSync(join(folder, "ferry.txt"), FERRY.replace("#pc.~f#", "#.pc~f#"));
    await verdictIs(page, "shortest walk 3 steps");
    await press(page, "Back to the whole file");
    await press(page, "Add a level");
    await page.getByRole("heading", { name: "Level 3" }).waitFor();
  }));

test("strokes and typing that were not yet saved outlast the page", () =>
  withFolder(browser, { "ferry.txt": FERRY }, async (page, folder) => {
    await card(page, 1).click();
    await verdictIs(page, "4 steps");
    await page.route("**/api/file?*", (route) =>
      route.request().method() === "PUT" ? route.abort() : route.continue(),
    );
    await showTab(page, "Rules");
    await retype(page, "(loopwright push)", "[ > Player | Crate ] -> [ > Player | > Crate ]");
    await sees(page, "is not saved");
    await drag(page, [3, 1]);
    page.on("dialog", (dialog) => dialog.accept());
    await page.unrouteAll();
    await page.reload();
    const both = FERRY.replace(" (loopwright push)", "").replace("#pc.~f#", "#pc#~f#");
    await fileBecomes(folder, "ferry.txt", both);
  }));

test("a Sokoban collection is drawn on, saved in its own spelling and exported", () =>
  withFolder(browser, { "sheds.xsb": SET, "notes.txt": "milk" }, async (page, folder) => {
    await summaryIs(page, "2 of 2 levels can be won");
    await card(page, 1).click();
    await verdictIs(page, "2 steps");
    await drag(page, [4, 2]);
    await fileBecomes(folder, "sheds.xsb", SET.replace("#    #", "#   ##"));
    await press(page, "ice");
    await drag(page, [2, 2]);
    await sees(page, "is not saved");
    await press(page, "Undo");
    await press(page, "Back to the whole file");
    await press(page, "Export");
    await sees(page, "Every level can be won");
    assert.match(await downloaded(page, "Game (.html)"), /<title>/);
  }));

test("an exported page opens as its game, and a game with chance gets no verdict", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    const dice = FERRY.replace("-> cancel", "-> [ randomDir Player | Water ]");
    const html = `<!DOCTYPE html><script>var sourceCode=${JSON.stringify(dice)};</script>`;
    await drop(page, { "dice.html": html });
    await card(page, 1).getByText("chance or time decides").waitFor();
    await press(page, "Export");
    assert.equal(await downloaded(page, "Source (.txt)"), dice);
    await press(page, "Close");
    await card(page, 1).click();
    await verdictIs(page, "No verdict, but it can be played");
    await drop(page, { "other.html": "<!DOCTYPE html><p>Hello" });
    await sees(page, "it is not a page that PuzzleScript has exported");
  }));

test("a real-time game goes on by itself, and waits after an undo", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    const drift = "right [ stationary Player ] -> [ right Player ]\n[ > Player | Crate ] ->";
    const river = FERRY.replace("[ > Player | Crate ] ->", drift);
    await drop(page, { "river.txt": `realtime_interval 0.02\n${river}` });
    await card(page, 1).click();
    await verdictIs(page, "No verdict");
    await page.keyboard.press("p");
    await page.locator(".play[data-outcome=win]").waitFor();
    for (const key of ["z", "y"]) await page.keyboard.press(key);
    await sees(page, "Time stands still until you move.");
    await page.keyboard.press("ArrowUp");
    await page.locator(".play[data-outcome=win]").waitFor();
  }));

test("a starter becomes a game that plays with its action key, messages and hints", () =>
  withPage(browser, `${studioUrl}/levels`, desktop, async (page) => {
    await press(page, "New game");
    assert.equal(await page.locator(".starter").count(), 5);
    await assertAccessible(page);
    await page.getByLabel(/^Or paste/).fill("title Not one");
    await press(page, "Open it");
    await sees(page, "That is not a PuzzleScript game");
    await page.getByRole("button", { name: /^Laser and Mirrors/ }).dblclick();
    await summaryIs(page, "3 of 3 levels can be won");
    await retype(page, "(loopwright push)", "[ action Player ] -> message Click!");
    await card(page, 3).getByText("solution no longer works").waitFor();
    await page.keyboard.insertText("[ > Player | Mirror ] -> [ > Player | > Mirror ]\n");
    await summaryIs(page, "3 of 3 levels can be won");
    await press(page, "Export");
    const html = await downloaded(page, "Game (.html)");
    assert(!html.includes("cm-editor"));

    await press(page, "Try it");
    const game = page.frameLocator("iframe");
    await game.getByRole("button", { name: "Play", exact: true }).click();
    await game.getByText("Light the crystal").waitFor();
    await game.getByRole("button", { name: "Continue" }).click();
    await game.locator(".play").waitFor();
    for (const _ of [1, 2]) await page.keyboard.press("h");
    await game.locator(".chip[data-hinted=true]").waitFor();
    await page.keyboard.press("x");
    await game.getByText("Click!").waitFor();
    for (const key of ["ArrowRight", "ArrowRight", " "]) await page.keyboard.press(key);
    await game.getByRole("heading", { name: "Solved!" }).waitFor();
  }));
