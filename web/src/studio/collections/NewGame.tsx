/** Starts a PuzzleScript game, from a starter or from pasted text. */
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Thumbnail } from "../../board/Thumbnail";
import { call } from "../../core/core";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Field } from "../fields";
import type { Workspace } from "../files/workspace";
import { importGame } from "../library/import";
import { showFile } from "../navigation";
import { Refusal, useTask } from "../task";

const starters = Object.values(
  import.meta.glob<string>("../../../../levels/starters/*.txt", {
    query: "?raw",
    import: "default",
    eager: true,
  }),
);

/** A starter's first comment says what it shows. */
const summaryOf = (text: string): string => /^\(([^.)]*)/m.exec(text)?.[1] ?? "";

function Starter({ text, start }: { text: string; start: () => void }): JSX.Element {
  const { title, levels } = useMemo(() => call("collection_outline", "", text), [text]);
  return (
    <li class="file-card starter">
      <button type="button" onClick={start}>
        <Thumbnail level={levels.at(-1) ?? ""} />
        <strong>{title}</strong>
        <small class="muted">{summaryOf(text)}</small>
      </button>
    </li>
  );
}

export function NewGame(props: { workspace: Workspace; onClose: () => void }): JSX.Element {
  const [pasted, setPasted] = useState("");
  const { run, refusal } = useTask(async (text: string) =>
    showFile(await importGame(props.workspace, text)),
  );
  return (
    <Dialog title="New game" class="wide" onClose={props.onClose}>
      <p class="muted">A game has rules of its own, in PuzzleScript. Change one of these.</p>
      <ul class="file-cards starters">
        {starters.map((text) => (
          <Starter key={text} text={text} start={() => run(text)} />
        ))}
      </ul>
      <div class="section mend">
        <Field
          label="Or paste a game, an exported PuzzleScript page or Sokoban levels"
          lines={3}
          value={pasted}
          onChange={setPasted}
        />
        <Refusal reason={refusal} />
        <Button tone="primary" disabled={!pasted.trim()} onClick={() => run(pasted)}>
          Open it
        </Button>
      </div>
    </Dialog>
  );
}
