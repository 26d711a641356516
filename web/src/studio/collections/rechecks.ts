/** After each change of a collection, asks of every level whether it can still be won. */
import { useEffect, useState } from "preact/hooks";
import type { Lane } from "../../core/lane";
import { inOrder } from "../../core/parallel";
import type { StillWins } from "../calls";
import type { CollectionFile } from "../files/collection-file";
import { failureOf, REDRAW_MS } from "../search";

export interface Recheck {
  name: string;
  verdict: "winnable" | "unwinnable" | "unknown" | "no verdict" | "not playable";
  /** Of its stated solutions or, with none, of the win that was found before the change. */
  kept?: StillWins;
  reason?: string;
}

/** Every level gets a quick try before any gets a longer one. */
const SECONDS_EACH = [0.25, 5];

/** By the level's text. */
const known = new WeakMap<CollectionFile, Map<string, Recheck>>();

/** Null if it was cancelled. */
async function recheck(lane: Lane, file: CollectionFile, level: number, seconds: number) {
  const text = file.levels[level] ?? "";
  const found: Recheck = { name: "", verdict: "winnable" };
  try {
    const name = await lane.run("level_name", [text]);
    if (text !== file.levels[level]) return null;
    found.name = name ?? "";
    const kept = await lane.run("still_wins", [text, file.firstWins.get(level) ?? ""], { seconds });
    if (kept === null) return null;
    found.kept = kept;
    if (kept?.wins) return found;
    const win = await lane.run("any_win", [text], { seconds });
    if (win === null) return null;
    if (win && !file.firstWins.has(level)) file.firstWins.set(level, win);
    found.verdict = win === undefined ? "unwinnable" : "winnable";
  } catch (error) {
    const { fault, stopped } = failureOf(error);
    found.verdict =
      fault?.code === "unsupported" ? "no verdict" : stopped ? "unknown" : "not playable";
    found.reason = `${fault?.line ? `line ${fault.line}: ` : ""}${fault?.message}`;
  }
  return found;
}

/** One for each level; undefined until it is known of the text as it is now. */
export function useRechecks(file: CollectionFile): (Recheck | undefined)[] {
  const [, redraw] = useState({});
  const { levels, outline } = file;
  useEffect(() => {
    const old = known.get(file);
    const results = new Map([...(old ?? [])].filter(([text]) => levels.includes(text)));
    known.set(file, results);
    const stop = new AbortController();
    let timer: number | undefined;
    const show = () => {
      timer = undefined;
      redraw({});
    };
    const run = async () => {
      for (const seconds of SECONDS_EACH) {
        const checkLevel = async (lane: Lane, level: number) => {
          const text = levels[level] ?? "";
          if ((results.get(text)?.verdict ?? "unknown") !== "unknown") return;
          const found = await recheck(lane, file, level, seconds);
          if (!found || stop.signal.aborted) return;
          if (found.verdict === "unknown" && seconds !== SECONDS_EACH.at(-1)) return;
          results.set(text, found);
          if (!timer) timer = window.setTimeout(show, REDRAW_MS);
        };
        for await (const _ of inOrder(checkLevel, () => levels.length, stop.signal));
      }
    };
    run();
    return () => stop.abort();
  }, [file, outline]);
  return levels.map((text) => known.get(file)?.get(text));
}
