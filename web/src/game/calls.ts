/** The calls for packs, saves and logs. Saves and logs go in and come out as text. */
import type { Cell } from "../core/types";
import type { Explained } from "../play/calls";

export interface PackEntry {
  file: string;
  text: string | null;
  optional: boolean;
  /** The places in the pack of the levels that open it. */
  needs: number[];
  /** How many of them must be solved, if not all. */
  enough: number | null;
  /** What opens it, in words; "" if it opens in its turn. */
  opens: string;
  foreword: string;
  afterword: string;
}

export interface PackContents {
  title: string;
  id: string;
  author: string;
  intro: string;
  ending: string;
  chapters: { title: string; text: string; levels: PackEntry[] }[];
}

/** Empty for a level that does not load. */
interface Card {
  name?: string;
  offers?: number;
  budget?: number | null;
  ticks?: number | null;
  legend?: Explained[];
}

export interface LevelRecord {
  open: boolean;
  shortest: string | null;
  /** A win from before the level changed, if it has not been won since. */
  outdated: string | null;
  draft: string | null;
  medals: number;
  /** It is solved, but its medals wait for the marks to beat. */
  needs_par: boolean;
}

export interface Standing {
  /** The level to play next; null once the ending is reached. */
  next: number | null;
  /** Where a win on the level that was asked about leads. */
  onward: number | null;
  /** Solved levels that the pack no longer has. */
  gone: number;
  levels: LevelRecord[];
}

export interface LevelTrial {
  file: string;
  name: string;
  level: string;
  version: number;
  versions: number;
  /** From the version before. */
  change: string;
  testers: number;
  solved: number;
  solve_rate: number;
  gave_up: number;
  quit: number;
  tries: number;
  hints: number;
  median_seconds: number | null;
  gave_up_at: Cell[];
  states_solution: boolean;
  ways: { commands: string; cells: Cell[]; intended: boolean; testers: number }[];
}

export interface Playtest {
  testers: number;
  levels: LevelTrial[];
}

export interface LogInfo {
  /** The same in every log that one tester saves. Old logs have none. */
  tester: string | null;
  game: string;
  levels: number;
  deeds: number;
}

export interface ExportVerdict {
  file: string;
  name: string;
  verdict: "winnable" | "unwinnable" | "broken" | "unknown";
  message: string;
}

/** lw_deed_type. */
export const deeds = { try: 0, hint: 1, leave: 2 };

declare module "../core/calls" {
  interface Calls {
    game_pack(pack: string): { contents: PackContents; identity: string; cards: Card[] };
    save_review(game: string, save: string, pack: string): string;
    save_record(game: string, save: string, file: string): LevelRecord;
    save_standing(
      game: string,
      save: string,
      pack: string,
      after: number,
      replaying: number,
    ): Standing;
    save_win(
      game: string,
      save: string,
      file: string,
      level: string,
      commands: string,
      parLength: number,
      parCost: number,
    ): string;
    save_draft(game: string, save: string, file: string, commands: string): string;
    save_merge(game: string, save: string, otherGame: string, other: string, pack: string): string;
    log_add(
      log: string,
      testerIfNew: string,
      title: string,
      file: string,
      level: string,
      deed: number,
      seconds: number,
      commands: string,
    ): string;
    log_about(log: string): LogInfo;
    /** The place of the first log that is of this game. */
    log_find(pack: string, logs: string[]): number | null;
    /** With a bundled pack, or else "", its levels stand in for those that the logs hold. */
    playtest(pack: string, logs: string[]): Playtest;
    /** It searches, so it is for a worker. */
    export_verdicts(pack: string, part: number, parts: number): ExportVerdict[];
    export_game(page: string, pack: string, deflatedPack: Uint8Array, isPreview: boolean): string;
  }
}
