import { call } from "../../core/core";
import type { PackContents } from "../../game/calls";
import type { PackEdit } from "../calls";
import { OpenFile, type Place } from "./open-file";
import type { Stored } from "./shelf";

export const isPack = (name: string): boolean => /\.pack$/i.test(name);

/** The part of a path up to its last "/", with that. */
export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);

export const levelsOf = (outline: PackContents): PackContents["chapters"][number]["levels"] =>
  outline.chapters.flatMap(({ levels }) => levels);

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

  /** The name on the shelf of a level that the pack lists. */
  pathOf(file: string): string {
    return folderOf(this.name) + file;
  }

  /** Makes the edits as one step. Throws a CoreError, making none, if one is refused. */
  arrange(...edits: PackEdit[]): void {
    this.replace(edits.reduce((text, edit) => call("pack_arrange", text, ...edit).text, this.text));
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
