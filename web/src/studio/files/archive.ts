/** Every level, pack and asset as one .zip, and back. */
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { call, messageOf } from "../../core/core";
import type { PackEdit } from "../calls";
import { toBase64 } from "./base64";
import { freeFolder } from "./bundles";
import {
  folderOf,
  isAsset,
  isCollection,
  isPack,
  numbered,
  slugOf,
  stemOf,
  textName,
  tidyName,
} from "./names";
import { arranged, listedBy } from "./pack-file";
import type { Workspace } from "./workspace";

const LARGEST_MB = 64;

const isKeptAsItIs = (name: string): boolean =>
  /\.level$/i.test(name) || isPack(name) || isCollection(name) || isAsset(name);

/** Levels in other formats go in as .level text, under names that are free. */
function archivedNames(names: string[]): Map<string, string> {
  const taken = new Set(names);
  const free = (name: string): string => {
    if (isKeptAsItIs(name)) return name;
    let number = 1;
    while (taken.has(numbered(textName(name), number))) number++;
    taken.add(numbered(textName(name), number));
    return numbered(textName(name), number);
  };
  return new Map(names.map((name) => [name, free(name)]));
}

function relisted(pack: string, text: string, names: Map<string, string>): string {
  const edits = listedBy(pack, text).flatMap((level, index): PackEdit[] => {
    const archived = level && names.get(level);
    return archived && archived !== level
      ? [["renameLevel", index, archived.slice(folderOf(pack).length)]]
      : [];
  });
  return arranged(text, ...edits);
}

/** With unsaved edits. A file that cannot be read is left out, and `tell` is told. */
export async function zipOf(
  workspace: Workspace,
  tell: (message: string) => void,
): Promise<Uint8Array<ArrayBuffer>> {
  const names = archivedNames([...workspace.names, ...workspace.assets]);
  const files: Record<string, Uint8Array> = {};
  for (const [name, archived] of names) {
    try {
      if (isAsset(name)) {
        files[archived] = await workspace.bytesOf(name);
        continue;
      }
      const text = await workspace.textOf(name);
      files[archived] = strToU8(isPack(name) ? relisted(name, text, names) : text);
    } catch (error) {
      tell(`${name} is left out: ${messageOf(error)}.`);
    }
  }
  return zipSync(files) as Uint8Array<ArrayBuffer>;
}

/** Copies a .zip's levels, and its packs with their assets, into a folder of their own. */
export async function unzipInto(
  workspace: Workspace,
  zip: File,
  decode: (bytes: Uint8Array) => string,
): Promise<void> {
  let size = 0;
  const files = unzipSync(new Uint8Array(await zip.arrayBuffer()), {
    filter({ name, originalSize }) {
      if (!isKeptAsItIs(name) || /(^|[/\\])\./.test(name)) return false;
      size += originalSize;
      if (size > LARGEST_MB << 20) throw new Error(`it holds more than ${LARGEST_MB} MB`);
      return true;
    },
  });
  const folder = freeFolder(workspace, slugOf(stemOf(zip.name)));
  const packFolders = Object.keys(files).filter(isPack).map(folderOf);
  const isWanted = ([name, bytes]: [string, Uint8Array]) =>
    isAsset(name)
      ? packFolders.some((packFolder) => name.startsWith(packFolder))
      : !isCollection(name) || call("collection_source", name, strFromU8(bytes)) !== undefined;
  const entries = Object.entries(files).filter(isWanted);
  if (!entries.length) throw new Error("it holds no level or pack");
  await workspace.createAll(
    entries.map(([name, bytes]) => [
      folder + tidyName(name),
      isAsset(name) ? toBase64(bytes) : decode(bytes),
    ]),
  );
}
