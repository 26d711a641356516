/** A pack's own look, in an exported game and on the studio's Theme screen. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { assertAccessible, desktop, launch, withPage } from "./harness";
import { exported, folder, heading, packOf, run, shown } from "./playing";
import {
  downloaded,
  drop,
  hall,
  press,
  saved,
  sees,
  showTab,
  studioUrl,
  withFolder,
} from "./studio-harness";

const browser = await launch();
after(() => browser.close());

const TIDE = resolve("../levels/low-tide");
const square = (fill: string, more = "") =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="${fill}"/>${more}</svg>`;

/** Waits until the board has a pixel of this colour. */
async function boardShows(page: Page, colour: string): Promise<void> {
  const [pixel = 0] = new Uint32Array(Uint8Array.from(Buffer.from(`${colour}ff`, "hex")).buffer);
  await page.waitForFunction(
    (pixel) => {
      const preview = document.querySelector<HTMLIFrameElement>("iframe:not([inert])");
      const shown = preview?.contentDocument ?? document;
      return [...shown.querySelectorAll<HTMLCanvasElement>(".board-live canvas")].some((board) => {
        const image = board.getContext("2d")?.getImageData(0, 0, board.width, board.height);
        return image && new Uint32Array(image.data.buffer).includes(pixel);
      });
    },
    pixel,
    { polling: 100 },
  );
}

/** All that the page says, aloud or in a tip too. */
const wordsOf = (page: Page): Promise<string> =>
  page.evaluate(() =>
    [...document.querySelectorAll<HTMLElement>("#app *")]
      .flatMap(({ textContent, title, ariaLabel }) => [textContent, title, ariaLabel])
      .join("\n"),
  );

test("Low Tide plays to its end in its own words, colours and sounds", () => {
  run("export", TIDE, "--out", "tide.html");
  const files = readFileSync(join(TIDE, "low-tide.pack"), "utf8").match(/(?<=^level: ).*/gm) ?? [];
  const url = pathToFileURL(join(folder, "tide.html")).href;
  return withPage(browser, url, { viewport: { width: 480, height: 640 } }, async (page) => {
    await page.evaluate(`window.heard = { OscillatorNode: 0, AudioBufferSourceNode: 0 };
      for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode])
        prototype.start = function () { heard[this.constructor.name]++; };`);
    await page.locator(".title-picture").waitFor();
    await assertAccessible(page);
    let words = "";
    const turnPages = async (until: string) => {
      while (!(await page.locator(until).count())) {
        words += await wordsOf(page);
        const before = await page.locator("#app").textContent();
        await page.locator(".scene .primary, .victory .primary").click();
        await page.waitForFunction(
          (text) => document.getElementById("app")?.textContent !== text,
          before,
        );
      }
    };
    for (const [index, file] of files.entries()) {
      await turnPages(`.play-name p:text-matches("^${index + 1} ")`);
      await page.keyboard.press("?");
      await heading(page, "How to play");
      words += await wordsOf(page);
      await page.keyboard.press("Escape");
      const solution = /^solution: (.*)/m.exec(readFileSync(join(TIDE, file), "utf8"))?.[1] ?? "";
      await page.evaluate((names) => {
        for (const name of names)
          document.querySelector<HTMLElement>(`.palette [title^="${name}:"]`)?.click();
      }, solution.split(" "));
      await page.keyboard.press("End");
      await heading(page, "Solved!");
    }
    await turnPages("h1:text('The End')");
    for (const own of ["Pinch at", "sandcastle", "Nobody asked the crab", "some shade"])
      assert(words.includes(own), own);
    const ours =
      /.*\b(hero|villager|robot|lantern|enem|patrol|gem|crate|target|spike|conveyor|exit).*/gi;
    assert.deepEqual(words.match(ours), null);
    const colour = await page.evaluate("getComputedStyle(document.body).color");
    assert.equal(colour, "rgb(37, 52, 63)");
    const heard = await page.evaluate<Record<string, number>>("heard");
    assert(!heard.OscillatorNode && heard.AudioBufferSourceNode, JSON.stringify(heard));
  });
});

