import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Browser } from "playwright-core";

export const shared = process.env.LOOPWRIGHT_SHARED ?? resolve("../../shared");

export const levelsIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith(".level"))
    .map((name) => join(folder, name));

export interface Timed<Value> {
  value: Value;
  seconds: number;
  /** Of all the browser's processes, to a hundredth. It still means something on a busy machine. */
  processor: number;
}

export type Timer = <Value>(work: () => Promise<Value>) => Promise<Timed<Value>>;

export async function timerFor(browser: Browser): Promise<Timer> {
  const session = await browser.newBrowserCDPSession();
  const spent = async () => {
    const { processInfo } = await session.send("SystemInfo.getProcessInfo");
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  return async (work) => {
    const [before, began] = [await spent(), performance.now()];
    const value = await work();
    const seconds = (performance.now() - began) / 1000;
    return { value, seconds, processor: (await spent()) - before };
  };
}

export const figures = ({ seconds, processor }: Timed<unknown>): string =>
  `${seconds.toFixed(3)} s (processor ${processor.toFixed(2)})`;

export function summary(ratios: number[]): string {
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  return `geometric mean ${mean.toFixed(1)}x, worst ${Math.min(...ratios).toFixed(1)}x`;
}
