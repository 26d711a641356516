import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { call } from "../core/core";
import { Board } from "./Board";
import type { Overlays } from "./overlays";

/** A level's text as a still picture, drawn once it scrolls into view; blank if it cannot be read. */
export function Thumbnail({
  level,
  overlays,
}: {
  level: string;
  overlays?: Overlays;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  const [seen, setSeen] = useState(false);
  useLayoutEffect(() => {
    const observer = new IntersectionObserver((entries) => {
      if (entries.some(({ isIntersecting }) => isIntersecting)) setSeen(true);
    });
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  const scene = useMemo(() => {
    try {
      return seen && call("preview", level);
    } catch {
      return false;
    }
  }, [level, seen]);
  return (
    <div class="thumbnail" ref={holder} aria-hidden="true">
      {scene && (
        <Board label="" scene={scene} overlays={overlays} margin={0} largest={overlays ? 32 : 20} />
      )}
    </div>
  );
}
