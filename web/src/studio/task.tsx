import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../core/core";
import { sentence } from "../ui/words";

export interface Task {
  run: () => void;
  /** Why it failed the last time. */
  refusal: string | undefined;
}

/** What a dialog is for. It is done once, however often it is asked for, unless it fails. */
export function useTask(task: () => Promise<unknown>): Task {
  const begun = useRef(false);
  const [refusal, setRefusal] = useState<string>();
  const run = () => {
    if (begun.current) return;
    begun.current = true;
    task().catch((error) => {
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
