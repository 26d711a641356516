/** What the browser keeps of one game: progress, and the playtest log. */
import { CoreError, call } from "../core/core";
import { Lane } from "../core/lane";
import type { Par } from "../play/calls";
import { SEARCH_SECONDS } from "../play/session";
import { randomId } from "../ui/ids";
import { store } from "../ui/storage";
import type { LevelRecord } from "./calls";

export const isLog = (text: string): boolean => /^\s*playtest\s*:/im.test(text.slice(0, 1000));

export interface FiledLevel {
  file: string;
  text: string;
}

export interface JournalledGame {
  /** What its progress is kept under. */
  identity: string;
  title: string;
  /** Left out for levels that come one at a time. */
  pack?: { text: string; hasId: boolean; levels: readonly FiledLevel[] };
}

/** Always read afresh and written back whole, so that two tabs add to each other's work. */
export class Journal {
  /** What went wrong with the stored text, which is never written over. */
  readonly faults: string[] = [];
  private judge: Lane | undefined;

  constructor(readonly game: JournalledGame) {
    this.setAsideUnless("progress", () => this.exported());
    this.setAsideUnless("log", () => call("log_about", this.log));
    try {
      this.inherit();
      this.review();
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.faults.push(`Your saved progress could not be checked (${error.message}).`);
    }
  }

  get progress(): string {
    return store.get(`progress/${this.game.identity}`);
  }

  private set progress(text: string) {
    if (text !== this.progress) store.set(`progress/${this.game.identity}`, text);
  }

  get log(): string {
    return store.get(`log/${this.game.identity}`);
  }

  private set log(text: string) {
    store.set(`log/${this.game.identity}`, text);
  }

  record(file: string): LevelRecord {
    return call("save_record", this.game.identity, this.progress, file);
  }

  keepDraft(file: string, commands: string): void {
    this.progress = call("save_draft", this.game.identity, this.progress, file, commands);
  }

  keepWin({ file, text }: FiledLevel, commands: string, { length, cost }: Par): void {
    const { identity } = this.game;
    this.progress = call("save_win", identity, this.progress, file, text, commands, length, cost);
  }

  note({ file, text }: FiledLevel, deed: number, seconds: number, commands: string): void {
    const { title } = this.game;
    this.log = call("log_add", this.log, randomId(), title, file, text, deed, seconds, commands);
  }

  /** A whole file, even when nothing has been played. */
  exported(): string {
    return this.merged(this.game.identity, "");
  }

  /** Throws a CoreError, changing nothing, if the text is not this game's progress. */
  import(text: string): void {
    try {
      this.progress = this.merged(this.game.identity, text);
    } catch {
      this.progress = this.merged(this.game.title, text); // From before the game had an id.
    }
    void this.awardMedals();
  }

  erase(): void {
    [this.progress, this.log] = ["", ""];
  }

  private merged(otherGame: string, other: string): string {
    const { identity, pack } = this.game;
    return call("save_merge", identity, this.progress, otherGame, other, pack?.text ?? "");
  }

  /**
   * On a first visit, copies what was kept under a former identity: the title of a game that has
   * gained an id, or whatever a game with no id was called when the same levels were played.
   */
  private inherit(): void {
    const { identity, title, pack } = this.game;
    if (!pack || store.has(`progress/${identity}`)) return;
    const games = store.namesIn("log").filter((name) => !pack.hasId || name === title);
    const logs = games.map((name) => store.get(`log/${name}`));
    const place = call("log_find", pack.text, logs) ?? -1;
    const former = games[place];
    if (former === undefined) return;
    this.progress = this.merged(former, store.get(`progress/${former}`));
    this.log ||= logs[place] ?? "";
  }

  private review(): void {
    const { identity, pack } = this.game;
    if (!pack || !this.progress) return;
    this.progress = call("save_review", identity, this.progress, pack.text);
    void this.awardMedals();
  }

  /** Finds the marks to beat, for each solved level whose own are not on record. */
  private async awardMedals(): Promise<void> {
    const { identity, pack } = this.game;
    if (!pack) return;
    const records = call("save_standing", identity, this.progress, pack.text, -1, 0).levels;
    for (const level of pack.levels.filter((_, i) => records[i]?.needs_par)) {
      this.judge ??= new Lane();
      // A level too large to solve goes without medals.
      const par = await this.judge
        .run("par", [level.text], { seconds: SEARCH_SECONDS })
        .catch(() => undefined);
      if (par === null) return; // A later round has taken over.
      const { shortest } = this.record(level.file);
      if (par && shortest) this.keepWin(level, shortest, par);
    }
  }

  private setAsideUnless(part: "progress" | "log", read: () => unknown): void {
    const { identity } = this.game;
    try {
      read();
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      store.setAside(`${part}/${identity}`, `unreadable-${part}/${identity}/${Date.now()}`);
      this.faults.push(
        `Your saved ${part} could not be read (${error.message}), and was set aside.`,
      );
    }
  }
}
