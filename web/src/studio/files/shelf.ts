/** Where files are kept: a folder on disk, or this browser's storage. An asset's text is base64. */
import type { Stored } from "./saving";

export interface Listing {
  /** The folder's path or name, or "" in the browser. */
  folder: string;
  /** Tells it from other folders, if that does not. */
  key?: string;
  /** A stamp changes whenever its file does. */
  files: { name: string; stamp: string }[];
  /** Only a folder has these. */
  mappings?: string[];
  /** Other tools' files that gave no level, as they may for want of a mapping. */
  unread?: string[];
}

/** A failure after which the request may or may not have been carried out. */
export class NoAnswer extends Error {}

export const NAME_TAKEN = "another file has that name";

/** Failures are thrown, with a message for the designer. Nothing replaces a file unawares. */
export interface Shelf {
  list(): Promise<Listing>;
  /** ABSENT if there is no such file. */
  read(name: string): Promise<Stored>;
  /**
   * Resolves to what would now be read, or to null, writing nothing, if the file is not at version
   * `over`.
   */
  write(name: string, text: string, over: string): Promise<Stored | null>;
  move(name: string, to: string): Promise<void>;
  /** Resolves to a function that brings the file back. */
  remove(name: string): Promise<() => Promise<void>>;
  /** From one of `unread`, or from a folder: "" or a name that ends in "/". */
  draftMapping?(from: string): Promise<string>;
}

/** What one open file needs of its shelf. */
export type Store = Pick<Shelf, "read" | "write" | "move">;
