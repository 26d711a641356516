/** The page's workers and wasm module in a blank page, without its screens. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { build, buildSync, type Plugin } from "esbuild";
import type { Page } from "playwright-core";
import type { Args, CallName, Result } from "../src/core/calls";
import type { Lane } from "../src/core/lane";
import type {} from "../src/play/calls";
import { webBuild } from "./harness";

export type Call = <Name extends CallName>(
  name: Name,
  ...args: Args<Name>
) => Promise<Result<Name>>;

export const bundled = (entry: string): string =>
  buildSync({ entryPoints: [entry], bundle: true, write: false }).outputFiles[0]?.text ?? "";

/** Stands in for the two imports that Vite makes up. */
function viteImports(): Plugin {
  const wasm = deflateSync(readFileSync(join(webBuild, "wasm/page.wasm")), { level: 1 });
  const source = JSON.stringify(bundled("src/core/worker.ts"));
  const modules: Record<string, string> = {
    "packed:core": `export default "${wasm.toString("base64")}"`,
    "./worker?worker&inline": `const url = URL.createObjectURL(new Blob([${source}]));
      export default class extends Worker {
        constructor() {
          super(url);
          spawned++;
          this.addEventListener("message", ({ data }) => data.answer && busy.delete(this));
        }
        postMessage(data) { data.args && busy.add(this); super.postMessage(data); }
        terminate() { busy.delete(this); super.terminate(); }
      }`,
  };
  return {
    name: "vite",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^packed:|\?worker/ }, ({ path }) => ({ path, namespace: "vite" }));
      onLoad({ filter: /./, namespace: "vite" }, ({ path }) => ({ contents: modules[path] }));
    },
  };
}

declare global {
  /** In a page that `startCore` has prepared. */
  var lanes: { alone: Lane; divided: Lane };
  /** How many workers it has started. */
  var spawned: number;
  /** Those that have a call in hand. */
  var busy: Set<Worker>;
}

const ENTRY = `
  import { loadCore } from "./src/core/core";
  import { Lane } from "./src/core/lane";
  import { callPeers } from "./src/core/parallel";
  globalThis.spawned = 0;
  globalThis.busy = new Set();
  globalThis.lanes = { alone: new Lane(), divided: new Lane(callPeers) };
  globalThis.loaded = loadCore();`;

/** Calls on one worker, and on as many as `cores` or else the machine has. */
export async function startCore(
  page: Page,
  cores?: number,
): Promise<Record<keyof typeof lanes, Call>> {
  const { outputFiles } = await build({
    stdin: { contents: ENTRY, resolveDir: "." },
    bundle: true,
    write: false,
    plugins: [viteImports()],
  });
  if (cores) {
    await page.evaluate(
      (value) => void Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
  }
  await page.evaluate(`${outputFiles[0]?.text}; loaded`);
  const through =
    (lane: keyof typeof lanes): Call =>
    (name, ...args) =>
      page.evaluate(({ lane, name, args }) => lanes[lane].run(name as "solve", args as [string]), {
        lane,
        name: name as string,
        args: args as unknown[],
      }) as never;
  return { alone: through("alone"), divided: through("divided") };
}
