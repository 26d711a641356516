/** What a returning player and a designer see after a game, or Loopwright, has changed. */
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { desktop } from "./harness";
import {
  browserCases,
  button,
  exported,
  folder,
  heading,
  importFile,
  loopOf,
  packOf,
  press,
  run,
  saveFile,
  shown,
  solved,
} from "./playing";

/** Made by the page of release 1.0. */
const version1 = (name: string) => readFileSync(`tests/version1/${name}`, "utf8");
const cellars = version1("cellars.pack");
const url = exported("cellars.pack", cellars);
const when = await browserCases();

let editions = 0;
const edition = (from: string, to: string) =>
  exported(`edition${++editions}.pack`, cellars.replace(from, to));

async function returnTo(page: Page, address: string): Promise<void> {
  await page.evaluate(
    ([progress = "", log = ""]) => {
      localStorage.setItem("loopwright/progress/The Cellars", progress);
      localStorage.setItem("loopwright/log/The Cellars", log);
    },
    [version1("cellars.progress"), version1("cellars.playtest")],
  );
  await page.goto("about:blank");
  await page.goto(address);
}

const card = (page: Page, name: RegExp) => page.getByRole("button", { name }).waitFor();

when("progress, a log and a link of version 1 open whole", url, desktop, async (page) => {
  await returnTo(page, `${url}#levels`);
  await card(page, /Steps.*solved, Shortest, Cheapest/);
  await page.goto(`${url}#play/2`);
  await shown(page, "Step 2.");
  await page.goto(`${url}#play/3`);
  await heading(page, "Bend");
  assert.deepEqual(await loopOf(page), ["right"]);
  await button(page, "Settings").click();
  const log = await saveFile(page, "Save playtest log");
  const old = join(process.cwd(), "tests/version1/cellars.playtest");
  const { testers, levels } = JSON.parse(run("playtest", log, old, old, "--json"));
  assert.deepEqual([testers, levels[0].solved], [3, 3]);
  await page.goto(url + version1("steps.link").trim());
  await button(page, "Watch their solution").click();
  await solved(page);
});

when("an edited level shows what the kept win earns on it now", url, desktop, async (page) => {
  await returnTo(page, `${edition("|@.##", "|@..X")}#levels`);
  await page.waitForFunction(() => /^par:/m.test(Object.values(localStorage).join("\n")));
  await card(page, /Steps solved$/);
  await page.goto(`${edition("|##.X\n|#..#\n|@.##", "|X.@")}#levels`);
  await card(page, /Steps Changed/);
  await shown(page, "0 / 3");
  await page.getByRole("button", { name: /Steps/ }).click();
  await shown(page, "no longer wins it");
  assert.equal(await button(page, "My best").count(), 0);
  await page.goto(`${url}#levels`);
  await card(page, /Steps.*solved, Shortest, Cheapest/);
});

for (const keys of [
  "title: Vaults\nid: The Cellars",
  "title: Vaults",
  "title: The Cellars\nid: 7",
]) {
  when(`progress outlives the change to ${JSON.stringify(keys)}`, url, desktop, async (page) => {
    await returnTo(page, `${edition("title: The Cellars", keys)}#levels`);
    await card(page, /Steps.*solved, Shortest, Cheapest/);
  });
}

when("another game's progress is left alone", url, desktop, async (page) => {
  const others = packOf("title: Other", { steps: "map:\n@X\n", hall: "map:\n@X\n" });
  await returnTo(page, `${exported("other.pack", others)}#levels`);
  await shown(page, "0 / 2");
});

when("an import brings unfinished work, at once", `${url}#play/2`, desktop, async (page) => {
  await heading(page, "Hall");
  await press(page, "d r");
  await page.goto(`${url}#play/3`);
  await heading(page, "Bend");
  await press(page, "s Delete");
  await button(page, "Settings").click();
  await importFile(page, "tests/version1/cellars.progress");
  await shown(page, "Imported.");
  await press(page, "Escape");
  await button(page, "down").click();
  assert.deepEqual(await loopOf(page), ["right", "down"]);
  await page.goto(`${url}#play/2`);
  await shown(page, "Step 2.");
});

when(
  "logs saved inside a level hold it, and are one tester",
  `${url}#play/2`,
  desktop,
  async (page) => {
    await heading(page, "Hall");
    await press(page, "d");
    await button(page, "Settings").click();
    writeFileSync(join(folder, "first"), readFileSync(await saveFile(page, "Save playtest log")));
    assert.match(run("playtest", "first"), /solved by 0 of 1[\s\S]*ended at 1,0/);
    await press(page, "Escape d d d");
    await solved(page);
    await button(page, "Settings").click();
    const second = await saveFile(page, "Save playtest log");
    assert.match(run("playtest", second, "first"), /solved by 1 of 1/);
  },
);

when("a link without a solution has no solution line", `${url}#play/1`, desktop, async (page) => {
  await button(page, "Share").click();
  const link = await page.getByRole("textbox").inputValue();
  const text = Buffer.from(link.replace("#level/1.", ""), "base64url").toString();
  assert.match(text, /name: Steps/);
  assert.doesNotMatch(text, /solution/);
});

when("a game in a frame says what to do with a link", url, desktop, async (page) => {
  assert.equal(await page.getByText("Came by a link").count(), 0);
  await page.route("https://games.test/", (route) =>
    route.fulfill({
      contentType: "text/html",
      body: '<iframe src="https://files.test/"></iframe>',
    }),
  );
  await page.route("https://files.test/", (route) =>
    route.fulfill({ path: join(folder, "cellars.pack.html") }),
  );
  await page.goto(`https://games.test/${version1("steps.link").trim()}`);
  await page.frameLocator("iframe").getByText("Came by a link").waitFor();
});

test("export names a level that cannot be won, and writes nothing", () => {
  writeFileSync(join(folder, "shut.pack"), cellars.replace("|@...X", "|@.#.X"));
  assert.throws(() => run("export", "shut.pack", "--out", "shut.html"), {
    status: 1,
    stderr: /hall\.level: .*cannot be won/,
  });
  assert(!existsSync(join(folder, "shut.html")));
  assert.match(run("export", "shut.pack", "--out", "shut.html", "--unchecked"), /3 levels/);
});
