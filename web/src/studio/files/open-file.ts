import { messageOf } from "../../core/core";
import { Watched } from "../../ui/watched";
import * as journal from "./journal";
import { randomId, type Shelf, type Stored } from "./shelf";

export interface Place {
  shelf: Shelf;
  folder: string;
  name: string;
}

const SAVE_AFTER_MS = 300;
const GONE: Stored = { text: "", version: "" };

/** A file being edited. It saves itself, and never over changes made elsewhere. */
export abstract class OpenFile extends Watched {
  /** What is on the shelf, when that and this have both changed. */
  rival: Stored | null = null;
  /** Why the last save failed. */
  failure: string | null = null;
  /** Whether unsaved edits would outlast the page. */
  journalled = true;
  private readonly id = randomId();
  private timer: number | undefined;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly place: Place,
    private saved: Stored,
  ) {
    super();
  }

  abstract get text(): string;

  /** Takes on other text, in a way that can be undone. */
  protected abstract replace(text: string): void;

  get name(): string {
    return this.place.name;
  }

  get dirty(): boolean {
    return this.text !== this.saved.text;
  }

  /** Whether the shelf has it at all. */
  get written(): boolean {
    return this.saved.version !== "";
  }

  /** Whether saving it needs the designer. */
  get stuck(): boolean {
    return this.rival !== null || (this.dirty && this.failure !== null);
  }

  /** Call it after every change to the text. */
  protected edited(): void {
    this.keepJournal();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      const { text } = this;
      if (this.rival || !this.dirty) return;
      const version = await this.place.shelf.write(this.name, text, this.saved.version);
      if (version === null) await this.compare();
      else this.saved = { text, version };
    });
  }

  /** Looks at the shelf again. Resolves to whether it took on another editor's changes. */
  async refresh(): Promise<boolean> {
    let reloaded = false;
    await this.inTurn(async () => {
      reloaded = await this.compare();
    });
    return reloaded;
  }

  /** Ends a conflict by writing this side over the other, or by taking the other. */
  settle(keep: "mine" | "theirs"): Promise<void> {
    if (this.rival) {
      if (keep === "theirs") this.replace(this.rival.text);
      [this.saved, this.rival] = [this.rival, null];
    }
    return this.save();
  }

  /** Goes back to what was last saved. */
  revert(): void {
    this.replace(this.saved.text);
  }

  /** Gives up any unsaved edits. */
  close(): void {
    clearTimeout(this.timer);
    journal.forget(this.id);
  }

  private async compare(): Promise<boolean> {
    const stored = (await this.place.shelf.read(this.name)) ?? GONE;
    // Only the version can tell: a format such as .tres does not give back the text that was saved.
    this.rival = stored.version === this.saved.version ? null : stored;
    if (!this.rival || stored === GONE) return false;
    const reloads = !this.dirty && stored.text !== this.text;
    if (reloads) this.replace(stored.text);
    if ([this.text, this.saved.text].includes(stored.text))
      [this.saved, this.rival] = [stored, null];
    return reloads;
  }

  private keepJournal(): void {
    const { folder, name } = this.place;
    const unsaved = { folder, name, text: this.text, version: this.saved.version };
    if (this.dirty) this.journalled = journal.note(this.id, unsaved);
    else journal.forget(this.id);
  }

  /** One request at a time, so that each starts from the version that the last one left. */
  private inTurn(task: () => Promise<void>): Promise<void> {
    const done = this.queue.then(async () => {
      this.failure = await task().then(() => null, messageOf);
      this.keepJournal();
      this.changed();
    });
    this.queue = done;
    return done;
  }
}
