/** A double click, a double tap or a held key is one press. */
import assert from "node:assert/strict";
import { desktop, phone } from "./harness";
import {
  browserCases,
  button,
  exported,
  heading,
  loopOf,
  middle,
  packOf,
  press,
  shown,
  solved,
} from "./playing";

const corridor = (name: string) => `name: ${name}\nloop: 3\nmap:\n@.X\n`;
const url = exported(
  "corridors.pack",
  packOf("title: Corridors\nintro: Once.", { a: corridor("One"), b: corridor("Two") }),
);
const when = await browserCases();

when("a double tap does not pass a confirmation", `${url}#play/1`, phone, async (page) => {
  await heading(page, "One");
  await press(page, "d End Escape");
  await page.locator(".play-name").waitFor({ state: "detached" });
  for (const name of ["Settings", "Erase"]) {
    const point = await middle(button(page, name));
    await page.touchscreen.tap(...point);
    await page.touchscreen.tap(...point);
  }
  await heading(page, "Erase everything?");
  await press(page, "Enter");
  await shown(page, "1 / 2");
});

when("a double click fires once, but commands repeat", `${url}#play/1`, desktop, async (page) => {
  await button(page, "left").dblclick();
  await button(page, "right").click();
  assert.deepEqual(await loopOf(page), ["left", "left", "right"]);
  await button(page, "Remove 1: left").dblclick();
  assert.deepEqual(await loopOf(page), ["left", "right"]);
  await button(page, "Fast-forward").dblclick();
  assert.equal(await button(page, "Fast-forward").getAttribute("aria-pressed"), "true");
});

when("what appears under a double click is not pressed", `${url}#play/1`, desktop, async (page) => {
  await heading(page, "One");
  await press(page, "d End");
  await solved(page);
  await button(page, "Next level").hover();
  const point = await middle(button(page, "Next level"));
  await page.mouse.click(...point);
  await heading(page, "Two");
  await page.evaluate("document.onclick = () => { document.title = 'pressed' }");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  assert.equal(await page.title(), "Corridors");
});

when("a held Enter goes on by one screen", url, desktop, async (page) => {
  await heading(page, "Corridors");
  await page.keyboard.down("Enter");
  await shown(page, "Once.");
  await page.keyboard.down("Enter");
  assert.match(page.url(), /#story$/);
});
