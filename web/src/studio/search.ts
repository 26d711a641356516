/** Work in a worker, whose answer is only ever seen beside the question that it answers. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Args, CallName, Result } from "../core/calls";
import { CoreError, messageOf } from "../core/core";
import type { Progress } from "../core/instance";
import { Lane } from "../core/lane";
import type { Fault } from "../core/types";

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
}

export interface Pace {
  seconds: number;
  /** Waits this long for the question to stop changing. */
  restMs?: number;
}

export function failureOf(error: unknown): Search<never> {
  if (error instanceof CoreError) return { fault: error.fault, stopped: error.stopped };
  return { fault: { code: "failed", line: null, column: null, message: messageOf(error) } };
}

/** A worker that lasts as long as the component, started when it is first asked for. */
export function useLane(): () => Lane {
  const lane = useRef<Lane | null>(null);
  useEffect(() => () => lane.current?.close(), []);
  return () => {
    lane.current ??= new Lane();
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
  const lane = useLane();
  const question = [seconds, !args, ...(args ?? [])];
  const [latest, setLatest] = useState<[unknown[], Search<Result<Name>>] | null>(null);
  useLayoutEffect(() => {
    if (!args) return;
    const report = (search: Search<Result<Name>>) => setLatest([question, search]);
    const start = () => {
      let stage = "";
      const onProgress = (now: Progress) => {
        stage = now.stage;
        report(now.fraction > 0 ? { stage, progress: now.fraction } : { stage });
      };
      lane()
        .run(name, args, { seconds, onProgress })
        .then(
          (value) => value && report({ value }),
          (error) => report({ stage, ...failureOf(error) }),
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
