import { messageOf } from "../../core/core";
import { fromBase64 } from "../../core/unpack";
import { randomId } from "../../ui/ids";
import { Watched } from "../../ui/watched";
import { toBase64 } from "./base64";
import { CollectionFile } from "./collection-file";
import { InnerLevel, storedIn } from "./inner-level";
import { BrowserJournal } from "./journal";
import { LevelFile } from "./level-file";
import { isAsset, isCollection, isPack, numbered, placeWithin, textName } from "./names";
import type { Note, OpenFile } from "./open-file";
import { PackFile } from "./pack-file";
import { ABSENT, type Stored } from "./saving";
import type { Shelf } from "./shelf";

type AnyFile = LevelFile | PackFile | CollectionFile;

/** The files of a shelf, and those of them that are open. */
export class Workspace extends Watched {
  folder = "";
  /** What the browser's storage keeps this shelf's notes under. */
  key = "";
  /** By name. */
  stamps = new Map<string, string>();
  /** As in `Listing`. */
  mappings: string[] = [];
  unread: string[] = [];
  /** Why the shelf could not be listed the last time. */
  trouble: string | null = null;
  private readonly files = new Set<AnyFile>();
  private readonly texts = new Map<string, { stamp: string | undefined; text: Promise<string> }>();
  private readonly creating = new Map<string, Promise<string>>();

  constructor(
    readonly shelf: Shelf,
    private readonly tell: (message: string) => void,
  ) {
    super();
  }

  get opened(): OpenFile[] {
    return [...this.files];
  }

  get names(): string[] {
    const whole = this.opened.filter((file) => !(file instanceof InnerLevel));
    const listed = [...this.stamps.keys()].filter((name) => !isAsset(name));
    return [...new Set([...listed, ...whole.map(({ name }) => name)])];
  }

  /** Pictures and sounds. In a folder, those that lie beside a pack or below it. */
  get assets(): string[] {
    return [...this.stamps.keys()].filter(isAsset);
  }

  async start(): Promise<void> {
    await this.list();
    // A collection goes before its levels, which are saved into it.
    const notes = this.journal.notes().sort(([, a], [, b]) => a.name.length - b.name.length);
    for (const [id, note] of notes) {
      await this.recover(id, note).catch((error) =>
        this.tell(`Unsaved edits to ${note.name} are waiting: ${messageOf(error)}`),
      );
    }
    await this.list();
  }

  /** Notices what other editors and tabs have done, and tries failed saves again. */
  async poll(): Promise<void> {
    const before = this.trouble;
    this.trouble = await this.list().then(() => null, messageOf);
    if (this.trouble !== before) this.changed();
    for (const file of this.trouble ? [] : this.opened) {
      if (!(file instanceof InnerLevel)) await file.sync(this.stamps.get(file.name));
      else if (file.stuck) await file.follow();
    }
  }

  async open(name: string): Promise<AnyFile> {
    const stored = this.find(name) ? ABSENT : await this.read(name);
    const file = this.find(name) ?? this.adopt(name, stored);
    if (file instanceof InnerLevel) await file.follow();
    return file;
  }

  openPack(name: string): Promise<PackFile> {
    return this.open(name) as Promise<PackFile>;
  }

  /** Opens a level that is written to the shelf only once it is edited. */
  sketch(name: string, text: string): void {
    if (!this.find(name)) this.adopt(name, { ...ABSENT, text });
  }

  /** A file's text as it is now, unsaved edits included. */
  async textOf(name: string): Promise<string> {
    const open = this.find(name);
    if (placeWithin(name) && !open?.unsaved) return (await this.read(name)).text;
    if (open) return open.text;
    const stamp = this.stamps.get(name);
    const known = this.texts.get(name);
    if (known && known.stamp === stamp) return known.text;
    const text = this.read(name).then((stored) => stored.text);
    this.texts.set(name, { stamp, text });
    return text;
  }

  /**
   * Saves a new file under this name or, if that is taken, a numbered one, which it returns. Asked
   * for the same again before that is done, it still makes one file.
   */
  create(wanted: string, text: string): Promise<string> {
    const key = `${wanted}\n${text}`;
    const made =
      this.creating.get(key) ??
      this.writeNew(wanted, text).finally(() => this.creating.delete(key));
    this.creating.set(key, made);
    return made;
  }

  async bytesOf(asset: string): Promise<Uint8Array<ArrayBuffer>> {
    return fromBase64((await this.read(asset)).text);
  }

  /** As `create`, but an asset that has these very bytes is used again. */
  async createAsset(wanted: string, bytes: Uint8Array): Promise<string> {
    const text = toBase64(bytes);
    for (let number = 1; ; number++) {
      const name = numbered(wanted, number);
      const isNew = await this.shelf.write(name, text, "");
      if (!isNew && (await this.shelf.read(name)).text !== text) continue;
      await this.list();
      return name;
    }
  }

  /** Saves new files in a folder that is not in use. */
  async createAll(files: [name: string, text: string][]): Promise<void> {
    for (const [name, text] of files) {
      if (!(await this.shelf.write(name, text, ""))) throw new Error(`${name} is there already`);
    }
    await this.list();
  }

