import packedGame from "packed:game";
import { call } from "../core/core";
import { unpack } from "../core/unpack";

/**
 * What `loopwright export` writes for a bundled pack. A preview goes without any asset that is
 * missing or broken, where an export is refused.
 */
export async function exportGame(pack: string, isPreview = false): Promise<string> {
  const plain = call("pack_arrange", pack, "clearTheme").text;
  const stream = new Blob([plain]).stream().pipeThrough(new CompressionStream("deflate"));
  const deflated = new Uint8Array(await new Response(stream).arrayBuffer());
  return call("export_game", await unpack(packedGame).text(), pack, deflated, isPreview);
}
