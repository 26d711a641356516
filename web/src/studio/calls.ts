/** The calls of web/wasm/studio, and the reports that they answer with. */
import type { Request } from "../core/calls";
import type { Cell, Count, Fault, Handle, Rect, Scene } from "../core/types";
import type { PackContents } from "../game/calls";

export interface KindOption {
  name: string;
  type: "choice" | "direction" | "number" | "channel" | "pair" | "pattern" | "loop" | "colour";
  /** Null when the option is required. */
  default: string | null;
  choices: string[];
}

export interface Kind {
  name: string;
  category: "command" | "tile" | "item" | "actor" | "goal";
  role: string | null;
  summary: string;
  /** Its name, and its place from the bottom. Null for a command or a goal. */
  layer: string | null;
  layer_index: number | null;
  /** It fills its layer wherever nothing else does. */
  ground: boolean;
  solid: boolean;
  /** Scenery, with no rule of its own. */
  plain: boolean;
  options: KindOption[];
}

/** See lw_named_rule. */
export interface NamedRule {
  name: string;
  text: string;
  line: number;
  matters: boolean;
}

export interface PieceInfo {
  kind: string;
  layer: number;
  options: Record<string, string>;
  /** Of the piece alone on a map. */
  scene: Scene;
}

export interface CellContents {
  /** Topmost first. */
  pieces: PieceInfo[];
  /** The layer that the eraser takes off first. See lw_editor_top_layer. */
  top: number;
}

/** See lw_editor_view. */
export interface EditorView {
  editor: Handle;
  text: string;
  mistake?: Fault;
  /** Whether there was an earlier text with no mistake. */
  revertible?: boolean;
  selection?: Rect;
  origin: Cell;
  top: number;
  undo: string | null;
  redo: string | null;
  locked: Cell[];
  keys: [key: string, value: string][];
  /** The map is too large to draw on, and its scene is empty. */
  oversized: boolean;
  scene: Scene;
}

/** The values of lw_stroke_shape. */
export const shapes = { line: 0, box: 1, frame: 2, flood: 3 } as const;
/** The option that asks for each. */
export const aims = { tighter: "", harder: "harder", easier: "easier" } as const;

export type Edit =
  | ["undo" | "redo" | "revert" | "delete" | "trim"]
  | ["type", text: string]
  | ["key", key: string, lines: string]
  | ["paint", shape: number, from: Cell, to: Cell, piece: string]
  | ["erase", shape: number, from: Cell, to: Cell, layer: number]
  | ["option", cell: Cell, layer: number, option: string, value: string]
  | ["select" | "resize", x: number, y: number, width: number, height: number]
  | ["lock", x: number, y: number, width: number, height: number, locked: boolean]
  | ["move", right: number, down: number]
  | ["paste", text: string, at: Cell]
  | ["transform", quarters: number, mirror: boolean]
  | ["insert" | "remove", column: boolean, at: number];

export interface Way {
  commands: string[];
  ticks: number;
  cells: Cell[];
  intended: boolean;
}

/** A win for each route or story, in brief. */
export interface Glance {
  /** Null past the cap. */
  routes: number | null;
  /** Wins are told apart by story, as in a walk, and not by route. */
  by_story: boolean;
  wins: Count;
  shortest: number;
  /** How many were found, and how many of those no `solution` line takes. */
  found: number;
  strays: number;
  /** Why it cannot be won, if that is plain; or empty. */
  reason: string;
  /** The intended ones, and then as many as were asked for. */
  ways: Way[];
  /** `steps` has a bit for each direction, from up, in which some route goes on from the cell. */
  trail: [x: number, y: number, routes: number, steps: number][];
}

/** How much there is to work out, and to guess, each out of 10. */
export interface Aspects {
  reasoning: number;
  guesswork: number;
}

/** Parts that were not finished are left out. */
export interface Analysis {
  pieces?: { cell: Cell; piece: string; need: string }[];
  mechanics?: { name: string; kinds: string[]; bypassed: boolean; example: Way | null }[];
  happenings?: { requires: string; times: number; bypassed: boolean; example: Way | null }[];
  limits?: Record<string, { current: number | null; tightest: number; routes: number | null }>;
  trivial?: ("one_command" | "idle" | "common")[];
  difficulty?: Aspects & {
    score: number;
    tries: number;
    gave_up: boolean;
    ingredients: { name: string; meaning: string; points: number; most_points: number }[];
  };
}

