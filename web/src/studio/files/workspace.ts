import { call, messageOf } from "../../core/core";
import { Watched } from "../../ui/watched";
import * as journal from "./journal";
import { LevelFile } from "./level-file";
import type { OpenFile, Place } from "./open-file";
import { folderOf, isPack, levelsOf, PackFile } from "./pack-file";
import type { Shelf, Stored } from "./shelf";

type FileType<File> = new (place: Place, stored: Stored) => File;

/** "a/first.level" gives "first", and "world.ldtk#Cave" gives "world-Cave". */
export const stemOf = (name: string): string =>
  name
    .slice(folderOf(name).length)
    .replace(/\.[^.#]*#?([^.]*)$/, (_, inner) => inner && `-${inner}`);

/** Whatever a file's own format, the studio holds it as a .level or a .pack. */
export const textName = (name: string, suffix = ""): string =>
  `${folderOf(name)}${stemOf(name)}${suffix}.${isPack(name) ? "pack" : "level"}`;

/** A name for a file, from a title. */
export const slugOf = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60) ?? "level";

/** The files of a shelf, and those of them that are open. */
export class Workspace extends Watched {
  folder = "";
  /** By name. */
  stamps = new Map<string, string>();
  /** Why the shelf could not be listed the last time. */
  trouble: string | null = null;
  readonly opened = new Map<string, OpenFile>();
  private readonly texts = new Map<string, { stamp: string | undefined; text: Promise<string> }>();

  constructor(
    readonly shelf: Shelf,
    private readonly tell: (message: string) => void,
  ) {
    super();
  }

  get names(): string[] {
    return [...new Set([...this.stamps.keys(), ...this.opened.keys()])];
  }

  async start(): Promise<void> {
    await this.list();
    for (const [id, unsaved] of journal.unsavedIn(this.folder)) {
      await this.recover(unsaved).then(
        () => journal.forget(id),
        (error) => this.tell(`Unsaved edits to ${unsaved.name} are waiting: ${messageOf(error)}`),
      );
    }
    await this.list();
  }

  /** Notices what other editors and tabs have done, and tries failed saves again. */
  async poll(): Promise<void> {
    const [before, troubleBefore] = [this.stamps, this.trouble];
    this.trouble = await this.list().then(() => null, messageOf);
    if (this.trouble !== troubleBefore) this.changed();
    for (const [name, file] of this.trouble ? [] : this.opened) {
      if (before.get(name) !== this.stamps.get(name) && (await file.refresh())) {
        this.tell(`${name} was changed elsewhere, and has been reloaded.`);
      }
      if (file.failure && file.dirty) await file.save();
    }
  }

  openLevel(name: string): Promise<LevelFile> {
    return this.open(name, LevelFile);
  }

  /** Opens a level that is written to the shelf only once it is edited. */
  sketch(name: string, text: string): void {
    if (!this.opened.has(name)) this.adopt(name, LevelFile, { text, version: "" });
  }

  openPack(name: string): Promise<PackFile> {
    return this.open(name, PackFile);
  }

  /** A file's text as it is now, unsaved edits included. */
  async textOf(name: string): Promise<string> {
    const open = this.opened.get(name);
    if (open) return open.text;
    const stamp = this.stamps.get(name);
    const known = this.texts.get(name);
    if (known && known.stamp === stamp) return known.text;
    const text = this.read(name).then((stored) => stored.text);
    this.texts.set(name, { stamp, text });
    return text;
  }

  /** Saves a new file under this name or, if that is taken, a numbered one, which it returns. */
  async create(wanted: string, text: string): Promise<string> {
    for (let number = 1; ; number++) {
      const name = number === 1 ? wanted : wanted.replace(/(\.[^./]*)?$/, `-${number}$1`);
      if (this.names.includes(name) || (await this.shelf.write(name, text, "")) === null) continue;
      await this.poll();
      return name;
    }
  }

  /** Saves a bundled pack as a folder of its own, with a file for each level. */
  async unbundle(text: string): Promise<string> {
    const { outline } = call("pack_arrange", text);
    const slug = slugOf(outline.title || "pack");
    let folder = `${slug}/`;
    for (let number = 2; this.names.some((name) => name.startsWith(folder)); number++) {
      folder = `${slug}-${number}/`;
    }
    for (const level of levelsOf(outline)) {
      if (level.text) await this.shelf.write(folder + level.file, level.text, "");
    }
    return this.create(`${folder}${slug}.pack`, call("pack_arrange", text, "texts", []).text);
  }

  /** A pack's text with the text of every level in it. */
  async bundle(pack: PackFile): Promise<string> {
    const texts = levelsOf(pack.outline).map(
      ({ file, text }) => text ?? this.textOf(pack.pathOf(file)),
    );
    return call("pack_arrange", pack.text, "texts", await Promise.all(texts)).text;
  }

  /** Gives up any unsaved edits. */
  close(name: string): void {
    this.opened.get(name)?.close();
    this.opened.delete(name);
    this.changed();
  }

  remove(name: string): Promise<void> {
    this.close(name);
    this.shelf.remove?.(name);
    return this.poll();
  }

  private async list(): Promise<void> {
    const { folder, files } = await this.shelf.list();
    const stamps = new Map(files.map(({ name, stamp }) => [name, stamp]));
    const same = String([...stamps]) === String([...this.stamps]);
    [this.folder, this.stamps] = [folder, stamps];
    if (!same) this.changed();
  }

  private async read(name: string): Promise<Stored> {
    const stored = await this.shelf.read(name);
    if (!stored) throw new Error(`there is no file ${name}`);
    return stored;
  }

  private adopt(name: string, Type: FileType<OpenFile>, stored: Stored): void {
    const file = new Type({ shelf: this.shelf, folder: this.folder, name }, stored);
    file.watchers.add(() => this.changed());
    this.opened.set(name, file);
  }

  private async open<File extends OpenFile>(name: string, Type: FileType<File>): Promise<File> {
    const stored = this.opened.has(name) ? null : await this.read(name);
    if (stored && !this.opened.has(name)) this.adopt(name, Type, stored);
    return this.opened.get(name) as File;
  }

  private async recover({ name, text, version }: journal.Unsaved): Promise<void> {
    if ((await this.shelf.read(name).catch(() => null))?.text === text) return;
    if (await this.shelf.write(name, text, version).catch(() => null)) return;
    const copy = textName(name, "-recovered");
    this.tell(`Unsaved edits to ${name} were kept as ${await this.create(copy, text)}.`);
  }
}
