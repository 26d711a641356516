import type { JSX } from "preact";
import { type Appearance, layersOf, sprites } from "./sheet";

/** A sprite as a decorative icon, 1em square unless styled. */
export function Sprite({ id, quarters = 0 }: { id: string; quarters?: number }): JSX.Element {
  return (
    <svg
      class="sprite"
      viewBox="0 0 64 64"
      aria-hidden="true"
      style={{ rotate: `${quarters * 90}deg` }}
    >
      <use href={`#sprite-${sprites.has(id) ? id : "unknown"}`} />
    </svg>
  );
}

/** A piece as the board would draw it. */
export function Piece({ look, onFloor }: { look: Appearance; onFloor?: boolean }): JSX.Element {
  const layers = layersOf(look, onFloor ? { tile: { x: 0, y: 0, stacked: false } } : {});
  return (
    <svg class="sprite" viewBox="0 0 1 1" aria-hidden="true">
      {layers.map(({ id, quarters, square: [x, y, size] }, i) => (
        <use
          key={i}
          href={`#sprite-${id}`}
          x={x}
          y={y}
          width={size}
          height={size}
          transform={`rotate(${quarters * 90} .5 .5)`}
        />
      ))}
    </svg>
  );
}
