/** Optional levels and what opens what, for the player and for the designer. */
import assert from "node:assert/strict";
import { assertAccessible, desktop } from "./harness";
import { browserCases, button, exported, heading, packOf, press, shown } from "./playing";
import { drop, hall, sees, studioUrl } from "./studio-harness";

const step = (name: string) => `name: ${name}\nmode: walk\nmap:\n@X\n`;
const levels = { hall: step("Hall"), hole: step("Hole"), stair: step("Stair"), roof: step("Roof") };
const pack = packOf("title: House", levels)
  .replace("level: stair", "optional: yes\nlevel: stair")
  .concat("needs: hall.level\nneeds: stair.level\n");
const url = exported("house.pack", pack);
const when = await browserCases();

when("a side path is offered, and the ending does not wait for it", url, desktop, async (page) => {
  const win = async (name: string, onward: string) => {
    await heading(page, name);
    await press(page, "d");
    await button(page, onward).click();
  };
  await page.goto(`${url}#play/4`);
  await shown(page, "Opens after levels 1 and 3");
  assert(await page.getByRole("button", { name: /Hole Optional locked/ }).isDisabled());
  await assertAccessible(page);
  await page.getByRole("button", { name: /Hall/ }).click();
  await win("Hall", "Side path");
  await heading(page, "Hole");
  await page.goto(`${url}#play/3`);
  await win("Stair", "Next level");
  await win("Roof", "The ending");
  await shown(page, "3 / 3");
  await page.goto(`${url}#play/2`);
  await win("Hole", "Back to the levels");
  await shown(page, "1 / 1");
});

when("the studio sets what opens a level, and names a knot", studioUrl, desktop, async (page) => {
  const halls = "pack: 1\nlevel: a.level\nlevel: b.level\n";
  await drop(page, { "a.level": hall("Aye"), "b.level": hall("Bee"), "halls.pack": halls });
  await button(page, "What opens b.level").click();
  await page.getByLabel(/^Optional/).check();
  await button(page, "Close").click();
  await sees(page, "Optional. Opens after level 1");
  await button(page, "What opens a.level").click();
  await page.getByLabel("2. b.level").check();
  await button(page, "Close").click();
  await sees(page, "never opens: it needs 'b.level'");
  await button(page, "Export").click();
  await sees(page, /cannot be a game yet: .*never opens/);
});
