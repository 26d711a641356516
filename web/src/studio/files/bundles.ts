/** Between a pack that lists files and one that holds its levels inside it. */
import { call } from "../../core/core";
import { checkedAssetsOf, heldAssetsOf } from "../theme/assets";
import { toBase64 } from "./base64";
import { isAsset, isCollection, slugOf } from "./names";
import { arranged, levelsOf, type PackFile } from "./pack-file";
import type { Workspace } from "./workspace";

/** A folder's name that is not in use, with its "/". */
export function freeFolder(workspace: Workspace, wanted: string): string {
  let folder = `${wanted}/`;
  for (let number = 2; workspace.names.some((name) => name.startsWith(folder)); number++) {
    folder = `${wanted}-${number}/`;
  }
  return folder;
}

/** Saves a bundled pack as a folder of its own, with a file for each level and asset. */
export async function unbundle(workspace: Workspace, text: string): Promise<string> {
  const { outline } = call("pack_arrange", text);
  const slug = slugOf(outline.title || "pack");
  const folder = freeFolder(workspace, slug);
  const levels = levelsOf(outline).flatMap(({ file, text }): [string, string][] =>
    text ? [[folder + file, text]] : [],
  );
  const assets = heldAssetsOf(text).map(([file, bytes]): [string, string] => [
    folder + file,
    toBase64(bytes),
  ]);
  const odd = assets.find(([name]) => !isAsset(name));
  if (odd) throw new Error(`${odd[0]} is not a .png, .svg, .wav, .ogg or .mp3 file`);
  await workspace.createAll([...levels, ...assets]);
  return workspace.create(`${folder}${slug}.pack`, arranged(text, ["texts", []], ["dropAssets"]));
}

/** A pack or a collection, as a pack's text with the text of every level in it. */
export async function bundle(workspace: Workspace, name: string): Promise<string> {
  if (isCollection(name)) return call("collection_bundle", name, await workspace.textOf(name));
  const pack = await workspace.openPack(name);
  const texts = levelsOf(pack.outline).map(
    ({ file, text }) => text ?? workspace.textOf(pack.pathOf(file)),
  );
  return arranged(pack.text, ["texts", await Promise.all(texts)]);
}

/** The same with its assets too. */
export const bundleWhole = async (workspace: Workspace, pack: PackFile): Promise<string> =>
  arranged(await bundle(workspace, pack.name), ["assets", await checkedAssetsOf(workspace, pack)]);
