/** What the game's browser tests share. */
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { launch, program, withPage } from "./harness";

export const folder = mkdtempSync(join(tmpdir(), "loopwright-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

export const run = (...words: string[]): string =>
  execFileSync(program, words, { cwd: folder, encoding: "utf8", stdio: "pipe" });

/** Exports a level or a pack, and returns the page's address. */
export function exported(name: string, text: string): string {
  writeFileSync(join(folder, name), text);
  run("export", name, "--out", `${name}.html`, "--unchecked");
  return pathToFileURL(join(folder, `${name}.html`)).href;
}

/** A bundled pack of one chapter. `levels` goes from a file's stem to its text. */
export function packOf(keys: string, levels: Record<string, string>): string {
  const bundled = Object.entries(levels).map(
    ([stem, text]) => `level: ${stem}.level\n${text.replace(/^(?=.)/gm, "|")}`,
  );
  return `pack: 1\n${keys}\nchapter: Only\n${bundled.join("")}`;
}

export const NAME = "<b>Stairs</b></script>";
export const stairs = `name: ${NAME}\nloop: 3\ncommands: up down left right cw\nsolution: right up\nmap:\n##.X\n#..#\n@.##\nP###\nlegend:\nP = spikes pattern=1\n`;
export const rescue = "name: Rescue\nmode: walk\nmap:\n&.A.X\n#####\n@.a##\n";

type Case = (
  name: string,
  url: string,
  device: BrowserContextOptions,
  use: (page: Page) => Promise<void>,
) => void;

/** Returns a function that declares a test on a fresh page. They share one browser. */
export async function browserCases(): Promise<Case> {
  const browser = await launch();
  after(() => browser.close());
  return (name, url, device, use) => void test(name, () => withPage(browser, url, device, use));
}

export const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true });

export const heading = (page: Page, name: string): Promise<void> =>
  page.getByRole("heading", { name, exact: true }).waitFor();

export const shown = (page: Page, text: string | RegExp): Promise<void> =>
  page.getByText(text).first().waitFor();

export const solved = (page: Page): Promise<void> => heading(page, "Solved!");

export const loopOf = (page: Page): Promise<(string | undefined)[]> =>
  page
    .locator(".track button")
    .evaluateAll((chips) => chips.map((chip) => chip.ariaLabel?.replace(/.*: /, "")));

export async function press(page: Page, keys: string): Promise<void> {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export type Point = [x: number, y: number];

export async function middle(locator: Locator): Promise<Point> {
  const { x = 0, y = 0, width = 0, height = 0 } = (await locator.boundingBox()) ?? {};
  return [x + width / 2, y + height / 2];
}

export async function dragMouse(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 2 });
  await page.mouse.up();
}

export async function dragFinger(page: Page, from: Point, to: Point): Promise<void> {
  const input = await page.context().newCDPSession(page);
  const at = ([x, y]: Point) => [{ x, y }];
  await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(from) });
  await input.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(to) });
  // Lifted while still moving it would be a fling, and Chromium swallows the tap after one.
  await page.waitForTimeout(120);
  await input.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function saveFile(page: Page, name: string): Promise<string> {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  const path = join(folder, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

export async function importFile(page: Page, path: string): Promise<void> {
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Import").click(),
  ]);
  await chooser.setFiles(path);
}
