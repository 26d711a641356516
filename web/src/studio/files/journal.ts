/** Edits are noted here the moment they are made, so a crash before the save loses nothing. */
import { storage, tryStoring } from "../../ui/storage";
import { type Stored, storedKeys } from "./shelf";

/** `version` is the one that the edits were made to. */
export interface Unsaved extends Stored {
  folder: string;
  name: string;
}

const KEY = "loopwright.studio.1.unsaved:";

/** Returns whether there was room. */
export function note(id: string, unsaved: Unsaved): boolean {
  if (tryStoring(KEY + id, JSON.stringify(unsaved))) return true;
  // An older note would bring back older work.
  forget(id);
  return false;
}

export function forget(id: string): void {
  storage?.removeItem(KEY + id);
}

export function unsavedIn(folder: string): [id: string, unsaved: Unsaved][] {
  return storedKeys(KEY)
    .map((id): [string, Unsaved] => [id, JSON.parse(storage?.getItem(KEY + id) ?? "{}")])
    .filter(([, unsaved]) => unsaved.folder === folder);
}
