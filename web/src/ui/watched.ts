import { useLayoutEffect, useReducer } from "preact/hooks";

/** State that lives outside components, which redraw when it calls `changed`. */
export class Watched {
  readonly watchers = new Set<() => void>();

  protected changed(): void {
    for (const watcher of this.watchers) watcher();
  }
}

export function useWatched<Subject extends Watched>(subject: Subject): Subject {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => {
    const watcher = () => redraw();
    subject.watchers.add(watcher);
    return () => subject.watchers.delete(watcher);
  }, [subject]);
  return subject;
}
