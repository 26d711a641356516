/** Where everything is, part of the way through a tick. */
import { type Cell, type Look, quartersOf, type Scene, sameCell } from "../core/types";
import type { Cue } from "./timeline";

export interface Pose {
  look: Look;
  x: number;
  y: number;
  /** Height above the floor, in cells. */
  lift: number;
  scale: number;
  /** Taller and thinner above 0; flatter below. */
  stretch: number;
  alpha: number;
  quarters?: number;
}

export const restingPose = (look: Look): Pose => ({
  look,
  x: look.cell[0],
  y: look.cell[1],
  lift: 0,
  scale: 1,
  stretch: 0,
  alpha: 1,
});

const ease = (t: number): number => t * t * (3 - 2 * t);
const arc = (t: number): number => Math.sin(Math.PI * t);

function place(pose: Pose, from: Cell, to: Cell, share: number): void {
  pose.x = from[0] + (to[0] - from[0]) * share;
  pose.y = from[1] + (to[1] - from[1]) * share;
}

function lunge(pose: Pose, from: Cell, to: Cell, reach: number): void {
  place(pose, from, to, reach / (Math.hypot(to[0] - from[0], to[1] - from[1]) || 1));
}

/** `t` runs from 0 to 1 over the cue. `sliding` moves join up without a hop between them. */
function apply(pose: Pose, { event }: Cue, t: number, sliding: boolean): void {
  const { from = pose.look.cell, to = from } = event;
  switch (event.type) {
    case "move": {
      const leap = Math.hypot(to[0] - from[0], to[1] - from[1]) > 1;
      place(pose, from, to, sliding ? t : ease(t));
      pose.lift = sliding ? 0 : arc(t) * (leap ? 0.6 : 0.13);
      pose.stretch = sliding ? 0 : 0.09 * Math.sin(2 * Math.PI * t);
      break;
    }
    case "blocked":
    case "attack":
      lunge(pose, from, to, 0.24 * arc(t ** 0.7));
      pose.stretch = -0.1 * arc(t);
      break;
    case "teleport":
      place(pose, from, to, Math.round(t));
      pose.scale = ease(Math.abs(1 - 2 * t));
      pose.stretch = 0.7 * arc(t);
      break;
    case "turn": {
      const turn = (((event.value ?? 0) + 5) % 4) - 1;
      pose.quarters = quartersOf(event.direction ?? "up") - turn * (1 - ease(t));
      pose.lift = 0.07 * arc(t);
      break;
    }
    case "leaves":
      pose.alpha = 1 - t;
      pose.lift = 0.3 * t;
      break;
    case "death":
      pose.alpha = 0;
      break;
    case "actor_look":
      pose.look = { ...pose.look, variant: event.name ?? null };
      break;
  }
}

export function posesAt(before: Scene, cues: readonly Cue[], beat: number): (Pose | null)[] {
  const poses = before.actors.map((look) => look && restingPose(look));
  const moves = new Map<number | undefined, number>();
  for (const { event } of cues) {
    if (event.type === "move") moves.set(event.actor, (moves.get(event.actor) ?? 0) + 1);
  }
  for (const cue of cues) {
    const pose = poses[cue.event.actor ?? -1];
    if (!pose || cue.start > beat) continue;
    const t = cue.end > beat ? (beat - cue.start) / (cue.end - cue.start) : 1;
    apply(pose, cue, t, cue.event.phase === "tiles" || (moves.get(cue.event.actor) ?? 0) > 1);
  }
  return poses;
}

export function tilesAt(before: Scene, cues: readonly Cue[], beat: number): Look[] {
  const changes = cues.filter(({ event, start }) => event.type === "tile_look" && start <= beat);
  return before.tiles.map((look) => {
    const change = changes.findLast(({ event }) => sameCell(event.from, look.cell));
    return change ? { ...look, variant: change.event.name ?? null } : look;
  });
}
