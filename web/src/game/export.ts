import packedGame from "packed:game";
import { call } from "../core/core";
import { unpack } from "../core/unpack";

/** What `loopwright export` writes for a bundled pack. */
export async function exportGame(pack: string): Promise<string> {
  return call("export_game", await unpack(packedGame).text(), pack);
}
