import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Cell } from "../core/types";
import { type Picture, Stage } from "./stage";

export interface BoardPointer {
  /** "drag" is a move with a button down. "cancel" ends a press without an "up". */
  type: "down" | "drag" | "up" | "cancel" | "hover" | "leave";
  /** May lie beyond the map. */
  cell: Cell;
  event: PointerEvent;
}

export interface BoardProps extends Picture {
  /** What a screen reader is told. */
  label: string;
  /** With this, the wheel and two fingers also pan, and Ctrl with the wheel or a pinch zooms. */
  onPointer?: (pointer: BoardPointer) => void;
  /** A drag with one pointer pans too. */
  dragPans?: boolean;
}

type Touches = Map<number, PointerEvent>;

const MIDDLE_BUTTON = 4;

function pinch(stage: Stage, touches: Touches, event: PointerEvent): void {
  const last = touches.get(event.pointerId) ?? event;
  const other = [...touches.values()].find((touch) => touch !== last) ?? event;
  const span = (touch: PointerEvent) =>
    Math.hypot(touch.clientX - other.clientX, touch.clientY - other.clientY) || 1;
  const [across, down] = [last.clientX - event.clientX, last.clientY - event.clientY];
  stage.steer(across / 2, down / 2, span(event) / span(last), stage.pointOf(other));
}

/** A level on a canvas that fills its parent. */
export function Board({ label, onPointer, dragPans, ...picture }: BoardProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const stage = useRef<Stage | null>(null);
  const touches = useRef<Touches>(new Map()).current;
  const pressing = useRef(false);

  useLayoutEffect(() => {
    if (!canvas.current) return;
    stage.current ??= new Stage(canvas.current, picture);
    stage.current.show(picture);
  });

  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => stage.current?.refresh());
    if (canvas.current) observer.observe(canvas.current);
    return () => {
      observer.disconnect();
      stage.current?.close();
    };
  }, []);

  const report = (type: BoardPointer["type"], event: PointerEvent): void => {
    const [x, y] = stage.current?.pointOf(event) ?? [0, 0];
    onPointer?.({ type, cell: [Math.floor(x), Math.floor(y)], event });
  };
  const release = (type: "up" | "cancel", event: PointerEvent): void => {
    if (pressing.current) report(type, event);
    pressing.current = false;
  };
  const lift = (type: "up" | "cancel") => (event: PointerEvent) => {
    touches.delete(event.pointerId);
    release(type, event);
  };
  const handlers: JSX.HTMLAttributes<HTMLCanvasElement> = {
    onPointerDown(event) {
      event.currentTarget.setPointerCapture(event.pointerId);
      touches.set(event.pointerId, event);
      if (touches.size > 1 || event.buttons === MIDDLE_BUTTON) return release("cancel", event);
      pressing.current = true;
      report("down", event);
    },
    onPointerMove(event) {
      const last = touches.get(event.pointerId);
      if (dragPans && pressing.current && last)
        stage.current?.steer(last.clientX - event.clientX, last.clientY - event.clientY);
      if (touches.size > 1 && stage.current) pinch(stage.current, touches, event);
      else if (event.buttons === MIDDLE_BUTTON)
        stage.current?.steer(-event.movementX, -event.movementY);
      else report(pressing.current ? "drag" : "hover", event);
      if (touches.has(event.pointerId)) touches.set(event.pointerId, event);
    },
    onPointerUp: lift("up"),
    onPointerCancel: lift("cancel"),
    onPointerLeave: (event) => report("leave", event),
    onContextMenu: (event) => event.preventDefault(),
    onWheel(event) {
      event.preventDefault();
      const factor = event.deltaY < 0 ? 1.15 : 1 / 1.15;
      if (event.ctrlKey) stage.current?.steer(0, 0, factor, stage.current.pointOf(event));
      else stage.current?.steer(event.deltaX, event.deltaY);
    },
  };

  return (
    <div class={onPointer ? "board board-live" : "board"} role="img" aria-label={label}>
      <canvas ref={canvas} {...(onPointer && handlers)} />
    </div>
  );
}
