/**
 * A double click or double tap is one press. Its second half is dropped before any handler sees it,
 * unless it falls on the same control as the first and that control is made for repeating: it is
 * no button, or it lies within an element marked `data-repeats`.
 */
import { useLayoutEffect, useRef, useState } from "preact/hooks";

const DOUBLE_PRESS_MS = 500;
const DOUBLE_PRESS_PIXELS = 24;
const BUTTONS = "button, a, summary, label:has([type=checkbox]), [role=button]";

interface Press {
  control: Element | null;
  x: number;
  y: number;
  time: number;
}

/** What the second half of a double press would do, if that is not wanted. */
type Slip = "fires again" | "hits a newcomer" | null;

const controlOf = (target: EventTarget | null): Element | null =>
  target instanceof Element ? (target.closest(BUTTONS) ?? target) : null;

const repeats = (control: Element | null): boolean =>
  !control?.matches(BUTTONS) || !!control.closest("[data-repeats]");

const isNear = (press: Press, { x, y }: { x: number; y: number }): boolean =>
  Math.hypot(x - press.x, y - press.y) <= DOUBLE_PRESS_PIXELS;

function slipOf(first: Press, second: Press): Slip {
  if (!isNear(first, second)) return null;
  if (second.control === first.control) return repeats(first.control) ? null : "fires again";
  const beside = controlOf(document.elementFromPoint(first.x, first.y)) === first.control;
  return beside ? null : "hits a newcomer";
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

export function guardPresses(): void {
  let last: Press | null = null;
  let slip: Slip = null;
  let quickTap = false;
  const onPointerDown = (event: PointerEvent) => {
    const { target, clientX: x, clientY: y, timeStamp: time } = event;
    const press = { control: controlOf(target), x, y, time };
    const quick = !!last && time - last.time < DOUBLE_PRESS_MS;
    slip = last && event.isPrimary ? slipOf(last, press) : null;
    quickTap = quick && event.pointerType !== "mouse";
    if (quick && slip === "hits a newcomer") event.stopImmediatePropagation();
    last = press;
  };
  const forgetDrag = (event: PointerEvent) => {
    if (last && !isNear(last, event)) last = null;
  };
  // A mouse's clicks are counted by the system, at the speed that its user has set. Taps may not be.
  const onClick = (event: MouseEvent) => {
    if (slip && event.detail > (quickTap ? 0 : 1)) drop(event);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const control = controlOf(event.target);
    const presses = !repeats(control) || control?.matches("input");
    if (event.repeat && event.key === "Enter" && presses) drop(event);
  };
  addEventListener("pointerdown", onPointerDown, true);
  addEventListener("pointerup", forgetDrag, true);
  addEventListener("mousedown", onClick, true);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKeyDown, true);
}

/** The action, ignoring calls for as long as a promise that it returned is pending. */
export function useOneAtATime<Argument>(
  action: ((argument: Argument) => unknown) | undefined,
): (argument: Argument) => void {
  const pending = useRef(false);
  return (argument) => {
    if (pending.current) return;
    const result = action?.(argument);
    if (!(result instanceof Promise)) return;
    pending.current = true;
    void result.finally(() => {
      pending.current = false;
    });
  };
}

/**
 * For `data-arriving`, on something that appears unasked: its buttons take no press that was aimed
 * at what was there before. `delayMs` is how long it stays out of sight.
 */
export function useArriving(delayMs = 0): boolean {
  const [arriving, setArriving] = useState(true);
  useLayoutEffect(() => {
    const timer = setTimeout(() => setArriving(false), delayMs + DOUBLE_PRESS_MS);
    return () => clearTimeout(timer);
  }, []);
  return arriving;
}
