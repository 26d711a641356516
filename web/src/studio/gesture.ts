/** What each tool does between a press and its release. */
import type { Cell, Rect } from "../core/types";
import { shapes } from "./calls";
import { holds, minus, plus, rectBetween } from "./cells";
import type { Desk, ToolName } from "./desk";
import { newGroup } from "./files/level-file";

/** Its cells are counted from the editor's origin, so they hold while the map grows. */
export class Gesture {
  private last: Cell;
  private readonly group = newGroup();
  private readonly textBefore: string;
  private readonly layer: number;
  private moving = false;

  constructor(
    private readonly desk: Desk,
    private readonly tool: ToolName,
    private readonly start: Cell,
  ) {
    const cell = this.onMap(start);
    const { pieces, top } = desk.file.at(cell);
    [this.last, this.textBefore, this.layer] = [start, desk.file.text, top];
    if (tool === "select") {
      const inside = desk.selection && holds(desk.selection, cell);
      const single = inside && desk.selection?.width === 1 && desk.selection.height === 1;
      this.moving =
        (inside && !single) || pieces.some(({ kind }) => !desk.file.kinds.isScenery(kind));
      if (!inside) desk.select(rectBetween(cell, cell));
    } else if (tool === "pick") {
      desk.pick(cell);
    } else if (tool === "fill") {
      this.paint(shapes.flood, start, start);
    } else {
      this.reach(start);
    }
  }

  /** The rectangle that will be painted on release. */
  get pending(): Rect | null {
    const drawsBox = this.tool === "box" || this.tool === "frame";
    return drawsBox ? rectBetween(this.onMap(this.start), this.onMap(this.last)) : null;
  }

  drag(cell: Cell): void {
    const [right, down] = minus(cell, this.last);
    const makesPairs = this.desk.kind.options.some(({ type }) => type === "pair");
    if ((!right && !down) || (this.tool === "brush" && makesPairs)) return;
    if (this.moving) {
      this.desk.edit(["move", right, down], this.group);
    } else if (this.tool === "select") {
      this.desk.select(rectBetween(this.onMap(this.start), this.onMap(cell)));
    }
    this.reach(cell);
  }

  finish(): void {
    if (this.tool === "box" || this.tool === "frame") {
      this.paint(shapes[this.tool], this.start, this.last);
    }
  }

  /** Takes it back, as when the finger that began it turns out to be half of a pinch. */
  cancel(): void {
    if (this.desk.file.text !== this.textBefore) this.desk.edit(["undo"]);
  }

  private reach(cell: Cell): void {
    if (this.tool === "brush") this.paint(shapes.line, this.last, cell);
    if (this.tool === "erase") {
      const [from, to] = [this.onMap(this.last), this.onMap(cell)];
      this.desk.edit(["erase", shapes.line, from, to, this.layer], this.group);
    }
    this.last = cell;
  }

  private paint(shape: number, from: Cell, to: Cell): void {
    const { desk } = this;
    desk.edit(["paint", shape, this.onMap(from), this.onMap(to), desk.brushText()], this.group);
  }

  private onMap(cell: Cell): Cell {
    return plus(cell, this.desk.file.view.origin);
  }
}
