/** What is drawn over the level while it is edited. */
import { type Brush, colours } from "../board/brush";
import { drawRoute, type Heat, type Outline, type Overlays, type Route } from "../board/overlays";
import type { Cell, Rect } from "../core/types";
import type { Glance, Way } from "./calls";
import { plus } from "./cells";
import type { Desk, Spotlight } from "./desk";
import type { Findings } from "./findings";

type Shift = (cell: Cell) => Cell;

const unusedCells = ({ thorough }: Findings): Cell[] =>
  thorough.value?.report.pieces?.filter(({ need }) => need === "none").map(({ cell }) => cell) ??
  [];

const routeOf = ({ cells }: Way, shift: Shift): Route => ({ cells: cells.map(shift) });

const STEPS: Cell[] = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

/** The ground that all the routes cover, as one worn path. As lines they would be a tangle. */
function drawTrail(brush: Brush, { trail }: Glance, shift: Shift): void {
  brush.scoped((context) => {
    context.translate(...shift([0.5, 0.5]));
    Object.assign(context, { lineWidth: 0.3, lineCap: "round", strokeStyle: colours.accent });
    context.beginPath();
    for (const [x, y, , steps] of trail) {
      const taken = STEPS.filter((_, direction) => steps & (1 << direction));
      for (const step of taken.length ? taken : [[0, 0] as const]) {
        context.moveTo(x, y);
        context.lineTo(...plus([x, y], step));
      }
    }
    context.stroke();
  }, 0.3);
}

/** Draws the intended routes, or else the shortest. */
function drawIntended(brush: Brush, glance: Glance, shift: Shift): void {
  for (const way of glance.ways.filter(({ intended }, i) => intended || i === 0)) {
    drawRoute(brush, routeOf(way, shift));
  }
}

const heatOf = ({ trail, found }: Glance, shift: Shift): Heat[] =>
  trail.map(([x, y, routes]) => ({ cell: shift([x, y]), share: routes / found }));

function spotlightMarks({ way, cells = [], badges = [] }: Spotlight, shift: Shift): Overlays {
  return {
    routes: way ? [routeOf(way, shift)] : [],
    outlines: [...cells.map((cell) => ({ cell })), ...badges].map((mark) => ({
      ...mark,
      cell: shift(mark.cell),
      colour: colours.accent,
    })),
  };
}

export function findingMarks(desk: Desk, findings: Findings): Overlays {
  const { spotlight, shows } = desk;
  const glance = findings.quick.value;
  const top = spotlight?.scene ? 0 : desk.file.view.top;
  const shift: Shift = (cell) => plus(cell, [0, top]);
  if (spotlight) return spotlightMarks(spotlight, shift);
  const unused = (cell: Cell): Outline => ({
    cell: shift(cell),
    colour: colours.magic,
    badge: "?",
    dashed: true,
  });
  return {
    under(brush) {
      if (!shows.routes || !glance) return;
      if (glance.found > 1 && !shows.heat) drawTrail(brush, glance, shift);
      drawIntended(brush, glance, shift);
    },
    heat: shows.heat && glance ? heatOf(glance, shift) : [],
    outlines: shows.unused ? unusedCells(findings).map(unused) : [],
  };
}

/** Hatching, which runs on from one locked cell into the next. */
export function drawLocks(brush: Brush, cells: Cell[]): void {
  brush.scoped((context) => {
    context.beginPath();
    for (const [x, y] of cells) {
      for (const along of [0.25, 0.75]) {
        context.moveTo(x + along, y);
        context.lineTo(x, y + along);
        context.moveTo(x + 1, y + along);
        context.lineTo(x + along, y + 1);
      }
    }
    Object.assign(context, { lineWidth: 0.05, strokeStyle: colours.text });
    context.stroke();
  }, 0.45);
}

export function drawRect(brush: Brush, { x, y, width, height }: Rect, colour: string): void {
  brush.scoped((context) => {
    context.fillStyle = `${colour}22`;
    context.fillRect(x, y, width, height);
    context.lineWidth = Math.max(0.04, 2 / brush.size);
    context.strokeStyle = colours.background;
    context.strokeRect(x, y, width, height);
    context.setLineDash([0.2, 0.12]);
    context.strokeStyle = colour;
    context.strokeRect(x, y, width, height);
  });
}
