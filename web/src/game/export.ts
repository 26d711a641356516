import packedGame from "packed:game";
import { call } from "../core/core";
import { unpack } from "../core/unpack";

/** What `loopwright export` writes for a bundled pack. */
export async function exportGame(pack: string): Promise<string> {
  const stream = new Blob([pack]).stream().pipeThrough(new CompressionStream("deflate"));
  const deflated = new Uint8Array(await new Response(stream).arrayBuffer());
  return call("export_game", await unpack(packedGame).text(), pack, deflated);
}
