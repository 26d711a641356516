import type { Count } from "../core/types";

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: Count, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${Number(count) === 1 ? "" : "s"}`;

/** A message of the library as a sentence. A file's name that begins it keeps its case. */
export const sentence = (text: string): string =>
  (/^\S+\.\w/.test(text) ? text : capital(text)).replace(/[^.?!]$/, "$&.");

export const wordsOf = (text: string): string[] => text.split(/[\s,]+/).filter(Boolean);

/** The list with the item added or, if it is there, taken out. */
export const toggled = <Item>(list: Item[], item: Item): Item[] =>
  list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
