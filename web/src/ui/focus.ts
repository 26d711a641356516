import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** On arrival, puts the keyboard on the likeliest choice inside an element. */
export function useFirstFocus(
  selector = ".primary",
  options?: FocusOptions,
): RefObject<HTMLElement> {
  const holder = useRef<HTMLElement>(null);
  useLayoutEffect(() => holder.current?.querySelector<HTMLElement>(selector)?.focus(options), []);
  return holder;
}
