import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { deflateSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Where CMake builds the wasm modules and wants the pages. */
const folder = process.env.LOOPWRIGHT_WEB_BUILD ?? resolve("../build/web");

/** Imports a file deflated and in base64, which keeps an exported game small. */
function packed(files: Record<string, string>): Plugin {
  const pack = (path: string) => deflateSync(readFileSync(path), { level: 9 }).toString("base64");
  return {
    name: "packed",
    resolveId: (id) => (id in files ? id : null),
    load: (id) => files[id] && `export default "${pack(files[id])}"`,
  };
}

export default defineConfig(({ mode }) => {
  const edition = mode === "game" ? "game" : "page";
  const files = {
    "packed:core": resolve(folder, `wasm/${edition}.wasm`),
    "packed:campaign": resolve(folder, "../campaign.pack"),
    "packed:game": resolve(folder, "game/index.html"),
  };
  return {
    plugins: [packed(files), viteSingleFile()],
    resolve: { alias: { "@edition": resolve(`src/editions/${edition}.ts`) } },
    // Preact is ESM already, and bundling it late would give the dev server two copies.
    optimizeDeps: { noDiscovery: true },
    logLevel: "warn",
    build: {
      outDir: resolve(folder, edition),
      emptyOutDir: true,
      target: "es2022",
      modulePreload: false,
    },
  };
});
