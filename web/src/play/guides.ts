/** What is drawn on the board to make a run readable: the ghost lap, plans, facing, and blame. */
import { type Brush, colours } from "../board/brush";
import { drawBadge, drawOutline, drawRoute, type Outline, type Overlays } from "../board/overlays";
import { type Cell, type GameEvent, type HeroPose, quartersOf, sameCell } from "../core/types";
import { setting } from "../ui/settings";
import type { View } from "./calls";
import { LoopSession } from "./loop-session";
import { type Blame, blameOf, heroesOf, type Trail, trailsOf } from "./marks";
import { drawLinks, drawRhythm, drawRoutine, roundsOf } from "./routine";
import type { Session } from "./session";
import { WalkSession } from "./walk-session";

/** Draws as if the cell were at the origin and `quarters` were up. */
function turned(brush: Brush, [x, y]: Cell, quarters: number, colour: string, shape: string): void {
  brush.scoped((context) => {
    const path = new Path2D(shape);
    context.translate(x + 0.5, y + 0.5);
    context.rotate((quarters * Math.PI) / 2);
    context.scale(0.01, 0.01);
    Object.assign(context, {
      fillStyle: colour,
      strokeStyle: colours.background,
      lineWidth: 7,
      lineJoin: "round",
    });
    context.stroke(path);
    context.fill(path);
  });
}

const POINTER = "M0-70L19-45 0-51-19-45z";
const BUMPER = "M-20-52h40v8h-40z";

const drawSkull = (brush: Brush, [x, y]: Cell): void =>
  brush.sprite("goal-defeat", x + 0.2, y + 0.2, 0.6);

/** Villagers have their plans drawn instead, and patrols their whole rounds. */
function drawGhostTrails(
  brush: Brush,
  start: View,
  trails: readonly Trail[],
  routine: readonly GameEvent[],
): void {
  const drawn = [...start.plans, ...roundsOf(routine)];
  for (const { mover, cells, stays } of trails) {
    if (drawn.some(({ actor }) => actor === mover)) continue;
    const style = stays ? { alpha: 0.9 } : { colour: colours.danger, alpha: 0.5, dashed: true };
    drawRoute(brush, { cells, ...style });
  }
}

function drawGhost(
  brush: Brush,
  start: View,
  lap: readonly View[],
  trails: readonly Trail[],
  turns: boolean,
): void {
  const end = lap.at(-1);
  for (const { kind, cell, direction } of end ? heroesOf(end) : []) {
    const moved = !heroesOf(start).some((hero) => sameCell(hero.cell, cell));
    brush.scoped(() => {
      if (moved) brush.look({ kind }, cell);
      if (turns) turned(brush, cell, quartersOf(direction ?? "up"), colours.trail, POINTER);
    }, 0.45);
  }
  const hero = start.actors.length - 1;
  for (const { type, actor, from, direction } of lap.flatMap(({ events }) => events)) {
    if (actor !== hero || !from) continue;
    if (type === "blocked")
      turned(brush, from, quartersOf(direction ?? "up"), colours.accent, BUMPER);
    if (type === "death") drawSkull(brush, from);
  }
  const stacked = new Map<string, number>();
  for (const { cell, first, last } of trails.flatMap(({ stays }) => stays ?? [])) {
    const before = stacked.get(String(cell)) ?? 0;
    stacked.set(String(cell), before + 1);
    const [x, y] = [0.17 + 0.66 * (before % 2), 0.83 - 0.33 * Math.floor(before / 2)];
    const steps = first === last ? String(first) : `${first}–${last}`;
    drawBadge(brush, steps, cell[0] + x, cell[1] + y, colours.trail);
  }
}

/** The sheet's own pointer is small; a turned hero must be seen at a glance. */
export function drawFacing(brush: Brush, { quarters }: HeroPose): void {
  turned(brush, [0, 0], quarters, colours.trail, POINTER);
}

function drawBlame(brush: Brush, { victim, shooter, vacant }: Blame): void {
  const colour = colours.danger;
  if (shooter) {
    drawRoute(brush, { cells: [shooter, victim], colour, dashed: true, straight: true });
    drawOutline(brush, { cell: shooter, colour, dashed: true });
  }
  if (vacant) drawSkull(brush, victim);
  drawOutline(brush, { cell: victim, colour, badge: "!" });
}

function targetOf(session: Session): Outline[] {
  const cell = session instanceof WalkSession && session.running && session.target;
  return cell ? [{ cell, dashed: true }] : [];
}

export function guidesOf(session: Session): Overlays {
  const { view } = session;
  const blame = blameOf(view);
  const lap =
    session instanceof LoopSession && session.editing && setting("ghost") ? session.lap : [];
  const trails = trailsOf(view, lap);
  const asked = session.advice?.pieces ?? [];
  const racing = session instanceof LoopSession && session.running;
  const routine = racing || session.ended ? [] : session.routine;
  return {
    routes: view.plans.map(({ cells }) => ({
      cells,
      colour: colours.safe,
      dashed: true,
      alpha: 0.85,
    })),
    outlines: targetOf(session),
    under(brush) {
      drawRoutine(brush, routine, asked);
      drawGhostTrails(brush, view, trails, routine);
    },
    over(brush) {
      for (const rhythm of session.opened.rhythms) drawRhythm(brush, rhythm, view.tick);
      drawGhost(brush, view, lap, trails, session.opened.turns);
      drawLinks(brush, asked);
      if (blame) drawBlame(brush, blame);
      for (const { actor, cells } of view.plans) {
        const { cell, variant } = view.actors[actor] ?? {};
        // A villager that has had a turn shows it by its own look.
        if (cell && !cells.length && !variant)
          drawBadge(brush, "?", cell[0] + 0.16, cell[1] + 0.16, colours.text);
      }
    },
  };
}
