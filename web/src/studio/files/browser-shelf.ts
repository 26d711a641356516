import { randomId } from "../../ui/ids";
import { storage, tryStoring } from "../../ui/storage";
import { database } from "./database";
import { isAsset } from "./names";
import { ABSENT, type Stored } from "./saving";
import { type Listing, NAME_TAKEN, type Shelf } from "./shelf";

/** The keys of the browser's storage that begin so, without that beginning. */
export function storedKeys(prefix: string): string[] {
  return Object.keys(storage ?? {})
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

/** Each value is a version, a line end and the text. An asset's text is in the database, by version. */
const FILE_KEY = "loopwright.studio.1.file:";

function stored(name: string): Stored {
  const value = storage?.getItem(FILE_KEY + name);
  if (!value) return ABSENT;
  const end = value.indexOf("\n");
  return { version: value.slice(0, end), text: value.slice(end + 1) };
}

function put(name: string, file: Stored): Stored {
  if (tryStoring(FILE_KEY + name, `${file.version}\n${file.text}`)) return file;
  throw new Error(`this browser's storage is ${storage ? "full" : "switched off"}`);
}

function putNew(name: string, file: Stored): void {
  if (file === ABSENT) throw new Error("the file is no longer there");
  if (stored(name) !== ABSENT) throw new Error(NAME_TAKEN);
  put(name, file);
}

export class BrowserShelf implements Shelf {
  async list(): Promise<Listing> {
    const files = storedKeys(FILE_KEY)
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .map((name) => ({ name, stamp: stored(name).version }));
    return { folder: "", files };
  }

  async read(name: string): Promise<Stored> {
    const file = stored(name);
    if (file === ABSENT || !isAsset(name)) return file;
    const text = await database.get<string>(file.version);
    if (text === undefined) throw new Error(`this browser has lost what ${name} held`);
    return { ...file, text };
  }

  async write(name: string, text: string, over: string): Promise<Stored | null> {
    const file = { text, version: randomId() };
    if (!isAsset(name)) return stored(name).version === over ? put(name, file) : null;
    await database.set(file.version, text);
    let unused = file.version;
    try {
      if (stored(name).version !== over) return null;
      put(name, { ...file, text: "" });
      unused = over;
      return file;
    } finally {
      await database.delete(unused);
    }
  }

  async move(name: string, to: string): Promise<void> {
    putNew(to, stored(name));
    storage?.removeItem(FILE_KEY + name);
  }

  /** The page holds on to it, since deleting is also how room is made in the storage. */
  async remove(name: string): Promise<() => Promise<void>> {
    const file = await this.read(name);
    storage?.removeItem(FILE_KEY + name);
    if (!isAsset(name)) return async () => putNew(name, file);
    await database.delete(file.version);
    return async () => {
      if (!(await this.write(name, file.text, ""))) throw new Error(NAME_TAKEN);
    };
  }
}
