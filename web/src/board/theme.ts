/** The theme that the page wears. The library has loaded and checked it: see docs/themes.md. */
import { call } from "../core/core";
import { colours } from "./brush";
import { cssColour } from "./sheet";

/** As lw_json_theme writes it. */
export interface Theme {
  sprites: string | null;
  colours: Record<string, number>;
  names: string[][];
  /** A place in `audio`, or null for silence. */
  sounds: Record<string, number | null>;
  audio: string[];
  picture: string | null;
  pixel_art: boolean;
}

declare module "../core/calls" {
  interface Calls {
    /** Every scene from now on has these sprites over its ruleset's. */
    wear(sprites: string | null | undefined): void;
    reword(text: string, level: string, names: string[][]): string;
  }
}

/** An exported game has its own in the page. */
export const theme: Partial<Theme> = JSON.parse(
  document.getElementById("exported-theme")?.textContent ?? "{}",
);

/** The names of the roles are those of the style sheet's variables. */
export function wearColours(): void {
  const { style } = document.documentElement;
  for (const [role, colour] of Object.entries(theme.colours ?? {})) {
    style.setProperty(`--${role}`, cssColour(colour));
    Object.assign(colours, { [role]: cssColour(colour) });
  }
  // Green, which comes first here, is most of what makes a colour light.
  style.colorScheme = colours.background.slice(3) > colours.text.slice(3) ? "light" : "dark";
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colours.background);
}

/** One of the game's own sentences, with the theme's names for pieces. Goals need their level. */
export const named = (text: string, level = ""): string =>
  theme.names?.length ? call("reword", text, level, theme.names) : text;

export const nameOf = ({ kind }: { kind: string }): string =>
  named(kind === "player" ? "hero" : kind);
