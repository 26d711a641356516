import type { Cell, Rect } from "../core/types";

export const plus = ([x, y]: Cell, [dx, dy]: Cell): Cell => [x + dx, y + dy];
export const minus = ([x, y]: Cell, [dx, dy]: Cell): Cell => [x - dx, y - dy];

export function rectBetween([ax, ay]: Cell, [bx, by]: Cell): Rect {
  const [x, y] = [Math.min(ax, bx), Math.min(ay, by)];
  return { x, y, width: Math.abs(ax - bx) + 1, height: Math.abs(ay - by) + 1 };
}

export function holds({ x, y, width, height }: Rect, cell: Cell): boolean {
  return cell[0] >= x && cell[0] < x + width && cell[1] >= y && cell[1] < y + height;
}
