import { unpack } from "../core/unpack";
import type { Edition } from "./edition";

export const edition: Edition = {
  loadPack: () => unpack(document.getElementById("exported-pack")?.textContent ?? "").text(),
  Studio: null,
};
