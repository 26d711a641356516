/** Whether each level of a pack can be won, found on all the workers. */
import { useEffect, useState } from "preact/hooks";
import type { Lane } from "../core/lane";
import { inOrder, WORKERS } from "../core/parallel";
import type { ExportVerdict } from "../game/calls";
import { failureOf, type Search } from "./search";

const SECONDS = 30;
/** Later levels take longer, so there are more parts than workers. */
const PARTS = 4 * WORKERS;
/** A part that starts when the time is up can still play its levels' solutions. */
const LEAST_SECONDS = 1;

async function check(pack: string, wanted: AbortSignal): Promise<ExportVerdict[]> {
  const began = performance.now();
  const checkPart = (lane: Lane, part: number) => {
    const seconds = Math.max(
      SECONDS - Math.floor((performance.now() - began) / 1000),
      LEAST_SECONDS,
    );
    return lane.run("export_verdicts", [pack, part, PARTS], { seconds });
  };
  const verdicts: ExportVerdict[] = [];
  for await (const part of inOrder(checkPart, () => PARTS, wanted)) verdicts.push(...(part ?? []));
  return verdicts;
}

export function usePackCheck(pack: string | undefined): Search<ExportVerdict[]> {
  const [latest, setLatest] = useState<[string, Search<ExportVerdict[]>] | null>(null);
  useEffect(() => {
    if (!pack) return;
    const stop = new AbortController();
    check(pack, stop.signal)
      .then((value) => ({ value }), failureOf)
      .then((search) => stop.signal.aborted || setLatest([pack, search]));
    return () => stop.abort();
  }, [pack]);
  return latest && latest[0] === pack ? latest[1] : {};
}