  /** Ends a conflict by taking the other side, and saving this one beside it. */
  async keepBoth(file: OpenFile, suffix = ""): Promise<string | null> {
    if (file.phase.is !== "conflict") return null;
    const copy = await this.create(textName(file.name, suffix), file.text);
    if (file.phase.is === "conflict" && file.phase.theirs === ABSENT) this.close(file);
    else await file.choose("theirs");
    return copy;
  }

  /** Gives up any unsaved edits. */
  close(file: OpenFile): void {
    file.close();
    this.files.delete(file as AnyFile);
    for (const level of this.levelsWithin(file)) this.close(level);
    this.changed();
  }

  closeAll(): void {
    // Each close may take others with it.
    for (const file of this.files) this.close(file);
  }

  /** Makes sure that the shelf has the file as it is now, or else throws the reason. */
  async secure(name: string): Promise<void> {
    await this.find(name)?.secure();
  }

  /** An open file goes along, with its history. */
  async move(name: string, to: string): Promise<void> {
    if (this.names.includes(to)) throw new Error(`there is a file ${to} already`);
    const file = this.find(name);
    await this.closeLevelsWithin(file);
    await file?.secure();
    await (file ? file.move(to) : this.shelf.move(name, to));
    await this.list();
  }

  /** Resolves to a function that brings the file back. */
  async remove(name: string): Promise<() => Promise<void>> {
    const file = this.find(name);
    await this.closeLevelsWithin(file);
    await file?.secure();
    const restore = await this.shelf.remove(name);
    if (file) this.close(file);
    await this.list();
    return () => restore().then(() => this.list());
  }

  private get journal(): BrowserJournal {
    return new BrowserJournal(this.key);
  }

  private levelsWithin(whole: OpenFile | undefined): OpenFile[] {
    return this.opened.filter((file) => file instanceof InnerLevel && file.whole === whole);
  }

  private async closeLevelsWithin(whole: OpenFile | undefined): Promise<void> {
    for (const level of this.levelsWithin(whole)) {
      await level.secure();
      this.close(level);
    }
  }

  private find(name: string): AnyFile | undefined {
    return [...this.files].find((file) => file.name === name);
  }

  private async writeNew(wanted: string, text: string): Promise<string> {
    for (let number = 1; ; number++) {
      const name = numbered(wanted, number);
      if (this.names.includes(name) || !(await this.shelf.write(name, text, ""))) continue;
      await this.list();
      return name;
    }
  }

  private async list(): Promise<void> {
    const { folder, key = folder, files, mappings = [], unread = [] } = await this.shelf.list();
    const stamps = new Map(files.map(({ name, stamp }) => [name, stamp]));
    const same =
      String([...stamps, mappings, unread]) ===
      String([...this.stamps, this.mappings, this.unread]);
    [this.mappings, this.unread] = [mappings, unread];
    [this.folder, this.key, this.stamps] = [folder, key, stamps];
    if (!same) this.changed();
  }

  private async read(name: string): Promise<Stored> {
    const [whole, level = 0] = placeWithin(name) ?? [];
    const stored = whole
      ? storedIn((await this.open(whole)) as CollectionFile, level)
      : await this.shelf.read(name);
    if (stored === ABSENT) throw new Error(`there is no ${whole ? "level" : "file"} ${name}`);
    return stored;
  }

  /** For a level of a collection, that must be open. */
  private adopt(name: string, stored: Stored): AnyFile {
    const place = {
      shelf: this.shelf,
      journal: this.journal,
      id: randomId(),
      name,
      onReload: (now: string) => this.tell(`${now} was changed elsewhere, and has been reloaded.`),
    };
    const [whole, level = 0] = placeWithin(name) ?? [];
    const Whole = isPack(name) ? PackFile : isCollection(name) ? CollectionFile : LevelFile;
    const file = whole
      ? new InnerLevel(this.find(whole) as CollectionFile, level, place, stored)
      : new Whole(place, stored);
    file.watchers.add(() => this.changed());
    this.files.add(file);
    return file;
  }

  /** Goes on from where an earlier page stopped. What cannot be saved stays open, and says so. */
  private async recover(id: string, note: Note): Promise<void> {
    const { journal } = this;
    const tellOf = (copy: string | null) =>
      copy && this.tell(`Unsaved edits to ${note.name} were kept as ${copy}.`);
    const other = this.find(note.name);
    if (other) {
      const copy = textName(note.name, "-recovered");
      if (other.text !== note.text) tellOf(await this.create(copy, note.text));
      return journal.forget(id);
    }
    const [whole] = placeWithin(note.name) ?? [];
    if (whole) await this.open(whole);
    const file = this.adopt(note.name, { text: note.was ?? note.text, version: note.version });
    file.resume(note);
    if (file.journalled) journal.forget(id);
    await file.save();
    // If no copy can be made either, the conflict's banner asks what to do.
    await this.keepBoth(file, "-recovered").then(tellOf, () => {});
    if (!file.unsaved) journal.forget(id);
  }
}
