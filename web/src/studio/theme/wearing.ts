/** Boards in the studio show a pack, and its levels, in the pack's own sprites. */
import { call } from "../../core/core";
import { folderOf, isPack } from "../files/names";
import { listedBy } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { trail } from "../navigation";
import { assetsOf, surveyOf } from "./assets";

async function spritesFor(workspace: Workspace, file: string): Promise<string | null> {
  const packs = workspace.names.filter((name) => isPack(name) && file.startsWith(folderOf(name)));
  packs.sort((a, b) => Number(b === trail.pack) - Number(a === trail.pack));
  for (const name of isPack(file) ? [file] : packs) {
    const text = await workspace.textOf(name);
    if (
      (name === file || listedBy(name, text).includes(file)) &&
      call("theme_lines", text).length
    ) {
      const pack = await workspace.openPack(name);
      return (await surveyOf(workspace, pack, await assetsOf(workspace, pack))).sheet;
    }
  }
  return null;
}

let isWorn = false;

function wear(sprites: string | null): void {
  if (sprites || isWorn) call("wear", sprites);
  isWorn = !!sprites;
}

addEventListener("hashchange", () => wear(null));

/** Until the next screen. A pack that cannot be read says so on its own screen, not here. */
export async function wearThemeOf(
  workspace: Workspace,
  file: string,
  wanted: AbortSignal,
): Promise<void> {
  const sprites = await spritesFor(workspace, file).catch(() => null);
  if (!wanted.aborted) wear(sprites);
}
