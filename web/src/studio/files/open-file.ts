import { Watched } from "../../ui/watched";
import {
  ABSENT,
  atRest,
  baseOf,
  type Happening,
  isUnsaved,
  next,
  type Phase,
  type Saving,
  type Stored,
  sentOf,
} from "./saving";
import { NoAnswer, type Store } from "./shelf";

/** Unsaved edits: enough to go on saving them from another page. */
export interface Note {
  name: string;
  text: string;
  /** The version that the edits were made to, and its text. */
  version: string;
  was?: string;
  /** A write that was under way. */
  sent?: string;
}

export interface Journal {
  /** Returns whether there was room. */
  keep(id: string, note: Note): boolean;
  forget(id: string): void;
}

export interface Place {
  shelf: Store;
  journal: Journal;
  /** This page's own name for the file in the journal. */
  id: string;
  name: string;
  /** Called when it has taken on another editor's changes. */
  onReload: (name: string) => void;
}

const SAVE_AFTER_MS = 300;

/** A file being edited. It carries out what saving.ts decides, one request at a time. */
export abstract class OpenFile extends Watched {
  /** Whether unsaved edits would outlast the page. */
  journalled = true;
  /** As of its last reading. */
  notes: string[];
  private state: Saving;
  /** The file's stamp when it was last read; null if it is to be read again. */
  private stamp: string | undefined | null = null;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private closed = false;

  constructor(
    private readonly place: Place,
    stored: Stored,
  ) {
    super();
    this.notes = stored.notes ?? [];
    this.state = atRest(stored.text, baseOf(stored));
  }

  abstract get text(): string;

  /** Takes on other text, in a way that can be undone. */
  abstract replace(text: string): void;

  /** Takes on the text that the shelf has. */
  protected takeOn(text: string): void {
    this.replace(text);
  }

  get name(): string {
    return this.place.name;
  }

  get phase(): Phase {
    return this.state.phase;
  }

  get unsaved(): boolean {
    return isUnsaved(this.state);
  }

  /** Whether the shelf has it at all. */
  get written(): boolean {
    return this.state.base.stored.version !== ABSENT.version;
  }

  /** Why it cannot be saved or read. Another try does not clear this until it succeeds. */
  get failure(): string | undefined {
    return "reason" in this.phase ? this.phase.reason : undefined;
  }

  /** Whether it needs the designer. */
  get stuck(): boolean {
    return this.phase.is === "conflict" || this.failure !== undefined;
  }

  /** Call it after every change to the text. */
  protected edited(): void {
    this.step({ type: "edited", text: this.text });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), SAVE_AFTER_MS);
  }

  /** Takes up the edits of an earlier page. */
  resume({ text, version, was = "", sent }: Note): void {
    this.takeOn(text);
    const base = baseOf({ text: was, version });
    this.enter({ text, base, phase: { is: "failed", reason: "the page was closed", sent } });
  }

  save(): Promise<void> {
    return this.inTurn(() => this.write());
  }

  /** Notices a new stamp, and tries again whatever has failed. */
  sync(stamp: string | undefined): Promise<void> {
    return this.inTurn(async () => {
      // A failed write goes first: it may have been made, and would be taken for another editor's.
      if (this.phase.is === "failed") return this.write();
      if (stamp !== this.stamp || this.phase.is === "unreadable") {
        this.stamp = stamp;
        await this.look();
      }
      if (this.phase.is === "due") await this.write();
    });
  }

  /** Ends a conflict by writing this side over the other, or by taking the other. */
  choose(side: "mine" | "theirs"): Promise<void> {
    this.step({ type: "chose", side });
    return this.save();
  }

  /** Goes back to what was last saved. */
  revert(): void {
    this.replace(this.state.base.text ?? this.text);
  }

  /** Saves it, even if it has never been edited, or else throws the reason. */
  async secure(): Promise<void> {
    if (!this.written && this.phase.is === "saved") this.enter(atRest(this.text, baseOf(ABSENT)));
    await this.save();
    if (this.unsaved || this.phase.is === "conflict") {
      throw new Error(`${this.name} is not saved: ${this.failure ?? "it was changed elsewhere"}`);
    }
  }

  move(to: string): Promise<void> {
    return this.inTurn(async () => {
      await this.place.shelf.move(this.name, to);
      this.place.name = to;
      this.enter(this.state);
    });
  }

  /** Gives up any unsaved edits. */
  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.place.journal.forget(this.place.id);
  }

  /** Writes until all is saved or something is in the way. */
  private async write(): Promise<void> {
    do {
      const { phase, base } = this.step({ type: "began" });
      if (phase.is !== "writing" || this.closed) return;
      try {
        const stored = await this.place.shelf.write(this.name, phase.sent, base.stored.version);
        if (stored) this.step({ type: "wrote", stored });
        else {
          // The file may come back as it was, under the stamp that it had.
          this.stamp = null;
          await this.look();
        }
      } catch (error) {
        this.fail(error, !(error instanceof NoAnswer));
      }
    } while (this.phase.is === "due");
  }

  private async look(): Promise<void> {
    try {
      const stored = await this.place.shelf.read(this.name);
      const before = this.text;
      const hadNotes = String(this.notes);
      this.notes = stored.notes ?? [];
      this.step({ type: "saw", stored });
      if (String(this.notes) !== hadNotes) this.changed();
      if (this.text !== before) this.place.onReload(this.name);
    } catch (error) {
      this.stamp = null;
      this.fail(error, false);
    }
  }

  private fail(error: unknown, certain: boolean): void {
    this.step({ type: "failed", reason: (error as Error).message, certain });
  }

  private step(happening: Happening): Saving {
    const state = next(this.state, happening);
    if (state.text !== this.text) this.takeOn(state.text);
    if (state !== this.state) this.enter(state);
    return state;
  }

  private enter(state: Saving): void {
    if (this.closed) return;
    const { journal, id, name } = this.place;
    const { text: was, version } = state.base.stored;
    const note = { name, text: state.text, version, was, sent: sentOf(state) };
    this.state = state;
    if (isUnsaved(state)) this.journalled = journal.keep(id, note);
    else journal.forget(id);
    this.changed();
  }

  /** So that each request starts from the version that the last one left. */
  private inTurn<Value>(task: () => Promise<Value>): Promise<Value> {
    const done = this.queue.then(task);
    this.queue = done.catch(() => {});
    return done;
  }
}
