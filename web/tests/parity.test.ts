/** The wasm module answers as the native library does. */
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { type Call, startCore } from "./core";
import { launch, program, webBuild } from "./harness";

interface NativeAnswer {
  text: string;
  commands: string;
  hashes: string[];
  counts?: number[];
}

interface Requests {
  levels: Record<string, string>;
  requests: { level: string; request: string; options: string[] }[];
}

/** Runs in the page, since a trip there for each tick would take most of the time. */
async function answerInWasm({ text, commands, hashes, counts }: NativeAnswer) {
  const call: Call = (name, ...args) => lanes.alone.run(name, args) as never;
  const answer: NativeAnswer = { text, commands, hashes: [] };
  const { handle } = await call("game_open", text);
  await call("game_restart", handle, commands);
  for (let tick = 1; tick <= hashes.length; tick++)
    answer.hashes.push((await call("game_seek", handle, tick)).hash);
  await call("game_close", handle);
  if (!counts) return answer;
  const { report } = await call("solve", text, "count", `max-loop=${counts.length}`);
  return { ...answer, counts: report.by_length };
}

test("wasm against native", async (suite) => {
  const browser = await launch();
  suite.after(() => browser.close());
  const page = await browser.newPage();
  const { alone: call } = await startCore(page);

  await suite.test("counts and state hashes agree on random levels", async () => {
    const levels: NativeAnswer[] = JSON.parse(
      execFileSync(join(webBuild, "native_answers"), { encoding: "utf8" }),
    );
    assert(levels.filter(({ counts }) => counts?.some(Boolean)).length > 20);
    for (const level of levels) assert.deepEqual(await page.evaluate(answerInWasm, level), level);
  });

  await suite.test("requests get the command line's reports", async () => {
    const { levels, requests }: Requests = JSON.parse(
      readFileSync("../tests/service/requests.json", "utf8"),
    );
    for (const { level, request, options } of requests) {
      const input = levels[level] ?? "";
      const words = [request, ...options.map((option) => `--${option}`), "--json"];
      const native = spawnSync(program, request === "kinds" ? words : [...words, "-"], { input });
      const printed = JSON.parse(String(native.stdout));
      const { status, report } = await call(request as "solve", input, ...options);
      assert.deepEqual(
        { status, report },
        { status: native.status, report: request === "check" ? printed.levels[0].check : printed },
        words.join(" "),
      );
    }
  });

  await suite.test("the pinned level has its count and its hash", async () => {
    const text = readFileSync("../tests/rules/pinned.level", "utf8");
    const [, wins, hash, solution = ""] =
      /wins: (.*)\n; hash: (.*)\nsolution: (.*)/.exec(text) ?? [];
    assert.equal(String((await call("solve", text, "count", "max-loop=7")).report.wins), wins);
    const { handle } = await call("game_open", text);
    await call("game_restart", handle, solution);
    assert.equal((await call("game_seek", handle, 1000)).hash, hash);
  });

  await suite.test("a count past 2^53 is exact", async () => {
    // The conveyor wins before the first command, so all 7^20 loops do.
    const level = "goal: escape\nmap:\n@X\nlegend:\n@ = player + conveyor to=right\n";
    assert.equal(
      (await call("solve", level, "count", "max-loop=20")).report.by_length.at(-1),
      7n ** 20n,
    );
  });
});
