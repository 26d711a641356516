/** What a run leaves on the board, read from its events. */
import { type Cell, sameCell } from "../core/types";
import type { View } from "./calls";

export interface Stay {
  cell: Cell;
  /** Steps of the lap, from 1. */
  first: number;
  last: number;
}

/** Steps in a row that end on one cell share a badge, so that the badges do not bury the hero. */
export function staysOf(lap: readonly View[]): Stay[] {
  const stays: Stay[] = [];
  for (const { tick, events, actors } of lap) {
    const hero = actors.length - 1;
    const cell = actors[hero]?.cell ?? events.findLast(({ actor }) => actor === hero)?.from;
    const stay = stays.at(-1);
    if (stay && sameCell(stay.cell, cell)) stay.last = tick;
    else if (cell) stays.push({ cell, first: tick, last: tick });
  }
  return stays;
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
