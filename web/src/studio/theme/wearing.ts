/** A pack's levels wear its theme: on the studio's boards, and when one is exported alone. */
import { call } from "../../core/core";
import type { PackEdit } from "../calls";
import { folderOf, isPack } from "../files/names";
import { listedBy, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { trail } from "../navigation";
import { assetsOf, checkedAssetsOf, heldAssetsOf, surveyOf, writtenOf } from "./assets";

/** The pack itself, or one that lists the level, if it has a theme. */
async function themedPackOf(workspace: Workspace, file: string): Promise<PackFile | undefined> {
  const packs = workspace.names.filter((name) => isPack(name) && file.startsWith(folderOf(name)));
  packs.sort((a, b) => Number(b === trail.pack) - Number(a === trail.pack));
  for (const name of isPack(file) ? [file] : packs) {
    const text = await workspace.textOf(name).catch(() => "");
    if ((name === file || listedBy(name, text).includes(file)) && call("theme_lines", text).length)
      return workspace.openPack(name);
  }
  return undefined;
}

/** What gives a game of this one level the theme of its pack. */
export async function borrowedTheme(workspace: Workspace, level: string): Promise<PackEdit[]> {
  const pack = await themedPackOf(workspace, level);
  if (!pack) return [];
  const lines = call("theme_lines", pack.text);
  return [
    ...lines.map((line): PackEdit => ["setTheme", line.key, line.subject, writtenOf(line)]),
    ["assets", [...heldAssetsOf(pack.text), ...(await checkedAssetsOf(workspace, pack))]],
  ];
}

async function spritesFor(workspace: Workspace, file: string): Promise<string | null> {
  const pack = await themedPackOf(workspace, file);
  return pack ? (await surveyOf(workspace, pack, await assetsOf(workspace, pack))).sheet : null;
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
