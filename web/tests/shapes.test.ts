import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { assertAccessible } from "./harness";
import { browserCases, button, exported, press, shown, solved } from "./playing";

const gaps = exported(
  "gaps.level",
  `name: Gaps
slots: ? right ? cw@red ?
commands: up down left right cw@red
stock: up=1 down=1
goal: collect
map:
#########
#.$.$...#
#@..$...#
#.......#
##r######
legend:
r = paint colour=red
`,
);

const slotsOf = (page: Page): Promise<string> =>
  page
    .locator(".track button")
    .evaluateAll((slots) =>
      slots.map(({ ariaLabel }) => ariaLabel?.split(": ")[1] ?? "?").join(" "),
    );

const inBrowser = await browserCases();

inBrowser("gaps are filled in any order, from the stock", gaps, {}, async (page) => {
  await button(page, "Fill slot 3 next").click();
  await press(page, "ArrowDown ArrowDown");
  await shown(page, "There is no “down” left.");
  await button(page, "down, 0 left").waitFor();
  await button(page, "Fixed 2: right").click();
  await shown(page, "Slot 2 is fixed.");
  await button(page, "Run").click();
  await shown(page, "Fill every slot first.");
  assert.equal(await slotsOf(page), "? right down cw@red ?");
  await assertAccessible(page);

  await page.reload();
  await button(page, "Remove 3: down").waitFor();
  await press(page, "ArrowUp ArrowRight Backspace");
  assert.equal(await slotsOf(page), "up right down cw@red ?");
  await press(page, "ArrowRight End");
  await page.locator(".track [aria-current], .victory").first().waitFor();
});

inBrowser("hints fill the gaps until the loop wins", gaps, {}, async (page) => {
  await button(page, "Fill slot 3 next").click();
  await press(page, "ArrowUp");
  for (let hints = 0; hints < 4; hints++) {
    await press(page, "h");
    await page.locator('.palette [data-hinted="true"], .remark :text("This loop wins")').waitFor();
    const hinted = page.locator('.palette [data-hinted="true"]');
    if (!(await hinted.count())) break;
    await hinted.click();
  }
  await press(page, "End");
  await solved(page);
});
