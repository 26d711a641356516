import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { call } from "../core/core";
import { useSeen } from "../ui/seen";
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
  const [holder, seen] = useSeen<HTMLDivElement>();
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
