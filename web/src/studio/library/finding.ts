import { useEffect, useState } from "preact/hooks";
import { call } from "../../core/core";
import { wordsOf } from "../../ui/words";
import { isPack, stemOf } from "../files/names";
import type { Workspace } from "../files/workspace";

function titleIn(name: string, text: string): string | null {
  return isPack(name) ? call("pack_arrange", text).outline.title : call("level_name", text);
}

/** The name that a level or a pack gives itself; "" if it has none or cannot be read. */
export const titleOf = (workspace: Workspace, name: string): Promise<string> =>
  workspace
    .textOf(name)
    .then((text) => titleIn(name, text) ?? "")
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
