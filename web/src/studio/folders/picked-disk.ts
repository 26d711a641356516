/** A folder of the designer's, through the File System Access API. The browser keeps it to that. */
import { decode, type Host, packWords, type Reply } from "../../core/instance";
import { type Disk, errno, factsOf, namesBelow } from "./served";

type Folder = FileSystemDirectoryHandle;
type Entry = FileSystemFileHandle | Folder;
type Bytes = Uint8Array<ArrayBuffer>;

/** As LW_MAX_FOREIGN_BYTES. */
const LARGEST_FILE = 128 << 20;

const errnos: Record<string, number> = {
  NotFoundError: errno.absent,
  NotAllowedError: errno.denied,
  SecurityError: errno.denied,
  NoModificationAllowedError: errno.denied,
  QuotaExceededError: errno.full,
  TypeMismatchError: errno.exists,
  TypeError: errno.invalid,
};

/** What is thrown here is an errno, or the browser's own error. */
const errnoOf = (error: unknown): number =>
  typeof error === "number" ? error : (errnos[(error as Error).name] ?? errno.failed);

async function bytesOf(handle: FileSystemFileHandle): Promise<Bytes> {
  const file = await handle.getFile();
  if (file.size > LARGEST_FILE) throw errno.tooLarge;
  return new Uint8Array(await file.arrayBuffer());
}

async function holds(handle: FileSystemFileHandle, expected: Bytes): Promise<boolean> {
  const bytes = await bytesOf(handle);
  return bytes.length === expected.length && bytes.every((byte, i) => byte === expected[i]);
}

/** The browser writes to a file beside it, and renames that into place on `close`. */
async function replace(handle: FileSystemFileHandle, old: Bytes, bytes: Bytes): Promise<void> {
  // Another tab cannot write it in the meantime.
  const stream = await handle.createWritable({ mode: "exclusive" } as object);
  try {
    await stream.write(bytes);
    if (!(await holds(handle, old))) throw errno.changed;
    await stream.close();
  } catch (error) {
    await stream.abort().catch(() => {});
    throw error;
  }
}

/** The system is asked by name, since only it knows whether letter case matters. */
async function entryIn(folder: Folder, name: string): Promise<Entry | null> {
  try {
    return await folder.getFileHandle(name);
  } catch (error) {
    if (errnoOf(error) === errno.exists) return folder.getDirectoryHandle(name);
    if (errnoOf(error) === errno.absent || errnoOf(error) === errno.invalid) return null;
    throw error;
  }
}

function once<Value>(known: Map<string, Value>, names: string[], find: () => Value): Value {
  const key = names.join("/");
  if (!known.has(key)) known.set(key, find());
  return known.get(key) as Value;
}

export class PickedDisk implements Disk {
  readonly root: string;
  private readonly entries = new Map<string, Promise<Entry | null>>();
  private readonly listings = new Map<string, Promise<Entry[]>>();
  private readonly facts = new Map<string, Promise<Uint8Array>>();
  /** What each file held when this request first read it. */
  private readonly seen = new Map<string, Bytes>();

  constructor(private readonly top: Folder) {
    this.root = top.name.replaceAll("/", "") || "folder";
  }

  forget(): void {
    this.seen.clear();
    this.forgetEntries();
  }

  readonly answer: Host = (question, path, given) =>
    this.carryOut(question, path, given).catch(errnoOf);

  private async carryOut(question: string, path: string, given: Bytes): Promise<Reply> {
    const names = this.namesOf(path);
    if (question === "stat") {
      this.statAlike(names).catch(() => {});
      return once(this.facts, names, () => this.stat(names));
    }
    if (question === "read") return this.read(names);
    if (question === "list") {
      const entries = await this.list(names);
      return packWords(entries.flatMap(({ kind, name }) => [kind === "directory", name]));
    }
    return void (await this.change(question, names, given).finally(() => this.forgetEntries()));
  }

