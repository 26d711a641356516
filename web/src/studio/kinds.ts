/** The kinds table. Nothing in the studio knows a kind by name. */
import { looksAt } from "../board/scene";
import type { Appearance } from "../board/sheet";
import { call } from "../core/core";
import type { Handle, Scene } from "../core/types";
import type { Kind, NamedRule } from "./calls";

export interface Layer {
  name: string;
  kinds: Kind[];
}

/** The kinds of an editor's ruleset. */
export class Kinds {
  readonly all: Kind[];
  /** Whether a level that names no mode is a walk. */
  readonly walks: boolean;
  /** Where a game writes them out one by one. */
  readonly rules: NamedRule[] | undefined;
  /** Bottom first. */
  readonly layers: Layer[];
  /** As the palette shows them. */
  readonly pieces: Kind[];

  constructor(editor: Handle) {
    ({ kinds: this.all, walks: this.walks, rules: this.rules } = call("editor_ruleset", editor));
    this.pieces = this.all
      .filter(({ layer }) => layer !== null)
      .sort((a, b) => Number(a.layer_index) - Number(b.layer_index));
    this.layers = [...new Set(this.pieces.map(({ layer }) => layer ?? ""))].map((name) => ({
      name,
      kinds: this.pieces.filter(({ layer }) => layer === name),
    }));
  }

  of(category: Kind["category"]): Kind[] {
    return this.all.filter((kind) => kind.category === category);
  }

  named(name: string): Kind {
    const kind = this.pieces.find((candidate) => candidate.name === name);
    if (!kind) throw new Error(`there is no kind ${name}`);
    return kind;
  }

  /** Ground and walls: a drag that begins on them selects, and they hide under other pieces. */
  isScenery(name: string): boolean {
    const { ground, solid } = this.named(name);
    return ground || solid;
  }
}

/** The look of a piece that stands alone in its scene. */
export const loneLook = (scene: Scene): Appearance =>
  looksAt(scene, [0, 0]).at(-1) ?? { kind: "unknown" };

/** The kinds that a new level may use, and the look of each piece with its first options. */
export function usualKinds(): { kinds: Kinds; looks: Map<string, Appearance> } {
  const { editor } = call("editor_open", "");
  const kinds = new Kinds(editor);
  const looks = new Map(
    kinds.pieces.map(({ name }) => [name, loneLook(call("editor_brush", editor, name).scene)]),
  );
  call("editor_close", editor);
  return { kinds, looks };
}
