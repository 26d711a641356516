/** Where files are kept: a folder behind `loopwright studio`, or this browser's storage. */
import { CoreError } from "../../core/core";
import { storage, tryStoring } from "../../ui/storage";

export interface Stored {
  text: string;
  /** Stands for these exact contents. "" is the version of a file that is not there. */
  version: string;
}

export interface Listing {
  /** The folder's path, or "" in the browser. */
  folder: string;
  /** A stamp changes whenever its file does. */
  files: { name: string; stamp: string }[];
}

/** Failures are thrown, with a message for the designer. */
export interface Shelf {
  list(): Promise<Listing>;
  /** Null if there is no such file. */
  read(name: string): Promise<Stored | null>;
  /** Resolves to the new version, or to null, writing nothing, if the file is not at `over`. */
  write(name: string, text: string, over: string): Promise<string | null>;
  remove?(name: string): void;
}

const ABSENT = 404;
const CHANGED = 409;

export class FolderShelf implements Shelf {
  constructor(private readonly token: string) {}

  list(): Promise<Listing> {
    return this.ask("files", {}).then((response) => response.json());
  }

  async read(name: string): Promise<Stored | null> {
    const response = await this.ask("file", { name });
    return response.status === ABSENT ? null : response.json();
  }

  async write(name: string, text: string, version: string): Promise<string | null> {
    const response = await this.ask("file", { name, version }, { method: "PUT", body: text });
    return response.status === CHANGED ? null : ((await response.json()) as Stored).version;
  }

  private async ask(path: string, query: object, options: RequestInit = {}): Promise<Response> {
    const search = new URLSearchParams({ ...query, token: this.token });
    const response = await fetch(`/api/${path}?${search}`, options).catch(() => null);
    if (response?.headers.get("Content-Type") !== "application/json") {
      throw new Error("`loopwright studio` has stopped. Start it again and open its new address");
    }
    if (response.ok || response.status === ABSENT || response.status === CHANGED) return response;
    throw new CoreError((await response.json()).error, false);
  }
}

/** The keys of the browser's storage that begin so, without that beginning. */
export function storedKeys(prefix: string): string[] {
  return Object.keys(storage ?? {})
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));
}

export const randomId = (): string => Math.random().toString(36).slice(2);

/** Each value is a version, a line end and the text. */
const FILE_KEY = "loopwright.studio.1.file:";

export class BrowserShelf implements Shelf {
  async list(): Promise<Listing> {
    const files = storedKeys(FILE_KEY)
      .sort(new Intl.Collator("en", { numeric: true }).compare)
      .map((name) => ({ name, stamp: this.stored(name)?.version ?? "" }));
    return { folder: "", files };
  }

  async read(name: string): Promise<Stored | null> {
    return this.stored(name);
  }

  async write(name: string, text: string, over: string): Promise<string | null> {
    if ((this.stored(name)?.version ?? "") !== over) return null;
    const version = randomId();
    if (tryStoring(FILE_KEY + name, `${version}\n${text}`)) return version;
    throw new Error(`this browser's storage is ${storage ? "full" : "switched off"}`);
  }

  remove(name: string): void {
    storage?.removeItem(FILE_KEY + name);
  }

  private stored(name: string): Stored | null {
    const value = storage?.getItem(FILE_KEY + name);
    if (!value) return null;
    const end = value.indexOf("\n");
    return { version: value.slice(0, end), text: value.slice(end + 1) };
  }
}
