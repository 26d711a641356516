/** Choosing a folder, and coming back to it. */
import { canPause } from "../../core/instance";
import { randomId } from "../../ui/ids";
import { storage, tryStoring } from "../../ui/storage";
import { database } from "../files/database";
import { FolderShelf } from "../files/folder-shelf";
import type { Shelf } from "../files/shelf";
import { PickedDisk } from "./picked-disk";
import { serve } from "./served";

declare global {
  interface Window {
    showDirectoryPicker(options: object): Promise<FileSystemDirectoryHandle>;
  }
  interface FileSystemHandle {
    queryPermission(options: object): Promise<PermissionState>;
    requestPermission(options: object): Promise<PermissionState>;
  }
  interface DataTransferItem {
    getAsFileSystemHandle(): Promise<FileSystemHandle | null>;
  }
}

export interface PickedFolder {
  /** A page is not told a folder's path, and two may have one name. */
  id: string;
  handle: FileSystemDirectoryHandle;
}

export const canOpenFolders = canPause && "showDirectoryPicker" in window;

const TO_WRITE = { mode: "readwrite" };
const KNOWN = "folders";
const CURRENT = "loopwright.studio.1.folder";

const known = async (): Promise<PickedFolder[]> =>
  (await database.get<PickedFolder[]>(KNOWN).catch(() => undefined)) ?? [];

/** The same folder always gets the same id. */
export async function recognise(handle: FileSystemDirectoryHandle): Promise<PickedFolder> {
  const folders = await known();
  for (const { id, handle: other } of folders) {
    if (await other.isSameEntry(handle).catch(() => false)) return { id, handle };
  }
  const folder = { id: randomId(), handle };
  // Without the database it still opens, but is not remembered.
  await database.set(KNOWN, [...folders, folder]).catch(() => {});
  return folder;
}

/** Null if the dialog is dismissed. */
export async function pickFolder(): Promise<PickedFolder | null> {
  try {
    return await recognise(await window.showDirectoryPicker({ ...TO_WRITE, id: "levels" }));
  } catch (error) {
    if ((error as Error).name === "AbortError") return null;
    throw error;
  }
}

/** A tab keeps to its own folder, and a new one takes the last that was opened. */
export function remember(folder: PickedFolder | null): void {
  if (tryStoring(CURRENT, folder?.id ?? "")) sessionStorage.setItem(CURRENT, folder?.id ?? "");
}

export async function remembered(): Promise<PickedFolder | null> {
  const current = storage && (sessionStorage.getItem(CURRENT) ?? storage.getItem(CURRENT));
  return (canOpenFolders && current && (await known()).find(({ id }) => id === current)) || null;
}

export const isAllowed = async ({ handle }: PickedFolder): Promise<boolean> =>
  (await handle.queryPermission(TO_WRITE)) === "granted";

/** The browser asks the designer, but only in answer to a press. */
export const askLeave = async ({ handle }: PickedFolder): Promise<boolean> =>
  (await handle.requestPermission(TO_WRITE)) === "granted";

export function shelfOf({ id, handle }: PickedFolder): Shelf {
  const disk = new PickedDisk(handle);
  return new FolderShelf(serve(disk), { folder: disk.root, key: id });
}
