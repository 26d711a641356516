/** The flourishes that events set off. Each outlives its tick, and none carries information alone. */
import type { Cell, GameEvent } from "../core/types";
import { type Brush, colours } from "./brush";

export interface Effect {
  born: number;
  ms: number;
  /** `t` runs from 0 to 1. */
  draw: (brush: Brush, t: number) => void;
  /** How far it shakes the board, in cells. */
  shake?: number;
}

type Flourish = Omit<Effect, "born">;

const slowing = (t: number): number => 1 - (1 - t) ** 3;

function sparks([x, y]: Cell, tints: string[], count: number, reach: number, ms = 520): Flourish {
  const pieces = Array.from({ length: count }, (_, i) => ({
    angle: ((i + Math.random()) / count) * 2 * Math.PI,
    distance: reach * (0.45 + 0.55 * Math.random()),
    radius: 0.035 + 0.04 * Math.random(),
    colour: tints[i % tints.length] ?? colours.text,
  }));
  const draw: Effect["draw"] = (brush, t) => {
    for (const { angle, distance, radius, colour } of pieces) {
      const across = Math.cos(angle) * distance * slowing(t);
      const down = Math.sin(angle) * distance * slowing(t) + 0.3 * reach * t * t;
      brush.disc(x + 0.5 + across, y + 0.5 + down, radius * (1 - t * t), colour);
    }
  };
  return { ms, draw };
}

function ring([x, y]: Cell, colour: string, reach = 0.7): Flourish {
  const draw: Effect["draw"] = (brush, t) =>
    brush.scoped((context) => {
      context.strokeStyle = colour;
      context.lineWidth = 0.1 * (1 - t);
      context.beginPath();
      context.arc(x + 0.5, y + 0.5, 0.2 + (reach - 0.2) * slowing(t), 0, 2 * Math.PI);
      context.stroke();
    }, 1 - t);
  return { ms: 460, draw };
}

function flash([x, y]: Cell, sprite: string, rise = 0): Flourish {
  const draw: Effect["draw"] = (brush, t) => {
    const side = 0.5 + 0.7 * slowing(t);
    const corner = (1 - side) / 2;
    brush.scoped(() => brush.sprite(sprite, x + corner, y + corner - rise * t, side), 2 - 2 * t);
  };
  return { ms: rise ? 650 : 320, draw };
}

function beam(from: Cell, to: Cell): Flourish {
  const draw: Effect["draw"] = (brush, t) =>
    brush.scoped((context) => {
      context.lineCap = "round";
      context.beginPath();
      context.moveTo(from[0] + 0.5, from[1] + 0.5);
      context.lineTo(to[0] + 0.5, to[1] + 0.5);
      for (const [colour, width] of [
        [colours.danger, 0.24] as const,
        [colours.text, 0.1] as const,
      ]) {
        context.strokeStyle = colour;
        context.lineWidth = width * (1 - t);
        context.stroke();
      }
    }, 0.9);
  return { ms: 340, draw };
}

const flourishes: Record<string, (from: Cell, to: Cell) => Flourish[]> = {
  move: ([x, y]) => [sparks([x, y + 0.3], [`${colours.muted}70`], 4, 0.28, 300)],
  teleport: (from, to) => [
    ring(from, colours.magic),
    ring(to, colours.magic),
    sparks(to, [colours.magic, colours.text], 9, 0.7),
  ],
  attack: (from, to) => [beam(from, to)],
  wound: (at) => [{ ...sparks(at, [colours.muted, colours.text], 9, 0.7), shake: 0.03 }],
  death: (at) => [
    { ...flash(at, "effect-burst"), shake: 0.07 },
    sparks(at, [colours.danger, colours.accent], 14, 1.1),
  ],
  channel: (at) => [ring(at, colours.accent, 0.9)],
  pickup: (at) => [flash(at, "effect-sparkle", 0.5)],
  spend: (at) => [ring(at, colours.accent)],
  collapse: (at) => [{ ...sparks(at, [colours.muted, colours.accent], 10, 0.5), shake: 0.02 }],
  sets_off: (at) => [ring(at, colours.safe)],
  leaves: (at) => [flash(at, "effect-sparkle", 0.6), ring(at, colours.safe)],
  win: (at) => [
    ring(at, colours.trail, 2.2),
    sparks(
      at,
      [colours.accent, colours.trail, colours.magic, colours.safe, colours.text],
      44,
      3,
      1200,
    ),
  ],
};

/** An event with no cell happens where the hero is. */
export function effectsOf(event: GameEvent, hero: Cell | undefined, born: number): Effect[] {
  const from = event.from ?? hero;
  const made = from && flourishes[event.type]?.(from, event.to ?? from);
  return made?.map((flourish) => ({ ...flourish, born })) ?? [];
}
