/** Files that are opened or dropped. They are copied in, and never replace what is there. */
import { call, messageOf } from "../../core/core";
import { isLog } from "../../game/journal";
import { go } from "../../ui/route";
import { checkSize } from "../files/level-file";
import { isPack, levelsOf } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { showFile, showLibrary } from "../navigation";
import { tell } from "../notices";
import { LOG_EXTENSION, logs } from "./logs";

export const OPENABLE = `.level,.pack,.txt,${LOG_EXTENSION}`;

const LARGEST_PACK = 64 << 20;
const FOREIGN = /\.(tres|tmx|tmj|ldtkl?)$/i;

async function textOf(file: File): Promise<string> {
  if (FOREIGN.test(file.name)) {
    throw new Error("run `loopwright studio` on its folder, or `loopwright convert` it first");
  }
  if (file.size > LARGEST_PACK) throw new Error("it is too large");
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new Error("it is not UTF-8 text");
  }
}

/** A pack takes along the levels that came with it, so that it lists those and no others. */
async function importPack(workspace: Workspace, text: string, others: Set<File>): Promise<string> {
  const texts = levelsOf(call("pack_arrange", text).outline).map((level) => {
    const file = [...others].find(({ name }) => `/${level.file}`.endsWith(`/${name}`));
    if (file) others.delete(file);
    return level.text ?? (file ? textOf(file) : "");
  });
  return workspace.unbundle(call("pack_arrange", text, "texts", await Promise.all(texts)).text);
}

async function importFile(
  workspace: Workspace,
  name: string,
  text: string,
  others: Set<File>,
): Promise<string> {
  if (isPack(name)) return importPack(workspace, text, others);

  // A level with mistakes can be mended here, but this refuses what is not text at all.
  call("editor_close", call("editor_open", checkSize(text)).editor);
  return workspace.create(`${name.replace(/^\.+|\.[^.]*$/g, "") || "level"}.level`, text);
}

export async function importFiles(workspace: Workspace, files: File[]): Promise<void> {
  const waiting = new Set(
    files.toSorted((a, b) => Number(isPack(b.name)) - Number(isPack(a.name))),
  );
  const made: string[] = [];
  for (const file of waiting) {
    waiting.delete(file);
    try {
      const text = await textOf(file);
      if (isLog(text) || file.name.endsWith(LOG_EXTENSION)) {
        logs.add(text);
        go("studio", "playtests");
      } else {
        made.push(await importFile(workspace, file.name, text, waiting));
      }
    } catch (error) {
      tell(`${file.name} cannot be opened: ${messageOf(error)}.`);
    }
  }
  if (made.length > 1) showLibrary();
  else if (made[0]) showFile(made[0]);
}
