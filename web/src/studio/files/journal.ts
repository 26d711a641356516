/** Edits are noted here the moment they are made, so a crash before the save loses nothing. */
import { storage, tryStoring } from "../../ui/storage";
import { storedKeys } from "./browser-shelf";
import type { Journal, Note } from "./open-file";

const KEY = "loopwright.studio.1.unsaved:";

/** The notes about one folder's files. Every folder served on a port shares its storage. */
export class BrowserJournal implements Journal {
  constructor(private readonly folder: string) {}

  keep(id: string, note: Note): boolean {
    if (tryStoring(KEY + id, JSON.stringify({ ...note, folder: this.folder }))) return true;
    // An older note would bring back older work.
    this.forget(id);
    return false;
  }

  forget(id: string): void {
    storage?.removeItem(KEY + id);
  }

  notes(): [id: string, note: Note][] {
    return storedKeys(KEY)
      .map((id): [string, Note & { folder: string }] => [
        id,
        JSON.parse(storage?.getItem(KEY + id) ?? "{}"),
      ])
      .filter(([, { folder }]) => folder === this.folder);
  }
}
