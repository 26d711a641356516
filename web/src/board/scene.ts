import { type Cell, type Look, type Placed, type Scene, sameCell } from "../core/types";
import { sheetOf } from "./sheet";

/** The pieces in a cell of a scene at rest, bottom first, with any actor. */
export function looksAt({ ground, frame }: Scene, cell: Cell): Look[] {
  const [x, y] = cell;
  const stack =
    frame.patches.find((patch) => sameCell(patch.cell, cell)) ??
    (x >= 0 && x < ground.width ? ground.stacks[ground.tiles[y * ground.width + x] ?? -1] : null);
  const above = frame.figures.flatMap(({ look }) =>
    look && sameCell(look.cell, cell) ? look : [],
  );
  return [...(stack?.looks ?? []).map((look) => ({ ...look, cell })), ...above];
}

/** A scene at rest, with other looks for some of its numbered actors. */
export function withActors({ ground, frame, actors: old }: Scene, actors: Scene["actors"]): Scene {
  const changed = actors.filter((look, i) => look !== old[i]);
  const figures = frame.figures.map((figure) => {
    const look = changed.find((other) => sameCell(other?.cell, figure.look?.cell));
    if (!look) return figure;
    const [left, top] = look.cell;
    const sprites = sheetOf(ground.sheet)
      .spritesOf(look)
      .map(([sprite, x, y, ...rest]): Placed => [sprite, left + x, top + y, ...rest]);
    return { ...figure, look, sprites };
  });
  return { ground, frame: { ...frame, figures }, actors };
}
