import type { JSX } from "preact";
import { Button, type ButtonProps } from "../ui/Button";
import { Icon } from "../ui/Icon";

/** The studio's own icons, in the style of ui/Icon. An exported game does without them. */
const paths = {
  select: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11.5 4h1M11.5 20h1M4 11.5v1M20 11.5v1",
  brush: "M20 4l-9 7 2 2zM9 13c-4 0-2 5-5 7 5 0 8-1 7-5",
  box: "M5 5h14v14H5zM5 12l7-7M5 19L19 5M12 19l7-7",
  frame: "M4 4h16v16H4zM9 9h6v6H9z",
  fill: "M8 3l9 9-7 7-7-7 7-7M4 12h12M20 16c-2 3-1.5 4 0 4s2-1 0-4",
  erase: "M9 20l-5-5L14 5l6 6-9 9zM9 10l6 6M11 20h9",
  pick: "M13 7l4 4M15 9l-8 8-3 3M15 9l3-3a1.4 1.4 0 1 1 .1.1",
  rotate: "M19 5v5h-5M18.5 10A7.5 7.5 0 1 0 18.5 15.5",
  mirror: "M12 3v18M8 8l-5 9h5zM16 8l5 9h-5z",
  flip: "M3 12h18M8 8l9-5v5zM8 16l9 5v-5z",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  paste: "M8 5H5v16h14V5h-3M9 3h6v4H9z",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.3 1.2 6.3L12 17.1l-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  plus: "M12 5v14M5 12h14",
  minus: "M5 12h14",
  up: "M5 15l7-7 7 7",
  down: "M5 9l7 7 7-7",
  route: "M5 19h9a3.5 3.5 0 0 0 0-7h-4a3.5 3.5 0 0 1 0-7h9M16.5 2.5L19 5l-2.5 2.5",
  heat: "M12 3c1 5 6 6 6 12a6 6 0 0 1-12 0c0-3 2-4 2-6 1 1 2 2 2 3 2-2 2-6 2-9z",
  unused: "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M10 10a2 2 0 1 1 2 2v1M12 16v.1",
  wand: "M4 20L15 9M17 3v3M21 7h-3M20 12l-1-1M12 4l1 1M20 4l-1 1",
  pack: "M3 8l9-5 9 5-9 5zM3 12.5l9 5 9-5M3 17l9 5 9-5",
  rules: "M7 4H4v16h3M17 4h3v16h-3M8 12h8M13 9l3 3-3 3",
  folder: "M3 5h6l2 3h10v11H3z",
  chart: "M5 20v-8M12 20V4M19 20v-11",
};

export type Glyph = keyof typeof paths;

export const GlyphIcon = ({ glyph }: { glyph: Glyph }): JSX.Element => <Icon path={paths[glyph]} />;

/** A Button with one of the studio's icons. */
export function GlyphButton({
  glyph,
  children,
  ...rest
}: ButtonProps & { glyph: Glyph }): JSX.Element {
  return (
    <Button {...rest} class={`${children ? "" : "square"} ${rest.class ?? ""}`}>
      <GlyphIcon glyph={glyph} />
      {children}
    </Button>
  );
}
