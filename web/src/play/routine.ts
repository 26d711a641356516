/** Draws what pieces do by themselves: rounds, lines of fire, beats, and the links of one asked about. */
import { type Brush, colours } from "../board/brush";
import { drawOutline, drawRoute } from "../board/overlays";
import { type Cell, type GameEvent, sameCell } from "../core/types";
import type { Asked, Rhythm } from "./calls";

/** Each actor's moves, joined end to end where they follow one another. */
export function roundsOf(routine: readonly GameEvent[]): { actor?: number; cells: Cell[] }[] {
  const rounds: { actor?: number; cells: Cell[] }[] = [];
  const latest = new Map<number | undefined, Cell[]>();
  for (const { type, actor, from, to } of routine) {
    if (!from || !to || !/^(move|teleport)$/.test(type)) continue;
    const cells = latest.get(actor);
    if (cells && sameCell(cells.at(-1), from)) {
      cells.push(to);
    } else {
      const begun = [from, to];
      latest.set(actor, begun);
      rounds.push({ actor, cells: begun });
    }
  }
  return rounds;
}

type Line = { actor?: number; from: Cell; to: Cell };

const lengthOf = ({ from, to }: Line): number =>
  Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);

/** Of the shots along one line, which passers-by may cut short, the longest. */
export function linesOf(routine: readonly GameEvent[]): Line[] {
  const lines = new Map<string, Line>();
  for (const { type, actor, from, to, direction } of routine) {
    if (type !== "attack" || !from || !to) continue;
    const [key, line] = [`${from} ${direction}`, { actor, from, to }];
    if (lengthOf(line) >= lengthOf(lines.get(key) ?? line)) lines.set(key, line);
  }
  return [...lines.values()];
}

/** A band from the shooter's edge to the edge of what stops the shot, or over the cell of a blow. */
function drawLine(brush: Brush, line: Line, alpha: number): void {
  const [[x, y], [toX, toY]] = [line.from, line.to];
  const [dx, dy] = [Math.sign(toX - x), Math.sign(toY - y)];
  const reach = Math.max(lengthOf(line) - 0.5, 1);
  brush.scoped((context) => {
    context.beginPath();
    context.moveTo(x + 0.5 + dx / 2, y + 0.5 + dy / 2);
    context.lineTo(x + 0.5 + dx * reach, y + 0.5 + dy * reach);
    Object.assign(context, { strokeStyle: colours.danger, lineWidth: 0.3 });
    context.stroke();
  }, alpha);
}

export function drawRoutine(
  brush: Brush,
  routine: readonly GameEvent[],
  asked: readonly Asked[],
): void {
  const isAsked = (actor?: number) => asked.some((piece) => piece.actor === actor);
  for (const line of linesOf(routine)) drawLine(brush, line, isAsked(line.actor) ? 0.7 : 0.35);
  for (const { actor, cells } of roundsOf(routine)) {
    const lit = isAsked(actor);
    drawRoute(brush, { cells, colour: colours.danger, dashed: !lit, alpha: lit ? 1 : 0.8 });
  }
}

/** A bar for each beat, along the top of the tile. The coming tick's stands out. */
export function drawRhythm(brush: Brush, { cell: [x, y], beats }: Rhythm, tick: number): void {
  const width = 0.96 / beats.length;
  brush.scoped((context) => {
    context.fillStyle = colours.background;
    context.fillRect(x, y - 0.06, 1, 0.28);
    for (const [i, beat] of [...beats].entries()) {
      const rise = i === tick % beats.length ? 0.14 : 0;
      const bar = [x + 0.04 + i * width, y - 0.02 - rise, width - 0.04, 0.2 + rise] as const;
      context.fillStyle = beat === "1" ? colours.danger : colours.text;
      context.fillRect(...bar);
    }
  });
}

export function drawLinks(brush: Brush, asked: readonly Asked[]): void {
  for (const { look, links } of asked) {
    drawOutline(brush, { cell: look.cell });
    for (const cell of links) {
      drawRoute(brush, { cells: [look.cell, cell], colour: colours.magic, dashed: true });
      drawOutline(brush, { cell, colour: colours.magic });
    }
  }
}
