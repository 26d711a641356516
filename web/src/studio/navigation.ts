/** The studio's screens, as addresses. */
import { go } from "../ui/route";

export const fileAddress = (name: string): string => `#studio/edit/${encodeURIComponent(name)}`;

export function showFile(name: string): void {
  location.hash = fileAddress(name);
}

export const showTheme = (pack: string): void => go("studio", "theme", encodeURIComponent(pack));

export const showLibrary = (): void => go("studio", "levels");

/** The pack that the designer came through, if it was not the library. */
export const trail: { pack?: string } = {};
