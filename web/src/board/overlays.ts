import type { Cell, Rect } from "../core/types";
import { type Brush, colours } from "./brush";

export interface Route {
  cells: readonly Cell[];
  colour?: string;
  dashed?: boolean;
  alpha?: number;
  /** A shot, which does not arc as a jump does. */
  straight?: boolean;
}

export interface Heat {
  cell: Cell;
  /** From 0 to 1, shown by size as well as colour. */
  share: number;
}

export interface Outline {
  cell: Cell;
  colour?: string;
  /** A few characters, in the corner. */
  badge?: string;
  dashed?: boolean;
}

export interface Overlays {
  heat?: readonly Heat[];
  routes?: readonly Route[];
  outlines?: readonly Outline[];
  /** Lines between the cells, with void too, over this many cells beyond the map. */
  grid?: number;
  /** Anything else, below the actors and above everything. */
  under?: (brush: Brush) => void;
  over?: (brush: Brush) => void;
}

export function drawHeat(brush: Brush, { cell: [x, y], share }: Heat): void {
  const side = 0.3 + 0.6 * share;
  brush.scoped(
    (context) => {
      context.fillStyle = `hsl(${52 - 52 * share} 95% 60%)`;
      context.beginPath();
      context.roundRect(x + (1 - side) / 2, y + (1 - side) / 2, side, side, 0.12);
      context.fill();
    },
    0.35 + 0.3 * share,
  );
}

/** Keeps to the right, so that a way back does not hide the way out. Jumps are drawn as arcs. */
function bowOf([fromX, fromY]: Cell, [toX, toY]: Cell, doubled: boolean): number {
  const length = Math.hypot(toX - fromX, toY - fromY);
  return length > 1 ? Math.min(0.2 * length, 0.9) : doubled ? 0.3 : 0;
}

function traceStep(path: Path2D, [fromX, fromY]: Cell, [toX, toY]: Cell, bow: number): void {
  const length = Math.hypot(toX - fromX, toY - fromY);
  const [dx, dy] = [(toX - fromX) / length, (toY - fromY) / length];
  const [x, y] = [(fromX + toX + 1) / 2, (fromY + toY + 1) / 2];
  path.moveTo(fromX + 0.5, fromY + 0.5);
  path.quadraticCurveTo(x - dy * bow, y + dx * bow, toX + 0.5, toY + 0.5);
  const [tipX, tipY] = [x - (dy * bow) / 2 + 0.06 * dx, y + (dx * bow) / 2 + 0.06 * dy];
  for (const side of [-0.09, 0.09]) {
    path.moveTo(tipX, tipY);
    path.lineTo(tipX - 0.11 * dx - side * dy, tipY - 0.11 * dy + side * dx);
  }
}

export function drawRoute(brush: Brush, route: Route): void {
  const { cells, colour = colours.trail, dashed, straight, alpha = 1 } = route;
  const steps = cells.slice(1).map((to, i) => [cells[i] ?? to, to] as const);
  const taken = new Set(steps.map(String));
  const path = new Path2D();
  for (const [from, to] of steps) {
    const bow = straight ? 0 : bowOf(from, to, taken.has(String([to, from])));
    if (String(from) !== String(to)) traceStep(path, from, to, bow);
  }
  brush.scoped((context) => {
    const width = Math.max(0.055, 1.5 / brush.size);
    context.lineCap = context.lineJoin = "round";
    context.setLineDash(dashed ? [0.1, 0.13] : []);
    for (const [style, extra] of [[colours.background, 0.05] as const, [colour, 0] as const]) {
      context.strokeStyle = style;
      context.lineWidth = width + extra;
      context.stroke(path);
    }
    const last = cells.at(-1);
    if (last && steps.length) brush.disc(last[0] + 0.5, last[1] + 0.5, 0.1, colour);
  }, alpha);
}

export function drawBadge(brush: Brush, text: string, x: number, y: number, colour: string): void {
  const wider = 0.05 * Math.max(text.length - 2, 0) + (text.length > 1 ? 0.03 : 0);
  brush.scoped((context) => {
    for (const [style, radius] of [[colours.background, 0.19] as const, [colour, 0.16] as const]) {
      context.fillStyle = style;
      context.beginPath();
      context.roundRect(x - radius - wider, y - radius, 2 * (radius + wider), 2 * radius, radius);
      context.fill();
    }
  });
  brush.text(text, x, y, 0.22, colours.background);
}

export function drawOutline(brush: Brush, outline: Outline): void {
  const { cell, colour = colours.text, badge, dashed } = outline;
  brush.scoped((context) => {
    context.strokeStyle = colour;
    context.lineWidth = Math.max(0.05, 2 / brush.size);
    context.setLineDash(dashed ? [0.14, 0.1] : []);
    context.beginPath();
    context.roundRect(cell[0] + 0.04, cell[1] + 0.04, 0.92, 0.92, 0.12);
    context.stroke();
  });
  if (badge) drawBadge(brush, badge, cell[0] + 0.16, cell[1] + 0.16, colour);
}

export function drawGrid(brush: Brush, area: Rect, beyond: number): void {
  const pixel = 1 / brush.size;
  const [left, top] = [area.x - beyond, area.y - beyond];
  const [width, height] = [area.width + 2 * beyond, area.height + 2 * beyond];
  brush.context.fillStyle = "#ffffff14";
  for (let x = 0; x <= width; x++) brush.context.fillRect(left + x, top, pixel, height);
  for (let y = 0; y <= height; y++) brush.context.fillRect(left, top + y, width, pixel);
}
