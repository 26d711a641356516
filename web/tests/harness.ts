/** Shared by the browser tests and benchmarks. CMake sets the two variables below. */
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { AxeResults } from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const program = process.env.LOOPWRIGHT ?? resolve("../build/loopwright");
export const webBuild = process.env.LOOPWRIGHT_WEB_BUILD ?? resolve("../build/web");
export const pageUrl = pathToFileURL(join(webBuild, "page/index.html")).href;

export const desktop: BrowserContextOptions = { viewport: { width: 1280, height: 800 } };
export const phone: BrowserContextOptions = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
};

export const findProgram = (...names: string[]): string | undefined =>
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find(existsSync);

/** The shell has no toolbars and menus to draw for each page, which are half of the whole one's time. */
export function launch(...flags: string[]): Promise<Browser> {
  const executablePath =
    findProgram("chromium-headless-shell") ?? findProgram("chromium", "chromium-browser");
  assert(executablePath, "the browser tests need chromium on the PATH");
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...flags] });
}

/** Runs `use` on a page with storage of its own, and fails if the page throws. */
export async function withPage(
  browser: Browser,
  url: string,
  options: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  const errors: Error[] = [];
  context.on("weberror", (error) => errors.push(error.error()));
  context.setDefaultTimeout(20_000);
  try {
    const page = await context.newPage();
    await page.goto(url);
    // The game starts after the load event, and reads its storage as it does.
    await page.locator("#app > :not(noscript)").first().waitFor({ state: "attached" });
    await use(page);
  } finally {
    await context.close();
    assert.deepEqual(errors, []);
  }
}

/** The middle of a cell of the board that takes input, in page coordinates. */
export async function cellPoint(page: Page, x: number, y: number): Promise<[number, number]> {
  const canvas = page.locator(".board-live canvas[data-camera]").last();
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  const camera = await canvas.getAttribute("data-camera");
  const box = await canvas.boundingBox();
  assert(camera && box);
  const [size = 0, left = 0, top = 0] = camera.split(" ").map(Number);
  return [box.x + left + (x + 0.5) * size, box.y + top + (y + 0.5) * size];
}

export async function assertAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) {
    await page.evaluate(readFileSync("node_modules/axe-core/axe.min.js", "utf8"));
  }
  const { violations } = await page.evaluate<AxeResults>(
    "axe.run({ resultTypes: ['violations'] })",
  );
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`),
    [],
  );
}
