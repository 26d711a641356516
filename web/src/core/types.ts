/** The JSON that the library writes. */

export type Cell = readonly [x: number, y: number];
export type Direction = "up" | "right" | "down" | "left";

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A whole number that arrives as a bigint once it passes 2^53. */
export type Count = number | bigint;

/** An object in the module's memory. */
export type Handle = number;

export interface Look {
  kind: string;
  variant: string | null;
  direction: Direction | null;
  mark: number | null;
  cell: Cell;
}

/** The tiles that never change: `tiles` indexes `looks`, row by row, with -1 for the rest. */
export interface Ground {
  width: number;
  height: number;
  tiles: number[];
  looks: Look[];
}

export interface Scene {
  ground: Ground;
  tiles: Look[];
  /** By number, so the hero is last. Null for one that is gone. */
  actors: (Look | null)[];
}

/** include/loopwright/event.h says which fields each type has. */
export interface GameEvent {
  type: string;
  phase: string;
  actor?: number;
  other?: number;
  from?: Cell;
  to?: Cell;
  direction?: Direction;
  value?: number;
  name?: string;
}

export interface Fault {
  code: string;
  line: number | null;
  column: number | null;
  message: string;
}

const quarterTurns = { up: 0, right: 1, down: 2, left: 3 };

export const quartersOf = (direction: Direction): number => quarterTurns[direction];

export const sameCell = (a?: Cell | null, b?: Cell | null): boolean =>
  a?.[0] === b?.[0] && a?.[1] === b?.[1];
