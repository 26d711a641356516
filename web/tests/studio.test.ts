/** Drawing a level and tightening it. */
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { assertAccessible, cellPoint, desktop, launch, phone, withPage } from "./harness";
import {
  drag,
  drop,
  mapOf,
  openLevel,
  press,
  sees,
  showTab,
  source,
  studioUrl,
  verdictIs,
} from "./studio-harness";

const browser = await launch();
after(() => browser.close());

/** Right then down, or down then right. */
const FORK = "name: Fork\nloop: 2\ncommands: right down\n\nmap:\n####\n#@.#\n#.e#\n####\n";
const ROOM = "map:\n#######\n#@....#\n#.....#\n#....e#\n#######\n";

const withLevel = (text: string, use: (page: Page) => Promise<void>, device = desktop) =>
  withPage(browser, studioUrl, device, async (page) => {
    await openLevel(page, text);
    await use(page);
  });

test("the first level is loose, a suggestion tightens it, and a reload keeps that", () =>
  withPage(browser, studioUrl, desktop, async (page) => {
    await verdictIs(page, /\d winning routes/);
    await sees(page, "Computed difficulty");
    await assertAccessible(page);
    const before = await source(page);
    await press(page, "Tighten this level");
    await page.getByRole("list", { name: "Suggestions" }).getByRole("listitem").first().hover();
    await sees(page, /^Preview/);
    await assertAccessible(page);
    await press(page, "Apply");
    await verdictIs(page, "1 winning route");
    const tightened = await source(page);
    assert.notEqual(tightened, before);
    await page.reload();
    await verdictIs(page, "1 winning route");
    assert.equal(await source(page), tightened);
  }));

test("the count follows each edit, and a star states the intent", () =>
  withLevel(FORK, async (page) => {
    await verdictIs(page, "2 winning routes");
    await drag(page, [2, 1]);
    await verdictIs(page, "1 winning route");
    await drag(page, [1, 2]);
    await verdictIs(page, "Cannot be won");
    await page.keyboard.press("Control+z");
    await page.keyboard.press("Control+z");
    await verdictIs(page, "2 winning routes");
    await press(page, "Intended solution");
    await verdictIs(page, "1 unintended");
    await sees(page, "Unintended");
    assert.match(await source(page), /solution: right down\nroutes: 1/);
    await showTab(page, "Level");
    await page.getByLabel("Intended solutions").fill("right");
    await showTab(page, "Wins");
    await press(page, "Clear solutions");
    assert.doesNotMatch(await source(page), /solution/);
    await drag(page, [1, 1], [1, 1], "right");
    await verdictIs(page, "Not playable yet");
    await press(page, "Share");
    await sees(page, /test.level: .*the map has no (player|hero)/);
    assert(await page.getByRole("button", { name: "Game (.html)" }).isDisabled());
  }));

test("a star adds one line and takes one away, whatever the other solutions are", () => {
  const stated = FORK.replace("\n\n", "\nsolution: RIGHT,down\nsolution: down down right\n\n");
  return withLevel(stated, async (page) => {
    const star = page.getByRole("button", { name: "Intended solution" }).last();
    await star.press("Enter");
    await verdictIs(page, "As intended");
    assert.equal(await source(page), stated.replace("\n\n", "\nsolution: down right\n\n"));
    await showTab(page, "Wins");
    await star.press("Enter");
    await verdictIs(page, "1 unintended");
    assert.equal(await source(page), stated);
  });
});

test("locked cells are left alone by suggestions", () =>
  withLevel(FORK, async (page) => {
    await page.keyboard.press("v");
    await drag(page, [2, 1]);
    await press(page, "Lock the selection");
    await page.mouse.move(...(await cellPoint(page, 2, 1)));
    await sees(page, "2,1 · floor, locked");
    assert.match(await source(page), /^locked: 2,1$/m);
    await showTab(page, "Tighten");
    const offers = page.getByRole("list", { name: "Suggestions" });
    await offers.getByText("1,2").first().waitFor();
    assert.doesNotMatch(await offers.innerText(), /2,1/);
    await page.keyboard.press("l");
    assert.equal(await source(page), FORK);
  }));

