/** Renames, moves, copies and deletes files, keeps the packs that list them in step, and undoes. */
import { call } from "../../core/core";
import { Watched } from "../../ui/watched";
import type { PackEdit } from "../calls";
import { writtenOf } from "../theme/assets";
import { LevelFile } from "./level-file";
import { fileOf, folderOf, isPack, textName } from "./names";
import { arranged, levelsOf, listedBy, PackFile } from "./pack-file";
import type { Workspace } from "./workspace";

type Undo = () => Promise<unknown>;

/** A level's place in a pack. */
export interface Listing {
  pack: string;
  level: number;
}

/** A level's or an asset's name as a pack must list it. */
function within(pack: string, file: string): string {
  if (file.startsWith(folderOf(pack))) return file.slice(folderOf(pack).length);
  throw new Error(
    `${fileOf(pack)} lists ${fileOf(file)}, and a pack's files stay in its folder or below it`,
  );
}

function placeOf(pack: PackFile, level: number): [chapter: number, place: number] {
  const places = pack.outline.chapters.flatMap(({ levels }, chapter) =>
    levels.map((_, place): [number, number] => [chapter, place]),
  );
  return places[level] ?? [-1, -1];
}

export class Librarian extends Watched {
  private readonly done: { label: string; undo: Undo }[] = [];
  private busy = false;

  constructor(private readonly workspace: Workspace) {
    super();
  }

  /** What `undo` would take back. */
  get last(): string | undefined {
    return this.done.at(-1)?.label;
  }

  async listingsOf(name: string): Promise<Listing[]> {
    const listings = this.workspace.names.filter(isPack).map(async (pack) => {
      const text = await this.workspace.textOf(pack).catch(() => "");
      return { pack, level: listedBy(pack, text).indexOf(name) };
    });
    return (await Promise.all(listings)).filter(({ level }) => level >= 0);
  }

  /** Gives a file another path and, unless `title` is null, another title. */
  rename(name: string, to: string, title: string | null): Promise<void> {
    return this.perform(`Rename ${fileOf(name)}`, async (undoes) => {
      if (to !== name) {
        const earlier = await this.move(name, to);
        undoes(() => this.move(to, name, earlier));
      }
      if (title === null) return;
      const before = await this.retitle(to, title);
      undoes(() => this.retitle(to, before));
    });
  }

  /** The copy is in no pack. */
  duplicate(name: string): Promise<void> {
    return this.perform(`Duplicate ${fileOf(name)}`, async (undoes) => {
      const copy = await this.workspace.create(textName(name), await this.workspace.textOf(name));
      undoes(() => this.discard(copy, () => {}));
    });
  }

  remove(name: string): Promise<void> {
    return this.perform(`Delete ${fileOf(name)}`, (undoes) => this.discard(name, undoes));
  }

  /** A step that cannot be taken back now, as when its name has been taken, stays to be tried again. */
  undo(): Promise<void> {
    return this.alone(async () => {
      await this.done.at(-1)?.undo();
      this.done.pop();
    });
  }

  /** Whatever part of the action is done can be undone, even if the rest fails. */
  private perform(label: string, action: (undoes: (undo: Undo) => void) => Promise<void>) {
    const steps: Undo[] = [];
    const undo = async () => {
      for (; steps.length; steps.pop()) await steps.at(-1)?.();
    };
    return this.alone(() =>
      action((step) => steps.push(step)).finally(
        () => steps.length && this.done.push({ label, undo }),
      ),
    );
  }

  /** A second press while the first is at work does nothing. */
  private async alone(task: () => Promise<void>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await task().finally(() => {
      this.busy = false;
      this.changed();
    });
  }

  /** Resolves to the title that it had. */
  private async retitle(name: string, title: string): Promise<string> {
    const file = await this.workspace.open(name);
    const before = file.title;
    if (file instanceof LevelFile) file.edit(["key", "name", title]);
    else if (file instanceof PackFile) file.arrange(["set", "title", title]);
    await file.save();
    return before;
  }

  /**
   * Resolves to what each pack's text was, by what it became. With that, moving back leaves a pack
   * that has not changed since exactly as it was.
   */
  private async move(name: string, to: string, earlier = new Map<string, string>()) {
    const changes = await (isPack(name) ? this.packMoving(name, to) : this.levelMoving(name, to));
    const before = new Map(changes.map(([pack, text]) => [text, pack.text]));
    await this.workspace.move(name, to);
    for (const [pack, text] of changes) await this.follow(pack, earlier.get(pack.text) ?? text);
    return before;
  }

  private async packMoving(name: string, to: string): Promise<[PackFile, string][]> {
    const pack = await this.workspace.openPack(name);
    if (folderOf(name) === folderOf(to)) return [];
    const edits = listedBy(name, pack.text).flatMap((level, index): PackEdit[] =>
      level ? [["renameLevel", index, within(to, level)]] : [],
    );
    for (const line of call("theme_lines", pack.text)) {
      if (!line.names_file || line.is_held) continue;
      const value = within(to, pack.pathOf(line.value));
      edits.push(["setTheme", line.key, line.subject, writtenOf({ ...line, value })]);
    }
    return edits.length ? [[pack, arranged(pack.text, ...edits)]] : [];
  }

  private async levelMoving(name: string, to: string): Promise<[PackFile, string][]> {
    const changes = (await this.listingsOf(name)).map(async ({ pack, level }) => {
      const file = await this.workspace.openPack(pack);
      const text = arranged(file.text, ["renameLevel", level, within(pack, to)]);
      return [file, text] as [PackFile, string];
    });
    return Promise.all(changes);
  }

  private async discard(name: string, undoes: (undo: Undo) => void): Promise<void> {
    const listings = await this.listingsOf(name);
    const relists: Undo[] = [];
    const restore = await this.workspace.remove(name);
    undoes(async () => {
      await restore();
      for (const relist of relists) await relist();
    });
    for (const listing of listings) relists.push(await this.unlist(listing));
  }

  private async unlist({ pack: name, level }: Listing): Promise<Undo> {
    const pack = await this.workspace.openPack(name);
    const [before, [chapter, place]] = [pack.text, placeOf(pack, level)];
    const file = levelsOf(pack.outline)[level]?.file ?? "";
    const after = arranged(before, ["removeLevel", level]);
    await this.follow(pack, after);
    return async () => {
      const now = await this.workspace.openPack(name);
      if (now.text === after) return this.follow(now, before);
      // The pack has been arranged since, so the level goes as near to its old place as there is.
      const { chapters } = now.outline;
      const near = Math.min(chapter, chapters.length - 1);
      const at = Math.min(place, chapters[near]?.levels.length ?? 0);
      return this.follow(now, arranged(now.text, ["addLevel", near, file, at]));
    };
  }

  private follow(pack: PackFile, text: string): Promise<void> {
    pack.follow(text);
    return pack.save();
  }
}
