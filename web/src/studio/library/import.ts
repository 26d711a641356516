/** Files that are opened or dropped. They are copied in, and never replace what is there. */
import { call, messageOf } from "../../core/core";
import { isLog } from "../../game/journal";
import { download } from "../../ui/files";
import { go } from "../../ui/route";
import { unzipInto } from "../files/archive";
import { unbundle } from "../files/bundles";
import { checkSize } from "../files/level-file";
import { extensionOf, isCollection, isPack, slugOf, textName } from "../files/names";
import { arranged, levelsOf } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { shelfOfDropped } from "../folders/dropped";
import { showFile, showLibrary } from "../navigation";
import { tell } from "../notices";
import { type Asset, filesOf } from "../theme/assets";
import { titleIn } from "./finding";
import { LOG_EXTENSION, logs } from "./logs";

export const OPENABLE = `.level,.pack,.txt,.xsb,.sok,.html,.htm,.zip,${LOG_EXTENSION},.tres,.tscn,.json,.csv,.tsv,.mapping,.gd`;

const LARGEST_PACK = 64 << 20;
const NO_GAME = "that is not a PuzzleScript game, an exported page of one or Sokoban levels";
/** Other tools' levels, and what is needed to read them. */
const FOREIGN = /\.(tres|tscn|tmx|tmj|tsx|ldtkl?|json|csv|tsv|mapping|gd)$/i;
const NO_FOREIGN_LEVEL =
  "no level was found. Open a level together with its mapping, scripts and tile sets";
const NEEDS_MAPPING =
  "it needs a mapping. A draft is in your downloads: fill in each “?”, and open the two together";

function decode(bytes: Uint8Array): string {
  try {
    // "Ignoring" a byte-order mark keeps it.
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

async function textOf(file: File): Promise<string> {
  if (file.size > LARGEST_PACK) throw new Error("it is too large");
  return decode(new Uint8Array(await file.arrayBuffer()));
}

/** A pack takes along the levels and assets that came with it, so that it lists those and no others. */
async function importPack(workspace: Workspace, text: string, others: Set<File>): Promise<string> {
  const take = (path: string) => {
    const file = [...others].find(({ name }) => `/${path}`.endsWith(`/${name}`));
    if (file) others.delete(file);
    return file;
  };
  const texts = levelsOf(call("pack_arrange", text).outline).map((level) => {
    const file = take(level.file);
    return level.text ?? (file ? textOf(file) : "");
  });
  const assets: Asset[] = [];
  for (const path of filesOf(text, false)) {
    const file = take(path);
    if (file) assets.push([path, new Uint8Array(await file.arrayBuffer())]);
  }
  return unbundle(
    workspace,
    arranged(text, ["texts", await Promise.all(texts)], ["assets", assets]),
  );
}

/** Saves pasted text as a collection, under its title. */
export async function importGame(workspace: Workspace, text: string): Promise<string> {
  const source = call("collection_source", "pasted.txt", text);
  if (source === undefined) throw new Error(NO_GAME);
  return workspace.create(`${slugOf(titleIn("pasted.txt", source) || "game")}.txt`, source);
}

async function importFile(
  workspace: Workspace,
  name: string,
  text: string,
  others: Set<File>,
): Promise<string> {
  if (isPack(name)) return importPack(workspace, text, others);

  const stem = name.replace(/^\.+|\.[^.]*$/g, "") || "level";
  const source = call("collection_source", name, text);
  if (source !== undefined) {
    return workspace.create(stem + (isCollection(name) ? extensionOf(name) : ".txt"), source);
  }
  if (/\.html?$/i.test(name)) throw new Error("it is not a page that PuzzleScript has exported");

  // A level with mistakes can be mended here, but this refuses what is not text at all.
  call("editor_close", call("editor_open", checkSize(text)).editor);
  return workspace.create(`${stem}.level`, text);
}

const refuse = (name: string, error: unknown): void =>
  tell(`${name} cannot be opened: ${messageOf(error)}.`);

/** Each level becomes a .level. Resolves to their names. */
async function importForeign(workspace: Workspace, files: File[]): Promise<string[]> {
  if (files.some(({ size }) => size > LARGEST_PACK)) throw new Error("it is too large");
  const shelf = await shelfOfDropped(files);
  const { files: levels, mappings, unread } = await shelf.list();
  if (!levels.length && !mappings?.length && unread?.length) {
    download("loopwright.mapping", await shelf.draftMapping(""));
    throw new Error(NEEDS_MAPPING);
  }
  if (!levels.length) throw new Error(NO_FOREIGN_LEVEL);
  const made: string[] = [];
  for (const { name } of levels) {
    try {
      const { text, notes = [] } = await shelf.read(name);
      made.push(await workspace.create(textName(name), text));
      for (const note of notes) tell(`${name}: ${note}`);
    } catch (error) {
      refuse(name, error);
    }
  }
  return made;
}

export async function importFiles(workspace: Workspace, files: File[]): Promise<void> {
  const foreign = files.filter(({ name }) => FOREIGN.test(name));
  const waiting = new Set(
    files
      .filter((file) => !foreign.includes(file))
      .sort((a, b) => Number(isPack(b.name)) - Number(isPack(a.name))),
  );
  const made: string[] = [];
  try {
    if (foreign.length) made.push(...(await importForeign(workspace, foreign)));
  } catch (error) {
    refuse(foreign.map(({ name }) => name).join(", "), error);
  }
  for (const file of waiting) {
    waiting.delete(file);
    try {
      if (/\.zip$/i.test(file.name)) {
        await unzipInto(workspace, file, decode);
        showLibrary();
        continue;
      }
      const text = await textOf(file);
      if (isLog(text) || file.name.endsWith(LOG_EXTENSION)) {
        logs.add(file.name, text);
        go("studio", "playtests");
      } else {
        made.push(await importFile(workspace, file.name, text, waiting));
      }
    } catch (error) {
      refuse(file.name, error);
    }
  }
  if (made.length > 1) showLibrary();
  else if (made[0]) showFile(made[0]);
}

/** Resolves to the shared level's file. Opening a link again leads to the same one, until it is edited. */
export async function importLink(workspace: Workspace, link: string): Promise<string> {
  const { level } = call("share_read", link);
  const slug = slugOf(call("level_name", level) ?? "shared");
  for (const name of workspace.names.filter((other) => other.startsWith(slug))) {
    if ((await workspace.textOf(name).catch(() => "")) === level) return name;
  }
  const isGame = call("collection_source", "", level) !== undefined;
  return workspace.create(`${slug}.${isGame ? "txt" : "level"}`, level);
}
