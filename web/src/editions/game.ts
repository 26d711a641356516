import type { Edition } from "./edition";

export const edition: Edition = {
  loadPack: async () => JSON.parse(document.getElementById("exported-pack")?.textContent ?? '""'),
  Studio: null,
};
