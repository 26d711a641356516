/** Several workers give what one does, from file://, and stop when they are told to. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Analysis } from "../src/studio/calls";
import { startCore } from "./core";
import { launch } from "./harness";

const browser = await launch();
after(() => browser.close());
const page = await browser.newPage();
await page.goto(new URL("../../index.html", import.meta.url).href);
const { alone, divided } = await startCore(page, 3);
const spawnedSoFar = () => page.evaluate(() => spawned);

const RING = "map:\n@.$\n.#.\n..X\n";
const ROOM = "loop: 4\nmap:\n@...\n.#..\n..e.\n";
const ENDLESS = `loop: 20\nmap:\n@${"~".repeat(7)}\n${"~~~~~~~~\n".repeat(3)}~~e~~~~~\n`;

test("a small level wakes no other worker", async () => {
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  assert.equal((await divided("glance", `loop: 4\n${RING}`, 5)).routes, 17);
  assert.equal(await spawnedSoFar(), 1);
});

test("counts and routes are the same, under the cap and past it", async () => {
  for (const [ticks, isCapped] of [
    [9, false],
    [40, true],
  ] as const) {
    const level = `ticks: ${ticks}\n${ROOM.replace("4", "8")}`;
    const glance = await divided("glance", level, 50);
    assert.equal(glance.routes === null, isCapped);
    assert.deepEqual(glance, await alone("glance", level, 50));
  }
  assert.equal(await spawnedSoFar(), 3);
  const pinned = readFileSync("../tests/rules/pinned.level", "utf8");
  const count = ["count", "max-loop=8"];
  assert.deepEqual(
    await divided("solve", pinned, ...count),
    await alone("solve", pinned, ...count),
  );
});

test("suggestions are the same", async () => {
  for (const [level, aim] of [
    [ROOM, ""],
    [ROOM, "harder"],
    ["mode: walk\nmap:\n@..e\n.o..\ne...\n", ""],
  ] as const) {
    const answer = await divided("suggest", level, aim);
    assert(answer.report.tried > 8 && answer.report.suggestions.length > 0);
    assert.deepEqual(answer, await alone("suggest", level, aim));
  }
});

test("short lengths arrive first, and a cancel frees every worker", async () => {
  const { report } = await alone("solve", ENDLESS, "count", "max-loop=5");
  const early = await page.evaluate(
    (level) =>
      new Promise<number[]>((resolve) =>
        lanes.divided.run("solve", [level, "count"], {
          onProgress: ({ by_length }) => by_length.length > 4 && resolve(by_length.map(Number)),
        }),
      ),
    ENDLESS,
  );
  assert(report.wins > 0);
  assert.deepEqual(early.slice(0, 5), report.by_length);
  assert.equal((await divided("glance", `loop: 4\n${RING}`, 5)).routes, 17);
  await page.waitForFunction(() => busy.size === 0);
});

test("the first suggestions arrive before the search ends", async () => {
  const [early, tried] = await page.evaluate(async (level) => {
    const early: [found: number, tried: number][] = [];
    const answer = await lanes.divided.run("suggest", [level, ""], {
      onEarly: ({ report }) => early.push([report.suggestions.length, report.tried]),
    });
    return [early[0], answer?.report.tried ?? 0] as const;
  }, ROOM);
  assert(early && early[0] > 0 && early[1] < tried, `${early} of ${tried}`);
});

test("all of an analysis but its clutter arrives first", async () => {
  const [early, whole] = await page.evaluate(async (level) => {
    let early: Analysis | undefined;
    const answer = await lanes.alone.run("analyze", [level], {
      onEarly: ({ report }) => {
        early = report;
      },
    });
    return [early, answer?.report];
  }, ROOM);
  assert(whole?.pieces?.length && early?.difficulty && !early.pieces);
  assert.deepEqual(early.mechanics, whole.mechanics);
});

test("a count that runs out of time says so, and is not taken for no win", async () => {
  const answer = await page.evaluate(
    (level) => lanes.divided.run("solve", [level, "count"], { seconds: 0.1 }),
    ENDLESS,
  );
  assert.match(answer?.stopped ?? "", /ran out of time/);
  assert.equal(answer?.report.wins, null);
});
