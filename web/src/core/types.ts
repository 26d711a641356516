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

/** As lw_sprite in include/loopwright/sheet.h: its centre and size are in cells. */
export type Placed = readonly [
  sprite: number,
  x: number,
  y: number,
  size: number,
  degrees: number,
  stretch: number,
  opacity: number,
];

/** The pieces of a cell that lie still, bottom first, with sprites placed as if it were 0, 0. */
export interface Stack {
  cell: Cell;
  looks: Look[];
  sprites: Placed[];
  /** 0xRRGGBB, for when it is too small to draw. Void has none. */
  tint?: number;
}

/** The map at the level's start: `tiles` indexes `stacks`, row by row. */
export interface Ground {
  sheet: number;
  width: number;
  height: number;
  tiles: number[];
  stacks: Stack[];
}

export interface HeroPose {
  x: number;
  y: number;
  scale: number;
  /** Its facing, part of the way through a turn. */
  quarters: number;
  /** Which of its sprites only shows that, or -1. */
  pointer: number;
}

/** An actor, or a piece that is moving or lies above the actors. */
export interface Figure {
  sprites: Placed[];
  /** Only at rest. */
  look?: Look;
  hero?: HeroPose;
}

/** What goes over the ground at one moment. */
export interface Frame {
  patches: Stack[];
  figures: Figure[];
}

export interface Scene {
  ground: Ground;
  frame: Frame;
  /** Those that the rules number. Null for one that is gone. */
  actors: (Look | null)[];
}

/** The length of a tick in beats, and the beat at which each of its events starts. */
export interface Timing {
  beats: number;
  starts: number[];
}

export interface SheetText {
  number: number;
  svg: string;
  background: number | null;
  ids: string[];
}

/** include/loopwright/event.h says which fields each type has. */
export interface GameEvent {
  type: string;
  phase: string;
  actor?: number;
  /** In place of `actor`, where pieces have no numbers. */
  kind?: string;
  other?: number;
  from?: Cell;
  to?: Cell;
  direction?: Direction;
  value?: number;
  name?: string;
  matters?: boolean;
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
