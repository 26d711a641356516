import { call } from "../../core/core";
import type { PackContents } from "../../game/calls";
import type { PackEdit } from "../calls";
import { folderOf } from "./names";
import { OpenFile, type Place } from "./open-file";
import type { Stored } from "./saving";

export const levelsOf = (outline: PackContents): PackContents["chapters"][number]["levels"] =>
  outline.chapters.flatMap(({ levels }) => levels);

/** Throws a CoreError if an edit is refused. */
export const arranged = (text: string, ...edits: PackEdit[]): string =>
  edits.reduce((pack, edit) => call("pack_arrange", pack, ...edit).text, text);

/** For each level of a pack, its name on the shelf, or null if the pack holds it inside. */
export function listedBy(name: string, text: string): (string | null)[] {
  try {
    const levels = levelsOf(call("pack_arrange", text).outline);
    return levels.map((level) => (level.text === null ? folderOf(name) + level.file : null));
  } catch {
    return [];
  }
}

export class PackFile extends OpenFile {
  /** Every text that it has had, the present one last. */
  private readonly history: string[];
  /** The field whose typing made the last step. */
  private typedIn = "";

  constructor(place: Place, stored: Stored) {
    super(place, stored);
    this.history = [stored.text];
  }

  get text(): string {
    return this.history.at(-1) ?? "";
  }

  get canUndo(): boolean {
    return this.history.length > 1;
  }

  /** Throws a CoreError if the text is broken. */
  get outline(): PackContents {
    return call("pack_arrange", this.text).outline;
  }

  /** Why it cannot be played through, if its order is at fault. */
  get orderFault(): string | undefined {
    return call("pack_arrange", this.text).order_fault ?? undefined;
  }

  get title(): string {
    return this.outline.title;
  }

  /** The name on the shelf of a level that the pack lists. */
  pathOf(file: string): string {
    return folderOf(this.name) + file;
  }

  /** Makes the edits as one step. Throws a CoreError, making none, if one is refused. */
  arrange(...edits: PackEdit[]): void {
    this.replace(arranged(this.text, ...edits));
  }

  /** Follows files that have moved or gone. Earlier steps name them as they were, so they go. */
  follow(text: string): void {
    this.history.length = 0;
    this.record(text);
  }

  /** Changes a text of the pack. What is typed into one field at a time undoes as one. */
  type(edit: PackEdit): void {
    const { text } = call("pack_arrange", this.text, ...edit);
    if (text === this.text) return;
    const field = String(edit.slice(0, -1));
    if (field === this.typedIn) this.history.pop();
    this.record(text, field);
  }

  undo(): void {
    if (this.canUndo) this.record(this.history.splice(-2)[0] ?? "");
  }

  replace(text: string): void {
    if (text !== this.text) this.record(text);
  }

  private record(text: string, typedIn = ""): void {
    this.history.push(text);
    this.typedIn = typedIn;
    this.edited();
    this.changed();
  }
}
