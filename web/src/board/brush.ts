import type { Cell, Placed } from "../core/types";
import type { Appearance, Sheet } from "./sheet";

/** Ours, until a theme is worn. */
export const colours = {
  background: "#14111f",
  text: "#fff3d6",
  accent: "#f2b544",
  trail: "#6ff0e0",
  danger: "#ef5a5f",
  safe: "#7bd66f",
  magic: "#b08cff",
  muted: "#aab2cc",
};

/** Draws on a canvas whose unit is one cell. */
export class Brush {
  constructor(
    readonly context: CanvasRenderingContext2D,
    /** Device pixels to a cell. */
    readonly size: number,
    readonly sheet: Sheet,
  ) {}

  /** Sprites as the library has placed them, moved by a cell. */
  place(sprites: readonly Placed[], [left, top]: Cell = [0, 0]): void {
    const { context } = this;
    for (const [sprite, x, y, size, degrees, stretch, opacity] of sprites) {
      const stamp = this.sheet.stamp(sprite, Math.max(Math.round(this.size), 8));
      if (!degrees && !stretch && opacity === 1) {
        context.drawImage(stamp, left + x - size / 2, top + y - size / 2, size, size);
        continue;
      }
      this.scoped(() => {
        context.translate(left + x, top + y);
        context.scale(size * (1 - stretch), size * (1 + stretch));
        context.rotate((degrees * Math.PI) / 180);
        context.drawImage(stamp, -0.5, -0.5, 1, 1);
      }, opacity);
    }
  }

  sprite(id: string, x: number, y: number, side = 1): void {
    this.place([[this.sheet.find(id), x + side / 2, y + side / 2, side, 0, 0, 1]]);
  }

  look(look: Appearance, cell: Cell): void {
    this.place(this.sheet.spritesOf(look), cell);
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
