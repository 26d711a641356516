/** Work in a worker, whose answer is only ever seen beside the question that it answers. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Args, CallName, Result } from "../core/calls";
import { CoreError, messageOf } from "../core/core";
import { Lane } from "../core/lane";
import { callPeers } from "../core/parallel";
import type { Count, Fault } from "../core/types";
import type { Progress } from "../core/worker";

/** Neither `value` nor `fault` is there while the search runs. */
export interface Search<Value> {
  value?: Value;
  fault?: Fault;
  /** Whether the fault is a limit and not the level's own. */
  stopped?: boolean;
  /** From 0 to 1, when the search can tell. */
  progress?: number;
  /** What it last said of itself, also after a fault. */
  stage?: string;
  /** The winning loops of each length that it has counted, also after a fault. */
  byLength?: Count[];
  /** What it has found so far, while it runs. */
  early?: Value;
}

export interface Pace {
  seconds: number;
  /** Waits this long for the question to stop changing. */
  restMs?: number;
}

/** Drawing the screen again takes time from the search. */
export const REDRAW_MS = 100;

export function failureOf(error: unknown): Search<never> {
  if (error instanceof CoreError) return { fault: error.fault, stopped: error.stopped };
  return { fault: { code: "failed", line: null, column: null, message: messageOf(error) } };
}

/** The calls whose work is divided among all the workers. */
const DIVIDED: CallName[] = ["glance", "suggest"];

/** A lane that lasts as long as the component. */
function useLane(divided: boolean): () => Lane {
  const lane = useRef<Lane | null>(null);
  useEffect(() => () => lane.current?.cancel(), []);
  return () => {
    lane.current ??= divided ? new Lane(callPeers) : new Lane();
    return lane.current;
  };
}

const sameQuestion = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.every((arg, i) => arg === b[i]);

/** Runs the call whenever its arguments change, cancelling the last one. Null asks nothing. */
export function useSearch<Name extends CallName>(
  name: Name,
  args: Args<Name> | null,
  { seconds, restMs }: Pace,
): Search<Result<Name>> {
  const lane = useLane(DIVIDED.includes(name));
  const question = [seconds, !args, ...(args ?? [])];
  const [latest, setLatest] = useState<[unknown[], Search<Result<Name>>] | null>(null);
  useLayoutEffect(() => {
    if (!args) return;
    const report = (search: Search<Result<Name>>) => setLatest([question, search]);
    const start = () => {
      let known: Search<Result<Name>> = {};
      const learn = (more: typeof known) => {
        known = { ...known, ...more };
        report(known);
      };
      let shownAt = performance.now();
      const onProgress = ({ stage, fraction, by_length }: Progress) => {
        const isNews = stage !== known.stage || performance.now() - shownAt > REDRAW_MS;
        if (by_length.length > (known.byLength?.length ?? 0))
          known = { ...known, byLength: by_length };
        known = { ...known, stage, progress: fraction > 0 ? fraction : undefined };
        if (!isNews) return;
        shownAt = performance.now();
        report(known);
      };
      lane()
        .run(name, args, { seconds, onProgress, onEarly: (early) => learn({ early }) })
        .then(
          (value) => value && report({ value }),
          (error) => learn({ early: undefined, ...failureOf(error) }),
        );
    };
    const timer = restMs ? setTimeout(start, restMs) : void start();
    return () => {
      clearTimeout(timer);
      lane().cancel();
    };
  }, question);
  return latest && sameQuestion(question, latest[0]) ? latest[1] : {};
}
