import type { Ground, Stack } from "../core/types";
import { Brush } from "./brush";
import type { Camera } from "./camera";
import { cssColour, sheetOf, usualSheet } from "./sheet";

/** Below this many device pixels a cell, tiles are flat colours. A game's own may be 5 pixels wide. */
export const showsSprites = ({ size, sheet }: Brush): boolean =>
  size >= (sheet === usualSheet ? 10 : 5);

const overviews = new WeakMap<Ground, HTMLCanvasElement>();

/** The map at one pixel a cell. */
function overviewOf(ground: Ground): HTMLCanvasElement {
  const known = overviews.get(ground);
  if (known) return known;
  const { width, height, tiles, stacks } = ground;
  const tints = stacks.map(({ tint }) => (tint === undefined ? 0 : tint * 256 + 255));
  const image = new ImageData(width, height);
  const pixels = new DataView(image.data.buffer);
  for (let i = 0; i < tiles.length; i++) pixels.setUint32(4 * i, tints[tiles[i] ?? 0] ?? 0);
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  overviews.set(ground, canvas);
  return canvas;
}

function drawBackground({ context, sheet }: Brush, ...box: [number, number, number, number]): void {
  if (sheet.text.background === null) return;
  context.fillStyle = cssColour(sheet.text.background);
  context.fillRect(...box);
}

/** A cell that is not as it was at the start. */
export function drawPatch(brush: Brush, { cell, sprites, tint }: Stack): void {
  brush.context.clearRect(...cell, 1, 1);
  drawBackground(brush, ...cell, 1, 1);
  if (showsSprites(brush)) {
    brush.place(sprites, cell);
  } else if (tint !== undefined) {
    brush.context.fillStyle = cssColour(tint);
    brush.context.fillRect(...cell, 1, 1);
  }
}

/** Draws only the cells in view, so a large map costs no more than a small one. */
export function drawGround(
  context: CanvasRenderingContext2D,
  ground: Ground,
  camera: Camera,
): void {
  const { width, height, tiles, stacks } = ground;
  const { size, left, top } = camera;
  context.resetTransform();
  context.clearRect(0, 0, camera.width, camera.height);
  if (!width || !height) return;
  context.setTransform(size, 0, 0, size, left, top);
  const brush = new Brush(context, size, sheetOf(ground.sheet));
  context.imageSmoothingEnabled = size < 1 || showsSprites(brush);
  drawBackground(brush, 0, 0, width, height);
  if (!showsSprites(brush)) {
    context.drawImage(overviewOf(ground), 0, 0);
    return;
  }
  const right = Math.min(width, (camera.width - left) / size);
  const bottom = Math.min(height, (camera.height - top) / size);
  for (let y = Math.max(0, Math.floor(-top / size)); y < bottom; y++) {
    for (let x = Math.max(0, Math.floor(-left / size)); x < right; x++) {
      brush.place(stacks[tiles[y * width + x] ?? -1]?.sprites ?? [], [x, y]);
    }
  }
}
