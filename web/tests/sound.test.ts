/** The game's sounds, rendered offline in place of being played. */
import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { desktop } from "./harness";
import { browserCases, button, exported, press, solved } from "./playing";

const url = exported("chime.level", "mode: walk\nmap:\n@.X\n");
const when = await browserCases();

const RATE = 22050;
const RECORDER = `
  window.tape = new OfflineAudioContext(1, 2 * ${RATE}, ${RATE});
  tape.resume = async () => {};
  window.AudioContext = function () { return tape; };`;

/** The loudest sample, the last second with any sound, and the pitch at the start. */
async function listen(page: Page, play: () => Promise<void>) {
  await button(page, "Hint").waitFor();
  await page.evaluate(RECORDER);
  await play();
  const samples = await page.evaluate<number[]>(
    "tape.startRendering().then((sound) => [...sound.getChannelData(0)])",
  );
  const rises = samples.slice(0, RATE / 4).filter((s, i) => s > 0 && (samples[i - 1] ?? 1) <= 0);
  return {
    peak: samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0),
    seconds: samples.findLastIndex((sample) => sample !== 0) / RATE,
    hertz: 4 * rises.length,
  };
}

when("a command sounds its own note", url, desktop, async (page) => {
  const step = await listen(page, () => press(page, "d"));
  await page.reload();
  const wait = await listen(page, () => press(page, "x"));
  assert(step.peak > 0.05 && step.peak < 1 && step.seconds < 0.4, JSON.stringify(step));
  assert(step.hertz > 250 && wait.hertz > 250 && Math.abs(step.hertz - wait.hertz) > 20);
});

when("a win has a tune, which does not clip", url, desktop, async (page) => {
  const { peak, seconds } = await listen(page, () => press(page, "d d"));
  assert(seconds > 1 && peak > 0.1 && peak < 1, `${seconds} s, peak ${peak}`);
});

when("muting silences everything, and outlasts a reload", url, desktop, async (page) => {
  await button(page, "Mute").click();
  await page.reload();
  const muted = await listen(page, async () => {
    await press(page, "w d d");
    await solved(page);
  });
  assert.equal(muted.peak, 0);
  await page.reload();
  assert((await listen(page, () => press(page, "m d"))).peak > 0.05);
});
