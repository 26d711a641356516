/** Ways to drive the studio, for its tests and its benchmark. */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Browser, Page } from "playwright-core";
import { cellPoint, desktop, pageUrl, program, withPage } from "./harness";

export const studioUrl = `${pageUrl}#studio`;

type Cell = [x: number, y: number];

export const hall = (name: string, row = "#@...e#"): string =>
  `name: ${name}\nloop: 1\n\nmap:\n#######\n${row}\n#.....#\n#######\n`;

export const press = (page: Page, name: string | RegExp): Promise<void> =>
  page.getByRole("button", { name, exact: true }).first().click();

export const showTab = (page: Page, name: string): Promise<void> =>
  page.getByRole("tab", { name }).click();

/** Waits for these words, wherever they are. */
export const sees = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByText(text).first().waitFor();

export const verdictIs = (page: Page, text: string | RegExp): Promise<void> =>
  page.locator(".verdict", { hasText: text }).waitFor();

export const saved = (page: Page): Promise<void> => sees(page, /^Saved/);

export async function source(page: Page): Promise<string> {
  await showTab(page, "Text");
  return page.getByLabel("The level as text").inputValue();
}

/** The rows of the map, each ended by "|". */
export async function mapOf(page: Page): Promise<string> {
  const rows = /map:\n(.*?\n)(\nlegend:|$)/s.exec(await source(page))?.[1];
  return rows?.replaceAll("\n", "|") ?? "";
}

export async function drag(page: Page, from: Cell, to = from, button: "left" | "right" = "left") {
  const [start, end] = [await cellPoint(page, ...from), await cellPoint(page, ...to)];
  await page.mouse.move(...start);
  await page.mouse.down({ button });
  await page.mouse.move(...end, { steps: 4 });
  await page.mouse.up({ button });
}

export async function drop(page: Page, files: Record<string, string>): Promise<void> {
  await page.locator(".studio main").waitFor();
  await page.evaluate((entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of entries) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, Object.entries(files));
}

/** Drops a level, and waits for it to open. */
export async function openLevel(page: Page, text: string, name = "test.level"): Promise<void> {
  await drop(page, { [name]: text });
  await page.locator(`.bar-title[title="${name}"]`).waitFor();
}

export async function downloaded(page: Page, button: string | RegExp): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

export interface Server {
  url: string;
  stop: () => Promise<void>;
}

export async function serve(folder: string, port = "0"): Promise<Server> {
  const child = spawn(program, ["studio", folder, "--port", port, "--json"]);
  const ended = once(child, "exit");
  const [line] = await once(createInterface(child.stdout), "line");
  const { url } = JSON.parse(line);
  assert(url, line);
  const stop = async () => {
    child.kill("SIGINT");
    await ended;
  };
  return { url, stop };
}

/** Runs `use` on the studio, served from a new folder of these files. */
export async function withFolder(
  browser: Browser,
  files: Record<string, string>,
  use: (page: Page, folder: string) => Promise<void>,
): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), "loopwright-studio-"));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const server = await serve(folder);
  try {
    await withPage(browser, server.url, desktop, (page) => use(page, folder));
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}
