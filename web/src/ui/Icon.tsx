import type { JSX } from "preact";

/** Strokes on a 24-unit square. */
const paths = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4.5 4.5L19 7",
  play: "M8 5v14l11-7zM10 8v8l6-4zM11 11v2l2-1z",
  pause: "M7 5v14h2V5zM15 5v14h2V5z",
  step: "M6 6v12l9-6zM18 6v12",
  fast: "M4 7v10l7-5zM13 7v10l7-5z",
  restart: "M5 5v5h5M5.5 10A7.5 7.5 0 1 1 5.5 15.5",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  redo: "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  hint: "M10 21h4M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8z",
  help: "M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.3.9-2 1.6-2 3.1M12 19v.1",
  settings: "M4 7h8M18 7h2M4 17h2M12 17h8M15 4.5v5M9 14.5v5",
  sound: "M4 10v4h3l5 4V6l-5 4zM16 9.5a4 4 0 0 1 0 5M18.5 6.5a8 8 0 0 1 0 11",
  muted: "M4 10v4h3l5 4V6l-5 4zM16 9.5l5 5M21 9.5l-5 5",
  link: "M10 14l4-4M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13M15.5 15.5L20 20",
  lock: "M6 11h12v9H6zM8.5 11V8a3.5 3.5 0 0 1 7 0v3",
  fork: "M7 21V3M7 16c0-5 10-2 10-9M14 9l3-3 3 3",
  grid: "M4 4h6v6H4zM14 4h6v6h-6zM4 14h6v6H4zM14 14h6v6h-6z",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.1",
  clock: "M12 7v5l3 2M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18",
  bolt: "M13 3L5 14h6l-1 7 9-11h-6z",
  loop: "M17 3l3 3-3 3M4 12v-1a5 5 0 0 1 5-5h11M7 21l-3-3 3-3M20 12v1a5 5 0 0 1-5 5H4",
};

export type IconName = keyof typeof paths;

/** One of the shared icons, or any other stroke in the same style. */
export function Icon(props: { name: IconName } | { path: string }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={"name" in props ? paths[props.name] : props.path} />
    </svg>
  );
}
