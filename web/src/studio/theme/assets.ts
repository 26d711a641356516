/** A pack's theme, with the files that it names. */
import { call } from "../../core/core";
import type { Fault } from "../../core/types";
import { fromBase64 } from "../../core/unpack";
import { levelsOf, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";

export type ThemeKey = "sheet" | "sprite" | "name" | "colour" | "picture" | "sound" | "music";

export interface ThemeLine {
  key: ThemeKey;
  subject: string;
  value: string;
  options: string;
  names_file: boolean;
  /** The pack holds the file inside it. */
  is_held: boolean;
  line: number;
}

export type Asset = [file: string, bytes: Uint8Array];

/** All that a theme can change, as this one leaves it. */
export interface Survey {
  sprites: [id: string, svg: string][];
  kinds: { name: string; category: string }[];
  colours: Record<string, number>;
  sounds: string[];
  /** The theme's own sprites, to wear. */
  sheet: string | null;
  faults: Fault[];
}

declare module "../../core/calls" {
  interface Calls {
    theme_lines(pack: string): ThemeLine[];
    theme_survey(pack: string, firstLevel: string, assets: Asset[]): Survey;
    /** In base64. */
    pack_assets(pack: string, files: string[]): string[];
    our_sprites(): string;
  }
}

/** All of a line that follows its subject. */
export const writtenOf = ({ names_file, value, options }: ThemeLine): string =>
  `${names_file && value.includes("=") ? `"${value}"` : value} ${options}`.trim();

/** Each file that the theme names, once: those that the pack holds, or else the others. */
export function filesOf(pack: string, held: boolean): string[] {
  const lines = call("theme_lines", pack).filter(
    (line) => line.names_file && line.is_held === held,
  );
  return [...new Set(lines.map(({ value }) => value))];
}

/** Changes whenever the pack or one of its assets does. */
export const stampOf = (workspace: Workspace, pack: PackFile): string =>
  [
    pack.text,
    ...filesOf(pack.text, false).map((file) => workspace.stamps.get(pack.pathOf(file))),
  ].join();

/** Those that are missing are left out, and so become faults of the theme. */
export function assetsOf(workspace: Workspace, pack: PackFile): Promise<Asset[]> {
  const found = filesOf(pack.text, false).filter((file) =>
    workspace.assets.includes(pack.pathOf(file)),
  );
  return Promise.all(
    found.map(async (file): Promise<Asset> => [file, await workspace.bytesOf(pack.pathOf(file))]),
  );
}

export async function surveyOf(
  workspace: Workspace,
  pack: PackFile,
  assets: Asset[],
): Promise<Survey> {
  const [first] = levelsOf(pack.outline);
  const text =
    first && (first.text ?? (await workspace.textOf(pack.pathOf(first.file)).catch(() => "")));
  return call("theme_survey", pack.text, text ?? "", assets);
}

export const faultText = (pack: PackFile, { line, message }: Fault): string =>
  `${pack.name}, line ${line}: ${message}`;

/** Throws at the first that is missing or broken. */
export async function checkedAssetsOf(workspace: Workspace, pack: PackFile): Promise<Asset[]> {
  const assets = await assetsOf(workspace, pack);
  const [fault] = (await surveyOf(workspace, pack, assets)).faults;
  if (fault) throw new Error(faultText(pack, fault));
  return assets;
}

/** Those that a bundle holds inside it. */
export function heldAssetsOf(pack: string): Asset[] {
  const files = filesOf(pack, true);
  return call("pack_assets", pack, files).map((bytes, i) => [files[i] ?? "", fromBase64(bytes)]);
}
