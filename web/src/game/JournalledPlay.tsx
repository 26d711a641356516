import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Play, type PlayProps } from "../play/Play";
import type { Session } from "../play/session";
import { deeds } from "./calls";
import type { Journal } from "./journal";
import { SettingsButton } from "./Settings";

/** Counts the seconds that the page is in view. Returns a function that takes those so far. */
function useStopwatch(): () => number {
  const ms = useRef(0);
  const since = useRef<number | null>(performance.now());
  const settle = () => {
    const now = performance.now();
    ms.current += now - (since.current ?? now);
    since.current = document.hidden ? null : now;
  };
  useLayoutEffect(() => {
    document.addEventListener("visibilitychange", settle);
    return () => document.removeEventListener("visibilitychange", settle);
  }, []);
  return () => {
    settle();
    const seconds = Math.round(ms.current / 1000);
    ms.current -= 1000 * seconds;
    return seconds;
  };
}

/** Play, with progress saved and the log kept. Give each level its own `key`. */
export function JournalledPlay({
  journal,
  file,
  ...props
}: PlayProps & { journal: Journal; file: string }): JSX.Element {
  const level = { file, text: props.level };
  const { draft, shortest, outdated } = journal.record(file);
  const session = useRef<Session | null>(null);
  const takeSeconds = useStopwatch();
  const note = (deed: number, commands = "") => journal.note(level, deed, takeSeconds(), commands);
  return (
    <Play
      {...props}
      sessionRef={session}
      draft={draft}
      best={shortest}
      outdated={outdated}
      onTry={(commands) => note(deeds.try, commands)}
      onHint={() => note(deeds.hint)}
      onLeave={() => note(deeds.leave)}
      onDraft={(commands) => journal.keepDraft(file, commands)}
      onWin={(commands, par) => journal.keepWin(level, commands, par)}
    >
      {props.children}
      <SettingsButton journal={journal} logLevel={() => session.current?.leave()} />
    </Play>
  );
}
