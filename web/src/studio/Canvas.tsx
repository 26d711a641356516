import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Board, type BoardPointer } from "../board/Board";
import { type Brush, colours } from "../board/brush";
import { drawOutline } from "../board/overlays";
import { type Cell, type Rect, sameCell } from "../core/types";
import { tools } from "./actions";
import { minus, plus, rectBetween } from "./cells";
import type { Desk, ToolName } from "./desk";
import type { Findings } from "./findings";
import { Gesture } from "./gesture";
import { loneLook } from "./kinds";
import { drawLocks, drawRect, findingMarks } from "./marks";

const RIGHT_BUTTON = 2;
const arrows: Record<string, Cell> = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
};

function toolFor(desk: Desk, event: PointerEvent): ToolName {
  if (event.button === RIGHT_BUTTON) return "erase";
  if (event.altKey) return "pick";
  return event.shiftKey ? "select" : desk.tool;
}

/** Arrows move the selected cells, or else the cursor. With Shift they stretch the selection. */
function onArrow(desk: Desk, step: Cell, stretches: boolean): void {
  const { selection, cursor } = desk;
  const { width, height } = desk.file.view.scene.ground;
  const [x, y] = cursor ?? [width >> 1, height >> 1];
  if (stretches) {
    const rect = selection ?? rectBetween([x, y], [x, y]);
    const [wider, taller] = plus([rect.width, rect.height], step);
    desk.select({ ...rect, width: Math.max(wider, 1), height: Math.max(taller, 1) });
  } else if (selection) {
    desk.type("arrows", ["move", ...step]);
  } else {
    const within = (at: number, size: number) => Math.min(Math.max(at, -1), size);
    desk.update({ cursor: [within(x + step[0], width), within(y + step[1], height)] });
  }
}

/** Uses the tool at the cursor. A tool that draws rectangles draws the selection. */
function onSpace(desk: Desk): void {
  const { selection, cursor, tool } = desk;
  const { origin } = desk.file.view;
  const start: Cell | null = selection ? [selection.x, selection.y] : cursor;
  if (!start) return;
  const gesture = new Gesture(desk, tool, minus(start, origin));
  if (selection && gesture.pending) {
    gesture.drag(minus(plus(start, [selection.width - 1, selection.height - 1]), origin));
  }
  gesture.finish();
  if (cursor) desk.update({ cursor: plus(minus(cursor, origin), desk.file.view.origin) });
}

function describeCell(desk: Desk): string {
  const tool = tools.find(({ name }) => name === desk.tool);
  if (!desk.cursor) return `${tool?.label}: ${tool?.use}`;
  const kinds = desk.file.at(desk.cursor).pieces.map(({ kind }) => kind);
  const locked = desk.file.view.locked.some((cell) => sameCell(cell, desk.cursor));
  const [x, y] = minus(desk.cursor, [0, desk.file.view.top]);
  return `${x},${y} · ${kinds.join(" on ") || "void"}${locked ? ", locked" : ""}`;
}

/** The level, and the pointer and keys that draw on it. */
export function Canvas({ desk, findings }: { desk: Desk; findings: Findings }): JSX.Element {
  const { view } = desk.file;
  const { spotlight, cursor, selection } = desk;
  /** While a gesture lasts, the picture is held to the cells that the map had when it began. */
  const held = useRef<{ gesture: Gesture; frame: Rect } | null>(null);
  /** The board reports cells of the picture on screen, which may be an edit behind. */
  const paintedOrigin = useRef(view.origin);
  const ghost = useMemo(() => loneLook(desk.brush().scene), [desk.brushText(), view.text]);

  const onPointer = ({ type, cell, event }: BoardPointer): void => {
    const place = minus(cell, paintedOrigin.current);
    const { origin, scene } = desk.file.view;
    if (type === "down") {
      desk.light(null);
      if (spotlight?.scene) return;
      const frame = { ...scene.ground, x: -origin[0], y: -origin[1] };
      held.current = { gesture: new Gesture(desk, toolFor(desk, event), place), frame };
    } else if (type === "drag") {
      held.current?.gesture.drag(place);
    } else if (type === "up" || type === "cancel") {
      held.current?.gesture[type === "up" ? "finish" : "cancel"]();
      held.current = null;
    }
    const hovers = event.pointerType !== "touch" && (type === "hover" || type === "drag");
    const now = hovers ? plus(place, desk.file.view.origin) : null;
    if (type !== "hover" || !sameCell(now, desk.cursor)) desk.update({ cursor: now });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const step = arrows[event.key];
    if (step) onArrow(desk, step, event.shiftKey);
    else if (event.key === " " || event.key === "Enter") onSpace(desk);
    else return;
    event.preventDefault();
  };

  const over = (brush: Brush): void => {
    paintedOrigin.current = view.origin;
    const pending = held.current?.gesture.pending;
    if (spotlight?.scene) return;
    drawLocks(brush, view.locked);
    if (selection) drawRect(brush, selection, colours.text);
    if (pending) drawRect(brush, pending, colours.trail);
    if (!cursor) return;
    if (!["select", "erase", "pick"].includes(desk.tool) && !held.current) {
      brush.scoped(() => brush.look(ghost, cursor), 0.6);
    }
    drawOutline(brush, {
      cell: cursor,
      colour: desk.tool === "erase" ? colours.danger : colours.text,
    });
  };

  const frame = held.current?.frame;
  const bounds = frame && { ...frame, x: frame.x + view.origin[0], y: frame.y + view.origin[1] };
  const { width, height } = view.scene.ground;
  return (
    <div
      class={`canvas tool-${desk.tool}`}
      role="application"
      aria-label="The map. Arrow keys move the cursor, and Space uses the tool."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys of its own
      tabIndex={0}
      onKeyDown={onKeyDown}
      // A field that is being typed in gives up its value first, so that this press uses it.
      onPointerDownCapture={({ currentTarget }) => currentTarget.focus({ preventScroll: true })}
    >
      <Board
        label={`A map of ${width} by ${height} cells`}
        scene={spotlight?.scene ?? view.scene}
        bounds={bounds}
        margin={1}
        largest={84}
        overlays={{ ...findingMarks(desk, findings), grid: 1, over }}
        onPointer={onPointer}
      />
      {spotlight?.caption && <p class="canvas-caption">{spotlight.caption}</p>}
      <p class="canvas-place" aria-live="polite">
        {describeCell(desk)}
      </p>
    </div>
  );
}
