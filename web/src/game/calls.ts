/** The calls for packs, saves and logs. Saves and logs go in and come out as text. */
import type { Cell } from "../core/types";
import type { Explained } from "../play/calls";

export interface PackContents {
  title: string;
  author: string;
  intro: string;
  ending: string;
  chapters: { title: string; text: string; levels: { file: string; text: string | null }[] }[];
}

/** Empty for a level that does not load. */
interface Card {
  name?: string;
  offers?: number;
  legend?: Explained[];
}

export interface LevelRecord {
  open: boolean;
  shortest: string | null;
  cheapest: string | null;
  draft: string | null;
  medals: number;
}

export interface Standing {
  /** The level to play next; null when all are solved. */
  next: number | null;
  levels: LevelRecord[];
}

export interface LevelTrial {
  file: string;
  name: string;
  level: string;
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

/** lw_deed_type. */
export const deeds = { try: 0, hint: 1, leave: 2 };

declare module "../core/calls" {
  interface Calls {
    game_pack(pack: string): { contents: PackContents; cards: Card[] };
    save_standing(game: string, save: string, pack: string, after: number): Standing;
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
    save_merge(game: string, save: string, other: string, pack: string): string;
    log_add(
      log: string,
      file: string,
      level: string,
      deed: number,
      seconds: number,
      commands: string,
    ): string;
    /** With a bundled pack, or else "", its levels stand in for those that the logs hold. */
    playtest(pack: string, logs: string[]): Playtest;
    export_game(page: string, pack: string, deflatedPack: Uint8Array): string;
  }
}
