import type { Cell } from "../core/types";
import {
  type Appearance,
  ATLAS_COLUMNS,
  layersOf,
  type Placing,
  sheetImage,
  sprites,
} from "./sheet";

export const colours = {
  night: "#14111f",
  cream: "#fff3d6",
  brass: "#f2b544",
  light: "#6ff0e0",
  danger: "#ef5a5f",
  safe: "#7bd66f",
  magic: "#b08cff",
  steel: "#8590ad",
};

const KEPT_ATLASES = 4;
const atlases = new Map<number, HTMLCanvasElement>();

/** The sheet at exactly `size` pixels a sprite, so that tiles are sharp and meet without seams. */
function atlasOf(size: number): HTMLCanvasElement {
  const atlas = atlases.get(size) ?? document.createElement("canvas");
  if (!atlases.delete(size)) {
    atlas.width = ATLAS_COLUMNS * size;
    atlas.height = (sheetImage.height / 64) * size;
    // Kept in memory: a canvas on the GPU may replay the drawing of the whole sheet.
    const context = atlas.getContext("2d", { willReadFrequently: true });
    context?.drawImage(sheetImage, 0, 0, atlas.width, atlas.height);
  }
  atlases.set(size, atlas);
  for (const oldest of atlases.keys()) if (atlases.size > KEPT_ATLASES) atlases.delete(oldest);
  return atlas;
}

/** Draws on a canvas whose unit is one cell. */
export class Brush {
  private atlas: HTMLCanvasElement | undefined;

  constructor(
    readonly context: CanvasRenderingContext2D,
    /** Device pixels to a cell. */
    readonly size: number,
  ) {}

  sprite(id: string, x: number, y: number, side = 1, quarters = 0): void {
    const index = sprites.get(id)?.index;
    if (index === undefined) return;
    const { context } = this;
    const size = Math.max(Math.round(this.size), 8);
    this.atlas ??= atlasOf(size);
    const left = (index % ATLAS_COLUMNS) * size;
    const top = Math.floor(index / ATLAS_COLUMNS) * size;
    if (!quarters) {
      context.drawImage(this.atlas, left, top, size, size, x, y, side, side);
      return;
    }
    context.save();
    context.translate(x + side / 2, y + side / 2);
    context.rotate((quarters * Math.PI) / 2);
    context.drawImage(this.atlas, left, top, size, size, -side / 2, -side / 2, side, side);
    context.restore();
  }

  look(look: Appearance, [x, y]: Cell, placing: Placing = {}): void {
    for (const { id, quarters, square } of layersOf(look, placing)) {
      this.sprite(id, x + square[0], y + square[1], square[2], quarters);
    }
  }

  /** Draws with changed settings, which are then put back. */
  scoped(draw: (context: CanvasRenderingContext2D) => void, alpha = 1): void {
    this.context.save();
    this.context.globalAlpha *= Math.min(Math.max(alpha, 0), 1);
    draw(this.context);
    this.context.restore();
  }

  disc(x: number, y: number, radius: number, colour: string): void {
    this.context.fillStyle = colour;
    this.context.beginPath();
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
    this.context.fill();
  }

  /** Centred on the point. Browsers round tiny font sizes, so it is drawn larger and scaled. */
  text(text: string, x: number, y: number, height: number, colour: string): void {
    this.scoped((context) => {
      context.translate(x, y);
      context.scale(height / 20, height / 20);
      context.font = "600 20px Fredoka, system-ui, sans-serif";
      context.textAlign = "center";
      context.fillStyle = colour;
      context.fillText(text, 0, 7);
    });
  }
}
