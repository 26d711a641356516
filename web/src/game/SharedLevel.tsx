import { edition } from "@edition";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { call, messageOf } from "../core/core";
import { Play } from "../play/Play";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { go } from "../ui/route";
import { JournalledPlay } from "./JournalledPlay";
import { Journal } from "./journal";

const SHARED = "Shared levels";

/** A level from a link. Its solution is a spoiler, so it waits to be asked for. */
export function SharedLevel({ code }: { code: string }): JSX.Element {
  const [watching, setWatching] = useState(false);
  const journal = useMemo(() => new Journal({ identity: SHARED, title: SHARED }), []);
  const shared = useMemo(() => {
    try {
      return call("share_read", code);
    } catch (error) {
      return messageOf(error);
    }
  }, [code]);
  if (typeof shared === "string") {
    return (
      <Problem title="This link does not open" message={shared}>
        <Button onClick={() => go()}>Go to the game</Button>
      </Problem>
    );
  }
  const { level, solution } = shared;
  if (watching) {
    return (
      <Play
        level={level}
        commands={solution}
        place="Their solution"
        onExit={() => setWatching(false)}
      />
    );
  }
  return (
    <JournalledPlay
      journal={journal}
      file={`link-${code.slice(-6)}.level`}
      level={level}
      onExit={() => go()}
    >
      {solution && (
        <Button icon="play" label="Watch their solution" onClick={() => setWatching(true)} />
      )}
      {edition.Studio && (
        <Button
          icon="pencil"
          label="Open in the studio"
          tone="quiet"
          onClick={() => go("studio", "shared", code)}
        />
      )}
    </JournalledPlay>
  );
}
