import { useEffect, useState } from "preact/hooks";
import { call } from "../../core/core";
import { wordsOf } from "../../ui/words";
import { isCollection, isPack, stemOf } from "../files/names";
import type { Workspace } from "../files/workspace";

/** The name that a file's text gives itself; "" if it has none or cannot be read. */
export function titleIn(name: string, text: string): string {
  try {
    if (isCollection(name)) return call("collection_outline", name, text).title;
    if (isPack(name)) return call("pack_arrange", text).outline.title;
    return call("level_name", text) ?? "";
  } catch {
    return "";
  }
}

export const titleOf = (workspace: Workspace, name: string): Promise<string> =>
  workspace
    .textOf(name)
    .then((text) => titleIn(name, text))
    .catch(() => "");

/** Each file's title, or its stem until that is known and where it has none. */
export function useTitles(workspace: Workspace, names: string[]): (name: string) => string {
  const [titles, setTitles] = useState(new Map<string, string>());
  useEffect(() => {
    const stop = new AbortController();
    Promise.all(names.map(async (name) => [name, await titleOf(workspace, name)] as const)).then(
      (found) => stop.signal.aborted || setTitles(new Map(found)),
    );
    return () => stop.abort();
  }, [String(names.map((name) => [name, workspace.stamps.get(name)]))]);
  return (name) => titles.get(name) || stemOf(name);
}

const plain = (text: string): string => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** The files that have every typed word in their title or their path. */
export function useMatches(workspace: Workspace, names: string[], typed: string): string[] {
  const words = wordsOf(plain(typed));
  const title = useTitles(workspace, words.length ? names : []);
  return names.filter((name) =>
    words.every((word) => plain(`${title(name)} ${name}`).includes(word)),
  );
}
