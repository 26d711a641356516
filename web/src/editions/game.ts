import { unpack } from "../core/unpack";
import type { Edition } from "./edition";

const exportedPack = async (): Promise<string> =>
  unpack(document.getElementById("exported-pack")?.textContent ?? "").text();

export const edition: Edition = {
  // One that does not unpack is reported as damaged levels, not as an old browser.
  loadPack: () => exportedPack().catch(() => ""),
  Studio: null,
};
