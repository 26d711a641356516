/** Firefox, driven over WebDriver BiDi, and what its tests do with a page. */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { after } from "node:test";
import { type Browser, type Frame, launch, type Page } from "puppeteer-core";

/** The tests use only loopback addresses, so it needs no name looked up, and gets none. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.prefetch-next": false,
  "dom.push.connection.enabled": false,
  "browser.region.network.url": "",
  "app.normandy.enabled": false,
  "toolkit.telemetry.server": "",
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

export function launchFirefox(executablePath: string): Promise<Browser> {
  return launch({
    browser: "firefox",
    executablePath,
    defaultViewport: { width: 1280, height: 800 },
    // Without this, a release build ignores the setting for its settings server.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
    extraPrefsFirefox: { ...OFFLINE, "ui.prefersReducedMotion": 1 },
  });
}

/** Runs `use` on a page with storage of its own, and fails if the page throws. */
export async function withPage(
  browser: Browser,
  url: string,
  use: (page: Page) => Promise<void>,
): Promise<void> {
  const context = await browser.createBrowserContext();
  const errors: unknown[] = [];
  try {
    const page = await context.newPage();
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(url);
    await use(page);
  } finally {
    await context.close();
  }
  assert.deepEqual(errors, []);
}

/** Serves one page at every path, until the tests end, and resolves to its port. */
export async function host(html: () => string): Promise<number> {
  const server = createServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html; charset=utf-8" }).end(html()),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => {
    server.closeAllConnections();
    server.close();
  });
  return (server.address() as AddressInfo).port;
}

export const hostFile = (url: string): Promise<number> =>
  host(() => readFileSync(new URL(url), "utf8"));

export async function sees(place: Page | Frame, text: string): Promise<void> {
  await place.waitForFunction(
    (wanted) => document.querySelector("#app")?.textContent?.includes(wanted),
    {},
    text,
  );
}

const ARRIVED = '[not(ancestor::*[@data-arriving="true"])]';

export const button = (name: string): string =>
  `::-p-xpath(//button[@aria-label="${name}" or normalize-space()="${name}"]${ARRIVED})`;

export const label = (text: string): string => `::-p-xpath(//*[text()="${text}"]${ARRIVED})`;

export const press = (page: Page, name: string): Promise<void> =>
  page.locator(button(name)).click();

/** For a frame in the page's corner: Firefox 140 cannot tell the driver where a frame is. */
export async function clickInFrame(frame: Frame, selector: string): Promise<void> {
  const target = await frame.waitForSelector(selector);
  const box = await target?.evaluate((element) => element.getBoundingClientRect().toJSON());
  await frame.page().mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

export async function clickCell(page: Page, x: number, y: number): Promise<void> {
  const canvas = await page.waitForSelector(".board-live canvas[data-camera]");
  const camera = await canvas?.evaluate((element) => element.dataset.camera);
  const box = await canvas?.boundingBox();
  assert(camera && box);
  const [size = 0, left = 0, top = 0] = camera.split(" ").map(Number);
  await page.mouse.click(box.x + left + (x + 0.5) * size, box.y + top + (y + 0.5) * size);
}

/** Chooses a file for the button, which the protocol cannot do for an input outside the document. */
export async function chooseFile(page: Page, button: string, path: string): Promise<void> {
  await page.evaluate(() => {
    HTMLInputElement.prototype.click = function () {
      document.body.append(this);
    };
  });
  await press(page, button);
  await (await page.waitForSelector("input[type=file]"))?.uploadFile(path);
}

/** The text of the file that the button offers. */
export async function downloaded(page: Page, button: string): Promise<string> {
  await page.evaluate(() => {
    HTMLAnchorElement.prototype.click = function () {
      document.body.append(this);
    };
  });
  await press(page, button);
  const link = await page.waitForSelector("a[download]");
  return (await link?.evaluate(async ({ href }) => (await fetch(href)).text())) ?? "";
}
