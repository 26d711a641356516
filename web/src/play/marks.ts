/** What a run leaves on the board, read from its events. */
import { type Cell, type GameEvent, type Look, sameCell } from "../core/types";
import type { View } from "./calls";

export interface Stay {
  cell: Cell;
  /** Steps of the lap, from 1. */
  first: number;
  last: number;
}

/** Where one piece goes in a lap. */
export interface Trail {
  /** Its number, if the rules give it one; otherwise its kind, or nothing for any hero. */
  mover: number | string | undefined;
  cells: Cell[];
  /** A hero's. Steps in a row that end on one cell share a badge, so as not to bury the hero. */
  stays?: Stay[];
}

export const heroesOf = ({ frame }: View): Look[] =>
  frame.figures.flatMap(({ hero, look }) => (hero && look ? look : []));

/** A piece with no number is known by where it last went. */
function follow(trails: Trail[], mover: Trail["mover"], { from, to }: GameEvent): void {
  if (!from || !to) return;
  const trail = trails.find(
    ({ mover: other, cells }) =>
      other === mover && (typeof mover === "number" || sameCell(cells.at(-1), from)),
  );
  if (trail) trail.cells.push(to);
  else trails.push({ mover, cells: [from, to] });
}

function noteStay({ cells, stays }: Trail, tick: number): void {
  const [cell, stay] = [cells.at(-1), stays?.at(-1)];
  if (stay && sameCell(stay.cell, cell)) stay.last = tick;
  else if (cell) stays?.push({ cell, first: tick, last: tick });
}

export function trailsOf(start: View, lap: readonly View[]): Trail[] {
  const hero = start.actors.length ? start.actors.length - 1 : undefined;
  const heroKinds = new Set([start, ...lap].flatMap(heroesOf).map(({ kind }) => kind));
  const trails: Trail[] = heroesOf(start).map(({ cell }) => ({
    mover: hero,
    cells: [cell],
    stays: [],
  }));
  for (const { tick, events } of lap) {
    for (const event of events) {
      const { type, actor, kind = "", matters } = event;
      if (type !== "move" && type !== "teleport") continue;
      if (actor !== undefined || heroKinds.has(kind)) follow(trails, actor, event);
      else if (matters) follow(trails, kind, event);
    }
    for (const trail of trails) noteStay(trail, tick);
  }
  return trails;
}

export interface Blame {
  victim: Cell;
  /** Where the killer stands, if it struck from a distance. */
  shooter?: Cell;
  /** Nobody has taken the victim's place. */
  vacant: boolean;
}

/** The death that lost the run. */
export function blameOf({ outcome, events, actors }: View): Blame | null {
  const death = outcome === "loss" ? events.findLast(({ type }) => type === "death") : undefined;
  const victim = death?.from;
  if (!victim) return null;
  const killer = actors[death.other ?? -1]?.cell;
  return {
    victim,
    shooter: sameCell(killer, victim) ? undefined : killer,
    vacant: !actors.some((look) => sameCell(look?.cell, victim)),
  };
}