export interface Check {
  faults: { type: string; message: string; example: Way | null }[];
}

export interface Suggestion extends Partial<Aspects> {
  changes: { summary: string; from: Cell | null; to: Cell | null }[];
  routes: number | null;
  difficulty?: number;
  best: Way | null;
  level: string;
}

export interface Suggestions {
  verdict: string;
  /** Why the level cannot be won, if that is plain. */
  reason?: string;
  routes?: number | null;
  difficulty?: number;
  tried: number;
  suggestions: Suggestion[];
}

export interface Generated {
  name: string;
  difficulty: number;
  level: string;
}

export interface CollectionOutline {
  /** Otherwise it is Sokoban. */
  is_game: boolean;
  title: string;
  /** The text of each. */
  levels: string[];
}

export type RuleUse = "needed" | "bypassed" | "unused" | "unsettled";

export interface RuleRow {
  name: string;
  line: number;
  text: string;
  /** A level, from 1. */
  first_needed: number | null;
  /** Every level before that was judged. */
  settled: boolean;
  uses: RuleUse[];
}

export interface RuleTable {
  rules: RuleRow[];
  levels: { result: "won" | "unwinnable" | "invalid" | "stopped"; error?: Fault }[];
}

export interface StillWins {
  /** The level's own solutions were played, and not the commands given. */
  stated: boolean;
  wins: boolean;
}

export type PackEdit =
  | ["set", key: string, value: string]
  | ["addChapter", at: number, title: string]
  | ["setChapter", chapter: number, key: string, value: string]
  | ["moveChapter", chapter: number, to: number]
  | ["removeChapter" | "removeLevel", index: number]
  | ["addLevel", chapter: number, file: string, place: number]
  | ["renameLevel", level: number, file: string]
  | ["moveLevel", level: number, chapter: number, place: number]
  | ["setOptional", level: number, optional: number]
  | ["setNeeds", level: number, enough: number, levels: string[]]
  | ["keepLevel", level: number]
  | ["setStory", level: number, key: "foreword" | "afterword", text: string]
  | ["setTheme", key: string, subject: string, value: string]
  | ["assets", assets: [file: string, bytes: Uint8Array][]]
  | ["dropAssets" | "clearTheme"]
  | ["texts", texts: string[]];

declare module "../core/calls" {
  interface Calls {
    palette(editor: Handle): { name: string; cost: number }[];
    colour_mark(colour: string): number | null;
    editor_open(text: string): EditorView;
    editor_close(editor: Handle): void;
    editor_edit(editor: Handle, group: number, ...edit: Edit): EditorView;
    editor_copy(editor: Handle): string | null;
    editor_ruleset(editor: Handle): { walks: boolean; kinds: Kind[]; rules?: NamedRule[] };
    editor_brush(editor: Handle, piece: string): PieceInfo;
    editor_cell(editor: Handle, cell: Cell): CellContents;
    intend(level: string, commands: string, intended: boolean): string;
    level_name(level: string): string | null;
    glance(level: string, ways: number): Glance;
    /** Undefined if there is none. */
    any_win(level: string): string | undefined;
    still_wins(level: string, commands: string): StillWins | undefined;
    /** Undefined unless the text is a collection. For a page, it is that of the game inside. */
    collection_source(name: string, text: string): string | undefined;
    collection_outline(name: string, text: string): CollectionOutline;
    /** As the text of a pack that holds its levels. */
    collection_bundle(name: string, text: string): string;
    collection_save(name: string, text: string, level: number, levelText: string): string;
    collection_add(name: string, text: string, like: number): string;
    analyze: Request<Analysis>;
    check: Request<Check>;
    /** Takes a pack's text in place of a level's. */
    rules: Request<RuleTable>;
    suggest: Request<Suggestions>;
    /** Asked for one shard at a time. */
    generate: Request<{ generated: { levels: Generated[] } }>;
    pack_arrange(
      pack: string,
      ...edit: PackEdit | []
    ): { text: string; outline: PackContents; order_fault: string | null };
  }
}
