/** One level of a collection, which saves into that as another level does onto a shelf. */
import type { Edit } from "../calls";
import type { CollectionFile } from "./collection-file";
import { LevelFile } from "./level-file";
import type { Place } from "./open-file";
import { ABSENT, type Stored } from "./saving";
import type { Store } from "./shelf";

/** A level's text is its own version. */
export function storedIn(whole: CollectionFile, level: number): Stored {
  whole.review();
  if (!whole.outline) whole.needSound();
  const text = whole.levels[level];
  return text === undefined ? ABSENT : { text, version: text };
}

const storeOf = (whole: CollectionFile, level: number): Store => ({
  read: async () => storedIn(whole, level),
  async write(_name, text, over) {
    if (storedIn(whole, level).version !== over) return null;
    const stored = storedIn(whole, whole.put(level, text));
    await whole.save();
    return stored;
  },
  async move() {
    throw new Error("it is one level of a larger file");
  },
});

export class InnerLevel extends LevelFile {
  constructor(
    readonly whole: CollectionFile,
    readonly level: number,
    place: Place,
    stored: Stored,
  ) {
    super({ ...place, shelf: storeOf(whole, level), onReload: () => {} }, stored);
  }

  override edit(edit: Edit, group = 0): void {
    if (edit[0] !== "select") this.whole.needSound();
    super.edit(edit, group);
  }

  /** Takes on what the collection now has, and tries a failed save again. */
  follow(): Promise<void> {
    return this.sync(this.whole.levels[this.level]);
  }

  /** Undoing that here would bring back rules that the game no longer has. */
  protected override takeOn(text: string): void {
    this.reopen(text);
  }
}
