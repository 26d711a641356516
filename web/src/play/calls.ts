/** The calls of web/wasm/{game,advice,progress,sharing}.c. Commands go in as names between spaces. */
import type {
  Cell,
  Direction,
  Frame,
  GameEvent,
  Ground,
  Handle,
  Look,
  Timing,
} from "../core/types";

export interface Named {
  name: string;
  summary: string;
}

export interface Command extends Named {
  cost: number;
  /** Its name without any condition. */
  kind: string;
  /** The paint that it runs on, if it waits elsewhere. */
  colour: string | null;
  mark: number | null;
  stock: number | null;
}

export interface LevelInfo {
  name: string;
  author: string;
  hint: string;
  point: string;
  mode: "loop" | "walk";
  loop: number;
  budget: number | null;
  ticks: number | null;
  commands: Command[];
  /** The command fixed in each slot, or -1. Empty if a loop may have any length. */
  slots: number[];
  goals: Named[];
}

export interface Explained {
  look: Look;
  category: string;
  summary: string;
  /** The same for pieces that work alike. */
  topic: string;
  /** A 0 or 1 for each tick, repeating. */
  beats: string | null;
}

/** A piece on the board that the player has asked about. */
export interface Asked extends Explained {
  actor: number | null;
  /** The cells that it works with. */
  links: Cell[];
}

/** With no commands, `reason` says why. */
export interface QuietPath {
  commands: number[];
  reason: string;
  obstacle: Cell | null;
}

export interface Rhythm {
  cell: Cell;
  beats: string;
}

export interface Opened {
  handle: Handle;
  level: LevelInfo;
  ground: Ground;
  /** The hero's facing matters. One that never turns needs no compass. */
  turns: boolean;
  /** The milliseconds between the ticks that a real-time game plays by itself; or 0. */
  clock: number;
  legend: Explained[];
  rhythms: Rhythm[];
}

export interface View {
  tick: number;
  spent: number;
  /** Ticks on the timeline so far. */
  length: number;
  outcome: "unfinished" | "win" | "loss" | "timeout" | "stuck";
  why: string;
  /** What a rule that has just fired tells the player. */
  message: string | null;
  hash: string;
  commands: number[];
  frame: Frame;
  timing: Timing;
  actors: (Look | null)[];
  standing: { goals: boolean[]; aims: (Direction | null)[]; counters: Record<string, number> };
  events: GameEvent[];
  /** One for each villager, with no cells if it is stuck. */
  plans: { actor: number; cells: Cell[] }[];
}

export interface Hint {
  type: "none" | "put" | "cut";
  place: number;
  command: number;
}

export interface Advice {
  text: string;
  /** The walk that hints lead along, to pass with the next question. */
  plan: string;
  /** There is none for a level that cannot be won. */
  hint?: Hint;
}

/** A mark that is not known is -1. */
export interface Par {
  length: number;
  cost: number;
}

export interface Shared {
  level: string;
  solution: string;
}

declare module "../core/calls" {
  interface Calls {
    game_open(level: string): Opened;
    game_close(game: Handle): undefined;
    game_restart(game: Handle, commands: string): View;
    game_seek(game: Handle, tick: number): View;
    game_frame(game: Handle, thousandthsOfBeats: number): Frame;
    game_play(game: Handle, command: number): View | undefined;
    /** Undefined if nothing would change. */
    game_pass_time(game: Handle): View | undefined;
    game_undo(game: Handle): View;
    game_path(game: Handle, x: number, y: number): QuietPath;
    game_ask(game: Handle, x: number, y: number): Asked[];
    game_routine(game: Handle): GameEvent[];
    hint(level: string, commands: string, plan: string): Advice;
    par(level: string): Par;
    medals(parLength: number, parCost: number, length: number, cost: number): number;
    share_write(level: string, solution: string): string;
    share_unsolved(level: string): string;
    share_read(link: string): Shared;
  }
}
