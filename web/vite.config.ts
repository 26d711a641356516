import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

/** Where CMake builds the wasm module and wants the page. */
const folder = process.env.LOOPWRIGHT_WEB_BUILD ?? resolve("../build/web");

const packedFiles: Record<string, string> = {
  "packed:core": resolve(folder, "wasm/loopwright.wasm"),
  "packed:sprites": resolve("../art/sprites.svg"),
};

/** Imports a file as gzip in base64, which keeps an exported game small. */
const packed: Plugin = {
  name: "packed",
  resolveId: (id) => (id in packedFiles ? id : null),
  load(id) {
    const path = packedFiles[id];
    return (
      path && `export default "${gzipSync(readFileSync(path), { level: 9 }).toString("base64")}"`
    );
  },
};

export default defineConfig({
  plugins: [packed, viteSingleFile()],
  logLevel: "warn",
  build: {
    outDir: resolve(folder, "page"),
    emptyOutDir: true,
    target: "es2022",
    modulePreload: false,
  },
});
