import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, launch, pageUrl, phone, webBuild, withPage } from "./harness";
import { button, folder, heading, middle, run, saveFile, shown } from "./playing";

const campaign = readFileSync(join(webBuild, "../campaign.pack"), "utf8");
const solutions = campaign
  .split(/^level: /m)
  .slice(1)
  .map((level) => {
    const words = (key: string) =>
      level
        .match(new RegExp(`^\\|${key}:(.*)`, "m"))?.[1]
        ?.trim()
        .split(/[ ,]+/) ?? [];
    const slots = words("slots");
    return words("solution").filter((_, place) => (slots[place] ?? "?") === "?");
  });

/** Clicks inside the page, since a round trip for each of a thousand clicks would take minutes. */
function playLevel(page: Page, number: number, solution: string[]): Promise<void> {
  return page.evaluate(
    async ({ number, solution }) => {
      const find = (selector: string) => document.querySelector<HTMLElement>(selector);
      const until = async (done: () => unknown) => {
        for (const began = Date.now(); !done(); await new Promise((go) => setTimeout(go))) {
          if (Date.now() - began > 20_000) throw new Error(`level ${number} got no further`);
        }
      };
      await until(() => {
        (find(".scene .aside") ?? find(".scene .primary"))?.click();
        return find(".play-name p")?.textContent?.split(" ")[0] === String(number);
      });
      for (const name of solution) find(`.palette [title^="${name}:"]`)?.click();
      dispatchEvent(new KeyboardEvent("keydown", { key: "End" }));
      await until(() => find(".victory .primary"));
      (find(".victory .aside") ?? find(".victory .primary"))?.click();
    },
    { number, solution },
  );
}

test("the campaign plays from its title to its ending, by every side path", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());
  assert(solutions.length >= 60);
  await withPage(browser, pageUrl, { viewport: { width: 480, height: 640 } }, async (page) => {
    // The finale opens after two of the three rooms before it, so the third is played last.
    const spare = solutions.length - 1;
    const play = (number: number) => playLevel(page, number, solutions[number - 1] ?? []);
    for (let number = 1; number <= solutions.length; number++)
      if (number !== spare) await play(number);
    await button(page, "The ending").click();
    await heading(page, "The End");
    await button(page, "Back to the levels").click();
    await page
      .locator(".level-card")
      .nth(spare - 1)
      .click();
    await play(spare);
    await page.goto(`${pageUrl}#ending`);
    const optional = campaign.match(/^optional: yes/gm)?.length ?? 0;
    for (const count of [solutions.length - optional, optional])
      await shown(page, `${count} / ${count}`);
    await assertAccessible(page);
  });
});

test("a player who finished version 1 keeps every win, and is locked out of none", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());
  const progress = readFileSync("tests/version1/campaign.progress", "utf8");
  const files = (text: string): string[] => text.match(/^level: .*/gm) ?? [];
  const gone = files(progress).filter((file) => !files(campaign).includes(file));
  await withPage(browser, pageUrl, phone, async (page) => {
    const key = "loopwright/progress/The Lantern Ruins";
    await page.evaluate(({ key, progress }) => localStorage.setItem(key, progress), {
      key,
      progress,
    });
    await page.goto("about:blank");
    await page.goto(`${pageUrl}#levels`);
    await shown(page, `You also solved ${gone.length} levels`);
    const cards = page.locator(".level-card");
    assert.equal(await cards.filter({ hasText: "solved" }).count(), 88 - gone.length);
    assert.equal(await page.locator(".level-card:disabled", { hasText: "solved" }).count(), 0);
    await button(page, "Settings").click();
    const saved = readFileSync(await saveFile(page, "Export"), "utf8");
    assert.deepEqual(files(saved).sort(), files(progress).sort());
  });
});

test("the campaign exports to less than 600 KB", () => {
  run("export", "--out", "campaign.html");
  assert(statSync(join(folder, "campaign.html")).size < 600_000);
});

test("the title's menu fits a phone held sideways", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());
  await withPage(browser, pageUrl, { viewport: { width: 780, height: 360 } }, async (page) => {
    const [, y] = await middle(button(page, "Open a link"));
    assert(y < 360, `the last button is at ${y}`);
  });
});
