import { useRef } from "preact/hooks";
import type { BoardPointer } from "../board/Board";
import type { Direction } from "../core/types";
import type { Session } from "./session";

const SWIPE = 24;

function swipeBetween(from: PointerEvent, to: PointerEvent): Direction | null {
  const [x, y] = [to.clientX - from.clientX, to.clientY - from.clientY];
  if (Math.hypot(x, y) < SWIPE) return null;
  return Math.abs(x) > Math.abs(y) ? (x > 0 ? "right" : "left") : y > 0 ? "down" : "up";
}

/** Swipes and taps on the board. A swipe acts once it is long enough, before the finger lifts. */
export function useGestures(session: Session): (pointer: BoardPointer) => void {
  const start = useRef<PointerEvent | null>(null);
  return ({ type, cell, event }) => {
    if (type === "down") start.current = event;
    if (!start.current || (type !== "drag" && type !== "up")) return;
    const way = swipeBetween(start.current, event);
    if (way) {
      start.current = null;
      if (session.takesSwipes) session.go(way);
    } else if (type === "up") {
      session.pick(cell);
    }
  };
}
