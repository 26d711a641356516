import { CoreError, call } from "../../core/core";
import type { Fault } from "../../core/types";
import type { CollectionOutline } from "../calls";
import { OpenFile, type Place } from "./open-file";
import type { Stored } from "./saving";

const TYPING_REST_MS = 200;
const AFTER_THE_LAST = -1;

/** A PuzzleScript game or a Sokoban collection, which is kept letter for letter. */
export class CollectionFile extends OpenFile {
  text: string;
  /** Of the last text that had no mistake. */
  outline: CollectionOutline | undefined;
  mistake: Fault | undefined;
  /** By level, the first win that was found since it was last drawn on. */
  readonly firstWins = new Map<number, string>();
  /** The text that `outline` or `mistake` is of. */
  read = "";
  private rest: ReturnType<typeof setTimeout> | undefined;
  /** Each save of a level starts from `before`, so that no legend line outlasts an undone edit. */
  private drawing: { level: number; before: string; after: string } | undefined;

  constructor(place: Place, stored: Stored) {
    super(place, stored);
    this.text = stored.text;
    this.review();
  }

  get title(): string {
    return this.outline?.title ?? "";
  }

  get levels(): string[] {
    return this.outline?.levels ?? [];
  }

  get isGame(): boolean {
    return this.outline?.is_game ?? /\.txt$/i.test(this.name);
  }

  /** The text is kept at once, and read when the typing rests. */
  type(text: string): void {
    if (text === this.text) return;
    this.text = text;
    this.edited();
    clearTimeout(this.rest);
    this.rest = setTimeout(() => this.review(), TYPING_REST_MS);
  }

  replace(text: string): void {
    this.type(text);
    this.review();
  }

  /** Brings `outline` and `mistake` up to the text. */
  review(): void {
    if (this.read === this.text && (this.outline || this.mistake)) return;
    this.read = this.text;
    try {
      const outline = call("collection_outline", this.name, this.text);
      if (outline.levels.length !== this.levels.length) this.firstWins.clear();
      [this.outline, this.mistake] = [outline, undefined];
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.mistake = error.fault;
    }
    this.changed();
  }

  /** Throws while the text has a mistake. */
  needSound(): void {
    this.review();
    if (!this.mistake) return;
    throw new Error(`mend the text first: ${new CoreError(this.mistake, false).message}`);
  }

  /** Saves a level's text in its place or, if it has none any more, last. Returns that place. */
  put(level: number, text: string): number {
    this.needSound();
    const { drawing } = this;
    const before =
      drawing?.level === level && drawing.after === this.text ? drawing.before : this.text;
    const place = Math.min(level, this.levels.length);
    const isNew = place === this.levels.length;
    const after = call("collection_save", this.name, before, isNew ? AFTER_THE_LAST : level, text);
    this.drawing = isNew ? undefined : { level, before, after };
    this.firstWins.delete(place);
    this.replace(after);
    return place;
  }

  /** Adds a level that begins as a copy of this one, and returns its place. */
  addLike(level: number): number {
    this.needSound();
    this.replace(call("collection_add", this.name, this.text, level));
    return this.levels.length - 1;
  }
}
