import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../core/core";
import { sentence } from "../ui/words";

export interface Task<Given extends unknown[]> {
  run: (...given: Given) => void;
  /** Why it failed the last time. */
  refusal: string | undefined;
}

/** What a dialog is for. It is done once, however often it is asked for, unless it fails. */
export function useTask<Given extends unknown[] = []>(
  task: (...given: Given) => Promise<unknown>,
): Task<Given> {
  const begun = useRef(false);
  const [refusal, setRefusal] = useState<string>();
  const run = (...given: Given) => {
    if (begun.current) return;
    begun.current = true;
    task(...given).catch((error) => {
      begun.current = false;
      setRefusal(messageOf(error));
    });
  };
  return { run, refusal };
}

export function Refusal({ reason }: { reason: string | undefined }): JSX.Element | null {
  return reason ? (
    <p class="bad" role="alert">
      {sentence(reason)}
    </p>
  ) : null;
}
