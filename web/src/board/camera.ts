import type { Cell, Rect } from "../core/types";

/** In device pixels: a cell's side, where the map's corner is, and the canvas's size. */
export interface Camera {
  size: number;
  left: number;
  top: number;
  width: number;
  height: number;
}

export interface Framing {
  /** Cells of space around the map. */
  margin: number;
  /** The limits of a cell's side before zooming, in CSS pixels. */
  smallest: number;
  largest: number;
  zoom: number;
  /** The point of the map to centre on, along an axis where it does not all fit. */
  centre: Cell;
}

const LARGEST_CELL = 320;

export function frame(area: Rect, width: number, height: number, framing: Framing): Camera {
  const { margin, smallest, largest, zoom, centre } = framing;
  const fit = Math.min(width / (area.width + 2 * margin), height / (area.height + 2 * margin));
  const chosen = Math.min(Math.max(fit, smallest * devicePixelRatio), largest * devicePixelRatio);
  const wanted = Math.min(chosen * zoom, LARGEST_CELL);
  const size = wanted < 4 ? wanted : Math.floor(wanted);
  const corner = (room: number, cells: number, middle: number): number => {
    if ((cells + 2 * margin) * size <= room) return Math.round((room - cells * size) / 2);
    const least = room - (cells + margin) * size;
    return Math.round(Math.min(Math.max(room / 2 - middle * size, least), margin * size));
  };
  const left = corner(width, area.width, centre[0] - area.x) - area.x * size;
  const top = corner(height, area.height, centre[1] - area.y) - area.y * size;
  return { size, left, top, width, height };
}

/** The point of the map, in cells, at a point of the canvas. */
export function pointAt({ size, left, top }: Camera, x: number, y: number): Cell {
  return [(x - left) / size, (y - top) / size];
}

export function isVisible(camera: Camera, [x, y]: Cell): boolean {
  const { size, left, top, width, height } = camera;
  const across = left + x * size;
  const down = top + y * size;
  return across > -size && across < width && down > -size && down < height;
}
