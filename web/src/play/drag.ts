import { useRef, useState } from "preact/hooks";

export interface Drag {
  command: number;
  /** Its place in the loop, or -1 if it comes from the palette. */
  from: number;
  /** The slot under the pointer, or -1. */
  over: number;
  x: number;
  y: number;
}

export interface Grip {
  onPointerDown(event: PointerEvent): void;
  onPointerMove(event: PointerEvent): void;
  onPointerUp(): void;
  onPointerCancel(): void;
  onClick(event: MouseEvent): void;
}

const SLACK = 8;

function slotAt(x: number, y: number): number {
  const slots = [...document.querySelectorAll(".track > li")].map((slot) => {
    const box = slot.getBoundingClientRect();
    return Math.hypot(box.x + box.width / 2 - x, box.y + box.height / 2 - y) / box.width;
  });
  const nearest = Math.min(...slots);
  return nearest < 0.9 ? slots.indexOf(nearest) : -1;
}

/** Dragging by mouse, pen or finger. A press that does not move stays an ordinary click. */
export function useDrag(
  onDrop: (drag: Drag) => void,
): [Drag | null, (command: number, from: number, onTap: () => void) => Grip] {
  const [shown, show] = useState<Drag | null>(null);
  const press = useRef<{ x: number; y: number; down: boolean; drag: Drag | null }>();
  const end = () => {
    if (press.current) press.current.down = false;
    show(null);
  };
  const grip = (command: number, from: number, onTap: () => void): Grip => ({
    onPointerDown(event) {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      press.current = { x: event.clientX, y: event.clientY, down: true, drag: null };
    },
    onPointerMove({ clientX: x, clientY: y }) {
      const start = press.current;
      if (!start?.down || (!start.drag && Math.hypot(x - start.x, y - start.y) < SLACK)) return;
      start.drag = { command, from, over: slotAt(x, y), x, y };
      show(start.drag);
    },
    onPointerUp() {
      if (press.current?.down && press.current.drag) onDrop(press.current.drag);
      end();
    },
    onPointerCancel: end,
    onClick({ detail }) {
      const byKeyboard = detail === 0;
      if (byKeyboard || !press.current?.drag) onTap();
    },
  });
  return [shown, grip];
}
