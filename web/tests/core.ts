import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import type { Page } from "playwright-core";
import type { Args, CallName, Result } from "../src/core/calls";
import type { Answer } from "../src/core/instance";
import type {} from "../src/play/calls";
import { webBuild } from "./harness";

export type Call = <Name extends CallName>(
  name: Name,
  ...args: Args<Name>
) => Promise<Result<Name>>;

/** Runs the page's own worker and wasm module in a blank page, and returns a way to call it. */
export async function startWorker(page: Page): Promise<Call> {
  const bundle = buildSync({ entryPoints: ["src/core/worker.ts"], bundle: true, write: false });
  const wasm = readFileSync(join(webBuild, "wasm/page.wasm")).toString("base64");
  const worker = await page.evaluateHandle(
    async ({ source, wasm }) => {
      const worker = new Worker(URL.createObjectURL(new Blob([source])));
      worker.postMessage(
        await WebAssembly.compile(Uint8Array.from(atob(wasm), (c) => c.charCodeAt(0))),
      );
      return worker;
    },
    { source: bundle.outputFiles[0]?.text ?? "", wasm },
  );
  return async (name, ...args) => {
    const { value, error } = await worker.evaluate(
      (worker, request) =>
        new Promise<Answer>((resolve) => {
          worker.onmessage = ({ data }) => data.answer && resolve(data.answer);
          worker.postMessage(request);
        }),
      { name: name as string, args: args as unknown[], seconds: 0 },
    );
    if (error) throw new Error(error.message);
    return value as never;
  };
}