  private async change(question: string, names: string[], given: Bytes): Promise<unknown> {
    if (question === "create") return this.create(names, given);
    if (question === "move") return this.move(names, this.namesOf(decode(given)));
    if (question === "mkdir") {
      const [folder, name] = await this.placeOf(names);
      return folder.getDirectoryHandle(name, { create: true });
    }
    const old = this.seen.get(names.join("/"));
    if (!old) throw errno.changed;
    return replace(await this.file(names), old, given);
  }

  private forgetEntries(): void {
    for (const known of [this.entries, this.listings, this.facts]) known.clear();
  }

  private namesOf(path: string): string[] {
    const names = namesBelow(this.root, path);
    if (!names) throw errno.absent;
    return names;
  }

  private find(names: string[]): Promise<Entry | null> {
    return once(this.entries, names, async () =>
      names.length ? entryIn(...(await this.placeOf(names))) : this.top,
    );
  }

  private async placeOf(names: string[]): Promise<[folder: Folder, name: string]> {
    const folder = await this.find(names.slice(0, -1));
    if (folder?.kind !== "directory") throw errno.absent;
    return [folder, names.at(-1) ?? ""];
  }

  private async file(names: string[]): Promise<FileSystemFileHandle> {
    const entry = await this.find(names);
    if (entry?.kind !== "file") throw errno.absent;
    return entry;
  }

  private async stat(names: string[]): Promise<Uint8Array> {
    const entry = await this.find(names);
    if (!entry) throw errno.absent;
    return factsOf(this.root, names, entry.kind === "file" ? await entry.getFile() : null);
  }

  /** The library goes through a listed folder's files one at a time, but they can be asked at once. */
  private async statAlike(names: string[]): Promise<void> {
    const folder = names.slice(0, -1);
    const extension = /\.\w+$/.exec(names.at(-1) ?? "")?.[0];
    const listing = this.listings.get(folder.join("/"));
    if (!extension || this.facts.has(names.join("/"))) return;
    for (const { name } of (await listing) ?? []) {
      const alike = [...folder, name];
      if (name.endsWith(extension)) once(this.facts, alike, () => this.stat(alike)).catch(() => {});
    }
  }

  private async read(names: string[]): Promise<Bytes> {
    const bytes = await bytesOf(await this.file(names));
    once(this.seen, names, () => bytes);
    return bytes;
  }

  /** The folders below are listed ahead, since the library asks for one at a time. */
  private list(names: string[]): Promise<Entry[]> {
    return once(this.listings, names, async () => {
      const folder = await this.find(names);
      if (folder?.kind !== "directory") throw errno.absent;
      const entries: Entry[] = [];
      for await (const entry of folder.values()) entries.push(entry as Entry);
      // A later request must not be given what this one saw.
      if (!this.listings.has(names.join("/"))) return entries;
      for (const entry of entries) {
        const below = [...names, entry.name];
        once(this.entries, below, async () => entry);
        if (entry.kind === "directory" && entry.name[0] !== ".") this.list(below).catch(() => {});
      }
      return entries;
    });
  }

  /** The API makes a file empty at first, so one that cannot be filled is taken away again. */
  private async create(names: string[], bytes: Bytes): Promise<void> {
    const [folder, name] = await this.placeOf(names);
    if (await entryIn(folder, name)) throw errno.exists;
    const handle = await folder.getFileHandle(name, { create: true });
    const nothing = new Uint8Array();
    await replace(handle, nothing, bytes).catch(async (error) => {
      if (await holds(handle, nothing)) await folder.removeEntry(name);
      throw error;
    });
  }

  /** The API's own move would replace a file. This one leaves two if it is cut short, never none. */
  private async move(from: string[], to: string[]): Promise<void> {
    const remove = async (names: string[]) => {
      const [folder, name] = await this.placeOf(names);
      await folder.removeEntry(name);
    };
    const source = await this.file(from);
    const bytes = await bytesOf(source);
    await this.create(to, bytes);
    try {
      if (!(await holds(source, bytes))) throw errno.changed;
      await remove(from);
    } catch (error) {
      await remove(to);
      throw error;
    }
  }
}
