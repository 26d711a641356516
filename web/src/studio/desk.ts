import { call } from "../core/core";
import type { Cell, Rect, Scene } from "../core/types";
import { Watched } from "../ui/watched";
import type { Edit, Kind, PieceInfo, Way } from "./calls";
import { holds } from "./cells";
import { type LevelFile, newGroup } from "./files/level-file";
import { attempt, tell } from "./notices";

export type ToolName = "select" | "brush" | "box" | "frame" | "fill" | "erase" | "pick";

/** Something that a panel shows on the board. Its cells are those of the level's text. */
export interface Spotlight {
  way?: Way | null;
  cells?: Cell[];
  /** Cells that are marked with a few characters each. */
  badges?: { cell: Cell; badge: string }[];
  /** Another level in place of this one. */
  scene?: Scene;
  caption?: string;
}

const TYPING_PAUSE_MS = 1000;

/** For the buttons, which cannot read the system's clipboard. It serves every level. */
let clipboard = "";

/** What the designer has in hand while editing a level: a tool, a piece and a place. */
export class Desk extends Watched {
  tool: ToolName = "brush";
  private inHand = "";
  /** Under the mouse, or moved by the arrow keys. */
  cursor: Cell | null = null;
  shows = { routes: true, heat: false, unused: true };
  /** The run being stepped through, if the designer has chosen one, and the place in it. */
  stepping: { commands?: string; tick: number } = { tick: 0 };
  /** The options chosen for each kind, which it keeps while another is in hand. */
  private readonly options = new Map<string, Record<string, string>>();
  private lit: { text: string; spotlight: Spotlight } | null = null;
  private typing = { field: "", at: 0, group: 0 };

  constructor(readonly file: LevelFile) {
    super();
  }

  /** A wall at first, and again if the ruleset loses the kind that was in hand. */
  get kind(): Kind {
    const { pieces } = this.file.kinds;
    return (
      pieces.find(({ name }) => name === this.inHand) ??
      pieces.reduce((chosen, kind) => (chosen.solid ? chosen : kind))
    );
  }

  update(changes: Partial<Pick<Desk, "tool" | "cursor" | "shows" | "stepping">>): void {
    Object.assign(this, changes);
    this.changed();
  }

  edit(edit: Edit, group = 0): void {
    attempt(() => this.file.edit(edit, group));
  }

  /** An edit from a field. Those that come close together from one field undo as one. */
  type(field: string, edit: Edit): void {
    const last = this.typing;
    const at = performance.now();
    const goesOn = last.field === field && at - last.at < TYPING_PAUSE_MS;
    this.typing = { field, at, group: goesOn ? last.group : newGroup() };
    this.edit(edit, this.typing.group);
  }

  setKeys(keys: Record<string, string>): void {
    const group = newGroup();
    for (const [key, lines] of Object.entries(keys)) this.edit(["key", key, lines], group);
  }

  /** Makes the route or story that these commands take an intended one, or no longer so. */
  intend(commands: string, intended: boolean): void {
    attempt(() => this.file.replace(call("intend", this.file.text, commands, intended)));
  }

  /* ---- The brush ---- */

  take(kind: Kind, options?: Record<string, string>): void {
    this.inHand = kind.name;
    if (options) this.options.set(kind.name, options);
    const paints = ["brush", "box", "frame", "fill"].includes(this.tool);
    if (this.selection) this.select(null);
    this.update({ tool: paints ? this.tool : "brush" });
  }

  /** Takes up the top piece of a cell. */
  pick(cell: Cell): void {
    const [piece] = this.file.at(cell).pieces;
    if (piece) this.take(this.file.kinds.named(piece.kind), piece.options);
  }

  /** As in a legend. A pair's name is left for the editor to choose. */
  brushText(kind = this.kind, options = this.options.get(kind.name)): string {
    const given = kind.options.filter(({ name, type }) => type !== "pair" && options?.[name]);
    return [kind.name, ...given.map(({ name }) => `${name}=${options?.[name]}`)].join(" ");
  }

  brush(kind = this.kind): PieceInfo {
    return call("editor_brush", this.file.view.editor, this.brushText(kind));
  }

  setBrushOption(name: string, value: string): void {
    const options = { ...this.options.get(this.kind.name), [name]: value };
    attempt(() => {
      call("editor_brush", this.file.view.editor, this.brushText(this.kind, options));
      this.take(this.kind, options);
    });
  }

  /* ---- The selection ---- */

  get selection(): Rect | undefined {
    return this.file.view.selection;
  }

  select(rect: Rect | null): void {
    const { x = 0, y = 0, width = 0, height = 0 } = rect ?? {};
    this.edit(["select", x, y, width, height]);
  }

  selectAll(): void {
    this.select({ ...this.file.view.scene.ground, x: 0, y: 0 });
    this.update({ tool: "select" });
  }

  /** Whether every selected cell is locked. */
  get selectionIsLocked(): boolean {
    const area = this.selection;
    if (!area) return false;
    return (
      this.file.view.locked.filter((cell) => holds(area, cell)).length === area.width * area.height
    );
  }

  toggleLock(): void {
    if (!this.selection) {
      tell("Select the cells to lock first.");
      return;
    }
    const { x, y, width, height } = this.selection;
    this.edit(["lock", x, y, width, height, !this.selectionIsLocked]);
  }

  copy(): string | null {
    const text = call("editor_copy", this.file.view.editor);
    clipboard = text ?? clipboard;
    this.changed();
    return text;
  }

  get canPaste(): boolean {
    return clipboard !== "";
  }

  paste(text = clipboard): void {
    const { x = 0, y = 0 } = this.selection ?? {};
    this.edit(["paste", text, this.cursor ?? [x, y]]);
    this.update({ tool: "select" });
  }

  /* ---- What the panels show on the board ---- */

  /** It goes out by itself when the level changes. */
  get spotlight(): Spotlight | null {
    return this.lit?.text === this.file.text ? this.lit.spotlight : null;
  }

  light(spotlight: Spotlight | null): void {
    this.lit = spotlight && { text: this.file.text, spotlight };
    this.changed();
  }

  /** Handlers for an element that lights something while it is pointed at, tapped or focused. */
  lighting(make: () => Spotlight) {
    const on = () => this.light(make());
    const off = (event: Event) =>
      (event as PointerEvent).pointerType === "touch" || this.light(null);
    return { onPointerEnter: on, onFocusIn: on, onPointerLeave: off, onFocusOut: off };
  }
}
