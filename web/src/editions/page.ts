import packedCampaign from "packed:campaign";
import { unpack } from "../core/unpack";
import { Studio } from "../studio/Studio";
import type { Edition } from "./edition";

export const edition: Edition = {
  loadPack: () => unpack(packedCampaign).text(),
  Studio,
};
