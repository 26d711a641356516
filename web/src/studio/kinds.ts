/** The kinds table. Nothing in the studio knows a kind by name. */
import type { Appearance } from "../board/sheet";
import { call } from "../core/core";
import type { Cell, Look, Scene } from "../core/types";
import type { Kind } from "./calls";

let table: Kind[] | undefined;

export function kindsOf(...categories: Kind["category"][]): Kind[] {
  table ??= call("kinds", "").report.kinds;
  return table.filter(({ category }) => categories.includes(category));
}

export interface PaletteGroup {
  title: string;
  kinds: Kind[];
}

export function paletteGroups(): PaletteGroup[] {
  const actors = kindsOf("actor");
  const enemies = actors.filter(({ role }) => role === "enemy");
  return [
    { title: "Tiles", kinds: kindsOf("tile") },
    {
      title: "Characters and things",
      kinds: [...actors.filter((kind) => !enemies.includes(kind)), ...kindsOf("item")],
    },
    { title: "Enemies", kinds: enemies },
  ];
}

export const pieceKinds = (): Kind[] => paletteGroups().flatMap(({ kinds }) => kinds);

export function pieceKind(name: string): Kind {
  const kind = pieceKinds().find((candidate) => candidate.name === name);
  if (!kind) throw new Error(`there is no kind ${name}`);
  return kind;
}

const isAt = (look: Look | null, [x, y]: Cell): boolean =>
  look?.cell[0] === x && look.cell[1] === y;

/** How a cell's actor, or else its tile, is drawn. */
export function lookAt({ ground, tiles, actors }: Scene, cell: Cell, actor: boolean): Appearance {
  const changing = (actor ? actors : tiles).find((look) => isAt(look, cell));
  const fixed = ground.looks[ground.tiles[cell[1] * ground.width + cell[0]] ?? -1];
  return changing ?? fixed ?? { kind: "unknown" };
}

/** The look of a piece that stands alone in its scene. */
export const loneLook = (scene: Scene): Appearance =>
  lookAt(scene, [0, 0], scene.actors.length > 0);

const usualLooks = new Map<string, Appearance>();

/** The look of a kind with its first options. */
export function usualLook(kind: string): Appearance {
  if (!usualLooks.size) {
    const { editor } = call("editor_open", "");
    for (const { name } of pieceKinds()) {
      usualLooks.set(name, loneLook(call("editor_brush", editor, name).scene));
    }
    call("editor_close", editor);
  }
  return usualLooks.get(kind) ?? { kind };
}