test("a field keeps what is being typed, and gives it up to a click on the map", () =>
  withLevel(ROOM, async (page) => {
    await showTab(page, "Level");
    const field = page.getByLabel("Intended solutions");
    await field.pressSequentially("right right ");
    await field.press("Control+s");
    await field.pressSequentially("up\n");
    await field.press("Control+v");
    await field.pressSequentially("down");
    assert.equal(await field.inputValue(), "right right up\ndown");
    await field.press("Control+z");
    assert.doesNotMatch(await field.inputValue(), /down/);
    await press(page, "plate");
    await page.getByLabel("Or named").pressSequentially("gate");
    await drag(page, [3, 2]);
    assert.match(await source(page), /= plate channel=gate/);
  }));

test("pieces are painted, dragged, inspected and erased by layer", () =>
  withLevel("map:\n#######\n#@>.11#\n#....e#\n#######\n", async (page) => {
    const holds = async (x: number, y: number, pieces: string) => {
      await page.mouse.move(...(await cellPoint(page, x, y)));
      await page.getByText(`${x},${y} · ${pieces}`, { exact: true }).waitFor();
    };
    await page.keyboard.press("v");
    await drag(page, [1, 1], [2, 1]);
    await holds(2, 1, "player on conveyor");
    await page.keyboard.press("Escape");
    await drag(page, [2, 1], [4, 1]);
    await holds(2, 1, "conveyor");
    await press(page, "gem");
    await drag(page, [2, 1]);
    await page.keyboard.press("v");
    await drag(page, [2, 1]);
    await page.getByRole("region", { name: "Inspector" }).getByLabel("down").click();
    await holds(4, 1, "player on portal");
    await holds(2, 1, "gem on conveyor");
    await drag(page, [2, 1], [2, 1], "right");
    assert.match(await mapOf(page), /^#+\|#\.v\./);
  }));

test("every tool draws, and a stroke undoes as one", () =>
  withLevel(ROOM, async (page) => {
    await drag(page, [1, 2], [-1, 2]);
    assert.equal(await mapOf(page), " #######| #@....#|###....#| #....e#| #######|");
    await page.keyboard.press("Control+z");
    await press(page, "crumble");
    await press(page, "Rectangle");
    await drag(page, [2, 1], [3, 2]);
    await press(page, "conveyor");
    await press(page, "down");
    await press(page, "Fill");
    await drag(page, [2, 1]);
    assert.equal(await mapOf(page), "#######|#@vv..#|#.vv..#|#....e#|#######|");
    await page.keyboard.press("v");
    await drag(page, [5, 3], [4, 1]);
    await drag(page, [1, 2], [2, 2]);
    await page.keyboard.press("Control+c");
    await page.mouse.move(...(await cellPoint(page, 4, 3)));
    await page.keyboard.press("Control+v");
    await page.keyboard.press("Shift+m");
    await page.keyboard.press("m");
    assert.equal(await mapOf(page), "#######|#@vve.#|#.vv..#|#...^.#|#######|");
    await page.keyboard.press("Escape");
    await page.keyboard.press("r");
    assert.equal(await mapOf(page), "#####|#..@#|#.<<#|#.<<#|#>.e#|#...#|#####|");
  }));

test("the keyboard alone draws, sets options and test-plays", () =>
  withLevel(ROOM, async (page) => {
    await page.getByRole("button", { name: "patrol" }).press("Enter");
    await page.getByRole("application").focus();
    for (const key of ["ArrowUp", "Space", "v", "Space"]) await page.keyboard.press(key);
    await sees(page, "at 3,1");
    await page.getByRole("button", { name: "Add down" }).press("Enter");
    await assertAccessible(page);
    assert.match(await source(page), /= patrol loop=right,left,down/);
    await page.keyboard.press("?");
    await assertAccessible(page);
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
    await page.keyboard.press("p");
    await page.getByRole("dialog", { name: "Test-play" }).locator("canvas").first().waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }));

test("test-play is won by keys, and the win becomes the intent", () =>
  withLevel(FORK, async (page) => {
    await verdictIs(page, "2 winning routes");
    await page.keyboard.press("p");
    await page.locator(".test-play .play").waitFor();
    for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await sees(page, "Solved!");
    await page.keyboard.press("Enter");
    await verdictIs(page, "1 unintended");
    assert.match(await source(page), /solution: down right/);
  }));

test("the studio and the game lead to each other, even from a mangled address", () =>
  withPage(browser, `${studioUrl}/edit/%`, desktop, async (page) => {
    await press(page, "Go to the game");
    await press(page, "Level studio");
    await verdictIs(page, "winning routes");
    await press(page, "The game");
    await press(page, "Levels");
    await press(page, "Level studio");
    await verdictIs(page, "winning routes");
  }));

test("broken text is explained and kept, and names stay text", () =>
  withLevel(FORK, async (page) => {
    const name = "<img src=x onerror=throw(1)> & co";
    await showTab(page, "Level");
    await page.getByLabel("Name", { exact: true }).pressSequentially("  ");
    await page.getByLabel("Name", { exact: true }).fill(name);
    await assertAccessible(page);
    assert.equal(await page.getByRole("heading", { level: 1 }).textContent(), name);
    const broken = (await source(page)).replace("#.e#", "#?e#");
    await page.getByLabel("The level as text").fill(broken);
    await verdictIs(page, "A mistake in the text, line 8");
    await drag(page, [2, 1]);
    await sees(page, "mend the text first");
    await assertAccessible(page);
    await page.reload();
    assert.equal(await source(page), broken);
  }));

test("a long search shows no old answer, and gives way to the next edit", () =>
  withLevel(FORK, async (page) => {
    await verdictIs(page, "2 winning routes");
    const rows = ["#@~~~~~~~~~~~~#", ...Array(12).fill("#~~~~~~~~~~~~~#"), "#e~~~~~~~~~~~e#"];
    await showTab(page, "Text");
    await page.getByLabel("The level as text").fill(`loop: 20\nmap:\n${rows.join("\n")}\n###e\n`);
    assert.doesNotMatch(await page.locator(".verdict").innerText(), /2 winning/);
    await verdictIs(page, "Solving");
    await page.getByLabel("The level as text").fill(FORK.replace("#.e#", "##e#"));
    await verdictIs(page, "1 winning route");
  }));

test("levels past the limits are refused, or edited as text", () =>
  withLevel(`map:\n@e\n${`${" ".repeat(299)}#\n`.repeat(300)}`, async (page) => {
    await sees(page, "more cells than the studio draws on");
    await verdictIs(page, /winning|Cannot be won/);
    await drop(page, { "huge.level": `map:\n${"#".repeat(2 << 20)}` });
    await sees(page, "levels of up to 1 MB");
  }));

test("a level too large to solve can still be test-played", () =>
  withLevel(
    "loop: 20\ncommands: up down left right cw ccw flip wait dash\nmap:\n@e\n",
    async (page) => {
      await verdictIs(page, "Not known");
      assert.equal(await page.getByRole("button", { name: "Keep looking" }).count(), 0);
      await page.keyboard.press("p");
      await page.locator(".test-play .play").waitFor();
    },
  ));

test("a phone draws by touch, with the count in view", () =>
  withLevel(
    FORK,
    async (page) => {
      await verdictIs(page, "2 winning routes");
      await page.touchscreen.tap(...(await cellPoint(page, 2, 1)));
      await verdictIs(page, "1 winning route");
      await assertAccessible(page);
      for (const tab of ["Wins", "Tighten", "Level", "Text"]) {
        await showTab(page, tab);
        const box = await page.getByRole("tabpanel").boundingBox();
        assert(box && box.x + box.width <= 390 && box.y + box.height <= 780, tab);
      }
    },
    phone,
  ));
