/** The page's part of bench/features.py. */
import { readFileSync } from "node:fs";
import { startCore } from "../tests/core";
import { launch } from "../tests/harness";

interface Search {
  path: string;
  words: string[];
  seconds: number;
}

const searches: Search[] = JSON.parse(readFileSync(process.argv[2] ?? "", "utf8"));
const browser = await launch();
try {
  const page = await browser.newPage();
  await startCore(page);
  for (const { path, words, seconds } of searches) {
    const line = await page.evaluate(
      async ({ level, words: [name, ...options], seconds }) => {
        const began = performance.now();
        const answer = await lanes.divided.run(name as "solve", [level, ...options], { seconds });
        return `${answer?.status} ${(performance.now() - began) / 1000}`;
      },
      { level: readFileSync(path, "utf8"), words, seconds },
    );
    console.log(line);
  }
} finally {
  await browser.close();
}
