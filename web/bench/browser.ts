/**
 * The page's speed, in Chromium. usage: web/tests/run bench/browser.ts [counts] [edits] [games]
 * LOOPWRIGHT_SHARED is the folder of levels and yardsticks (../shared), and LOOPWRIGHT_RELEASE a
 * built checkout of release 1.0 to compare the counts with.
 */
import { launch } from "../tests/harness";
import { timeCounts } from "./counts";
import { timeEdits } from "./edits";
import { timeGames } from "./puzzlescript";

const parts = { counts: timeCounts, edits: timeEdits, games: timeGames };
const asked = process.argv.slice(2);

const browser = await launch();
try {
  for (const [name, time] of Object.entries(parts)) {
    if (asked.length && !asked.includes(name)) continue;
    console.log(`\n== ${name}`);
    await time(browser);
  }
} finally {
  await browser.close();
}
