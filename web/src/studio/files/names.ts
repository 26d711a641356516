/** The names of files on a shelf: paths with "/" between folders. */

export const isPack = (name: string): boolean => /\.pack$/i.test(name);

/** A PuzzleScript game or a Sokoban collection. */
export const isCollection = (name: string): boolean => /\.(txt|xsb|sok)$/i.test(name);

/** A pack's picture or sound. */
export const isAsset = (name: string): boolean => /\.(png|svg|wav|ogg|mp3)$/i.test(name);

/** Levels count from 0 here, and from 1 in names. */
export const innerName = (whole: string, level: number): string => `${whole}#${level + 1}`;

/** The collection and the level that a name such as "fox.txt#3" stands for. */
export function placeWithin(name: string): [whole: string, level: number] | null {
  const [, whole = "", number] = /^(.*)#(\d+)$/.exec(name) ?? [];
  return isCollection(whole) ? [whole, Number(number) - 1] : null;
}

/** The part of a path up to its last "/", with that. */
export const folderOf = (name: string): string => name.slice(0, name.lastIndexOf("/") + 1);

export const fileOf = (name: string): string => name.slice(folderOf(name).length);

/** With its dot. */
export const extensionOf = (name: string): string => /\.[^./]*$/.exec(name)?.[0] ?? "";

/** "a/first.level" gives "first", and "world.ldtk#Cave" gives "world-Cave". */
export const stemOf = (name: string): string =>
  fileOf(name).replace(/\.[^.#]*#?([^.]*)$/, (_, inner) => inner && `-${inner}`);

/** Whatever a file's own format, the studio holds a single level as a .level. */
export function textName(name: string, suffix = ""): string {
  const extension = isPack(name) || isCollection(name) ? extensionOf(name).toLowerCase() : ".level";
  return `${folderOf(name)}${stemOf(name)}${suffix}${extension}`;
}

/** "a.level", "a-2.level" and so on, for a `number` from 1. */
export const numbered = (name: string, number: number): string =>
  number === 1 ? name : name.replace(/(\.[^./]*)?$/, `-${number}$1`);

/** A name for a file, from a title. */
export const slugOf = (title: string): string =>
  title
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 60) ?? "level";

/** A typed path in its one spelling. Throws if a pack could not list it, or a disk hold it. */
export function tidyName(typed: string): string {
  const parts = typed.split(/[/\\]/).map((part) => part.trim());
  if (parts.some((part) => part.startsWith("."))) {
    throw new Error("a file or folder needs a name that does not begin with a dot");
  }
  const mark = /[:*?"<>|]/.exec(typed)?.[0];
  if (mark) throw new Error(`a file's name cannot have ${mark} in it`);
  return parts.filter(Boolean).join("/");
}
