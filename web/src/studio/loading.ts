import { useEffect, useState } from "preact/hooks";
import { messageOf } from "../core/core";

/** Neither is there until the promise settles. */
export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/** Loads afresh whenever `key` changes. What was loaded for another key is never returned. */
export function useLoaded<Value>(
  key: string,
  load: (wanted: AbortSignal) => Promise<Value>,
): Loaded<Value> {
  const [latest, setLatest] = useState<[string, Loaded<Value>] | null>(null);
  useEffect(() => {
    const stop = new AbortController();
    load(stop.signal).then(
      (value) => stop.signal.aborted || setLatest([key, { value }]),
      (error) => stop.signal.aborted || setLatest([key, { error: messageOf(error) }]),
    );
    return () => stop.abort();
  }, [key]);
  return latest?.[0] === key ? latest[1] : {};
}
