/** Turning what happens in a solution into a requirement. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertAccessible, desktop, launch, withPage } from "./harness";
import { openLevel, press, sees, showTab, source, studioUrl } from "./studio-harness";

const browser = await launch();
after(() => browser.close());

/** The stated solution takes the portal, and the bottom row leads round it. */
const DETOUR = `mode: walk
solution: right right
requires: exit, the hero never jumps

map:
#######
#@1#1X#
#.....#
#######
`;

test("a press requires a happening, shows the win that breaks it, and a second takes it back", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    const happening = "The hero is teleported by a portal";
    await openLevel(page, DETOUR);
    const tab = (await page.getByRole("tab", { selected: true }).first().textContent()) ?? "";
    const skippable = page.getByRole("group", { name: "Some win does without" });
    await skippable.getByRole("button", { name: happening }).click();
    await sees(page, /A win breaks .the hero is teleported by a portal/);
    await page.getByRole("button", { name: happening, pressed: true }).waitFor();
    await page
      .getByRole("button", { name: "portal", exact: true, pressed: false })
      .last()
      .waitFor();
    await assertAccessible(page);
    assert.match(await source(page), /never jumps\nrequires: the hero is teleported by a portal\n/);

    await showTab(page, tab);
    await press(page, happening);
    await page.getByRole("button", { name: happening, pressed: false }).waitFor();
    assert.equal(await source(page), DETOUR);
  }));