test("an asset's script does not run, and a name stays text", () => {
  const script = "top.document.title = 'ran'";
  const active = `<script>${script}</script><g onload="${script}"/><foreignObject><img xmlns="http://www.w3.org/1999/xhtml" src="beside.png" onerror="${script}"/></foreignObject>`;
  writeFileSync(join(folder, "active.svg"), square("#123456", active));
  const keys =
    "title: Calm\nsprite: player = active.svg\npicture: active.svg\nname: enemy = </script><b>";
  const url = exported("calm.pack", packOf(keys, { a: hall("A"), b: hall("B") }));
  return withPage(browser, url, desktop, async (page) => {
    const asked: string[] = [];
    page.on("request", (request) => asked.push(request.url()));
    await page.reload();
    await page.locator(".title-picture").waitFor();
    await press(page, "Play");
    await press(page, "Begin");
    await boardShows(page, "123456");
    await shown(page, "every </script><b>");
    assert.doesNotMatch(await page.title(), /ran/);
    assert.deepEqual(
      asked.filter((address) => !/^(data|blob):/.test(address)),
      [url],
    );
  });
});

const GAME = {
  "a.level": hall("Aye"),
  "b.level": hall("Bee"),
  "halls.pack": "pack: 1\ntitle: Halls\n\nchapter: One\nlevel: a.level\nlevel: b.level\n",
};

async function choose(page: Page, label: string, name: string, text: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    press(page, `Choose a file for ${label}`),
  ]);
  await chooser.setFiles({ name, mimeType: "image/svg+xml", buffer: Buffer.from(text) });
}

/** From a pack's screen, with the preview following each step. */
async function dress(page: Page): Promise<void> {
  const preview = page.frameLocator("iframe:not([inert])").last();
  await press(page, "Theme");
  await choose(page, "player", "torn.svg", "<svg>\n<g></svg>");
  await sees(page, /^torn.svg: line 2 of the SVG/);
  await choose(page, "player", "my fox.svg", square("#123456"));
  await boardShows(page, "123456");
  await press(page, "enemy");
  await press(page, "Copy into the pack");
  await page.locator("[data-own=true]", { hasText: "enemy" }).waitFor();
  await showTab(page, "Names");
  await page.getByLabel("enemy", { exact: true }).fill("goose, geese");
  await preview.getByText("every goose").first().waitFor();
  await showTab(page, "Story");
  await page.getByLabel("Before b.level").fill("Honk.");
  await preview.getByText("Honk.").waitFor();
  await saved(page);
}

test("a theme made in the studio is saved beside its pack, and follows its files", () =>
  withFolder(browser, GAME, async (page, served) => {
    await page.locator('a[title="halls.pack"]').click();
    await dress(page);
    assert.deepEqual(readdirSync(join(served, "art")), ["enemy.svg", "my-fox.svg"]);
    assert.match(
      readFileSync(join(served, "halls.pack"), "utf8"),
      /sprite: player = art\/my-fox.svg\n.*name: enemy = goose, geese\n.*b.level\nforeword: Honk.\n/s,
    );
    await page.getByLabel("What the preview shows").selectOption("a.level");
    writeFileSync(join(served, "art/my-fox.svg"), square("#654321"));
    await boardShows(page, "654321");
    writeFileSync(join(served, "art/my-fox.svg"), "");
    await sees(page, /halls.pack, line \d+: art\/my-fox.svg: the file is empty/);
    await assertAccessible(page);
  }));

test("a pack that moves keeps its assets, and a level exported alone wears them", () =>
  withFolder(browser, {}, async (page, served) => {
    await drop(page, {
      ...GAME,
      "halls.pack": `${GAME["halls.pack"]}sprite: player = fox.svg\n`,
      "fox.svg": square("#123456"),
    });
    await sees(page, "Opening story");
    await press(page, "All levels");
    await press(page, "Rename or move halls/halls.pack");
    await page.getByLabel("Folder").fill("");
    await press(page, "Rename");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    assert.match(readFileSync(join(served, "halls.pack"), "utf8"), /player = halls\/fox.svg\n/);
    await page.locator('a[title="halls/a.level"]').click();
    await boardShows(page, "123456");
    await press(page, "Share");
    assert.match(await downloaded(page, "Game (.html)"), /#123456/);
  }));

test("the page alone makes a theme too, and its bundle holds the assets", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    await drop(page, GAME);
    await dress(page);
    await page.reload();
    await boardShows(page, "123456");
    await page.goBack();
    await press(page, "Export");
    writeFileSync(join(folder, "halls.pack"), await downloaded(page, "Pack (.pack)"));
    run("render", "halls.pack", "--out", "halls.svg");
    assert.match(readFileSync(join(folder, "halls.svg"), "utf8"), /#123456/);
  }));
