import packedCampaign from "packed:campaign";
import { unpack } from "../core/unpack";
import type { Edition } from "./edition";

export const edition: Edition = {
  loadPack: () => unpack(packedCampaign).text(),
  Studio: null,
};
