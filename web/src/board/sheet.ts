/** The sprite sheet, and the rules of art/README.md that turn a look into sprites. */
import packedSprites from "packed:sprites";
import { type Look, quartersOf } from "../core/types";
import { unpack } from "../core/unpack";

export const ATLAS_COLUMNS = 12;

interface Sprite {
  index: number;
  hints: DOMStringMap;
}

export const sprites = new Map<string, Sprite>();
export const sheetImage = new Image();

export async function loadSheet(): Promise<void> {
  const text = await unpack(packedSprites).text();
  const sheet = new DOMParser().parseFromString(text, "image/svg+xml");
  const holder = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  holder.classList.add("sprite-sheet");
  holder.ariaHidden = "true";
  sheet.querySelectorAll("symbol").forEach((symbol, index) => {
    sprites.set(symbol.id, { index, hints: symbol.dataset });
    symbol.id = `sprite-${symbol.id}`;
    holder.append(symbol);
  });
  document.body.append(holder);
  sheetImage.src = `data:image/svg+xml,${encodeURIComponent(text)}`;
  await sheetImage.decode();
}

/** One sprite, in a square of the cell given in cells. */
export interface Layer {
  id: string;
  quarters: number;
  square: readonly [x: number, y: number, size: number];
}

export type Appearance = Pick<Look, "kind"> & Partial<Look>;

export interface Placing {
  /** A tile's place on the map, and whether the same tile is below it. */
  tile?: { x: number; y: number; stacked: boolean };
  /** In place of the look's direction, part of the way through a turn. */
  quarters?: number | undefined;
}

const WHOLE = [0, 0, 1] as const;
const MARK_SHAPES = 12;

const hintsOf = (id: string): DOMStringMap => sprites.get(id)?.hints ?? {};

export function spriteOf({ kind, variant }: Appearance): string {
  return [`${kind}-${variant}`, kind].find((id) => sprites.has(id)) ?? "unknown";
}

export function tintOf(look: Appearance): string {
  return hintsOf(spriteOf(look)).tint ?? "#b08cff";
}

function variedAt(id: string, tile: Placing["tile"]): string {
  if (!tile) return id;
  const base = (tile.stacked && hintsOf(id).stacked) || id;
  const choices = hintsOf(base).alternates?.split(" ");
  return choices?.[(3 * tile.x + 5 * tile.y) % choices.length] ?? base;
}

function markLayers(mark: number, place = "42 2 20"): Layer[] {
  const [x = 0, y = 0, size = 0] = place.split(" ").map((units) => Number(units) / 64);
  const digits = mark < MARK_SHAPES ? [] : [...String(Math.floor(mark / MARK_SHAPES) + 1)];
  return [
    { id: `mark-${mark % MARK_SHAPES}`, quarters: 0, square: [x, y, size] },
    ...digits.map((digit, i): Layer => {
      const left = x + size * (0.4 - 0.36 * (digits.length - 1 - i));
      return { id: `digit-${digit}`, quarters: 0, square: [left, y + 0.4 * size, 0.6 * size] };
    }),
  ];
}

/** What to draw for a look, bottom first. */
export function layersOf(look: Appearance, placing: Placing = {}): Layer[] {
  const id = spriteOf(look);
  const hints = hintsOf(id);
  const quarters = placing.quarters ?? (look.direction ? quartersOf(look.direction) : 0);
  const layers: Layer[] = [];
  const add = (sprite: string, turns = 0) =>
    layers.push({ id: sprite, quarters: turns, square: WHOLE });
  if (placing.tile && hints.under) add(variedAt(hints.under, placing.tile));
  add(variedAt(id, placing.tile), hints.turn ? quarters : 0);
  if (hints.facing && look.direction) add(hints.facing, quarters);
  if (look.mark != null) layers.push(...markLayers(look.mark, hints.mark));
  return layers;
}
