/** Gives the events of one tick their times, in beats. One step of one actor takes a beat. */
import type { GameEvent } from "../core/types";

export interface Cue {
  event: GameEvent;
  start: number;
  end: number;
}

export interface Timeline {
  cues: Cue[];
  beats: number;
}

/** How long an event keeps its actor busy. The rest happen in an instant. */
const BEATS: Record<string, number> = {
  move: 1,
  blocked: 0.9,
  teleport: 1.5,
  turn: 1,
  attack: 1,
  leaves: 1,
};

/** These land on `actor` because of what `other` is doing. */
const BLOWS = new Set(["death", "wound", "push"]);

/** Phases follow each other; within one, actors move together unless one acts on another. */
export function schedule(events: readonly GameEvent[]): Timeline {
  const cues: Cue[] = [];
  const busyUntil = new Map<number | undefined, number>();
  let phase = "";
  let phaseStart = 0;
  let beats = 0;
  const freeAt = (actor?: number): number => Math.max(busyUntil.get(actor) ?? 0, phaseStart);
  for (const event of events) {
    if (event.phase !== phase) [phase, phaseStart] = [event.phase, Math.max(beats - 0.25, 0)];
    const previous = cues.at(-1);
    let start =
      event.actor === undefined ? Math.max(previous?.end ?? 0, phaseStart) : freeAt(event.actor);
    if (BLOWS.has(event.type) && event.other !== undefined) {
      const contact = previous?.event.type === "attack" ? -0.4 : 0.5;
      const struck = freeAt(event.other) + (event.type === "push" ? 0 : contact);
      start = Math.max(start, struck);
    }
    const end = start + (BEATS[event.type] ?? 0);
    if (event.actor !== undefined) busyUntil.set(event.actor, end);
    beats = Math.max(beats, end);
    cues.push({ event, start, end });
  }
  return { cues, beats: Math.max(beats, 1) };
}
