import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { PlaytestReport } from "../../game/PlaytestReport";
import { Button } from "../../ui/Button";
import { pickFiles } from "../../ui/files";
import { useWatched } from "../../ui/watched";
import { counted, sentence, wordsOf } from "../../ui/words";
import { Bar } from "../Bar";
import { Choice, Working } from "../fields";
import { isPack } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { useLoaded } from "../loading";
import { attempt } from "../notices";
import { useSearch } from "../search";
import { TestPlay } from "../TestPlay";
import { importFiles } from "./import";
import { LOG_EXTENSION, logs } from "./logs";

const AS_PLAYED = "the levels as they were played";
const PACE = { seconds: 120 };

function Report({ workspace }: { workspace: Workspace }): JSX.Element {
  const [against, setAgainst] = useState(AS_PLAYED);
  const [watched, watch] = useState<[level: string, commands: string] | null>(null);
  const packs = workspace.names.filter(isPack);
  const pack = useLoaded(against, async () =>
    against === AS_PLAYED ? "" : workspace.bundle(await workspace.openPack(against)),
  );
  const search = useSearch(
    "playtest",
    pack.value === undefined ? null : [pack.value, logs.texts],
    PACE,
  );
  const refusal = pack.error ?? search.fault?.message;
  return (
    <>
      {packs.length > 0 && (
        <Choice
          label="Replay the logs on"
          choices={[AS_PLAYED, ...packs]}
          value={against}
          onChange={setAgainst}
        />
      )}
      {refusal && (
        <p class="bad" role="alert">
          {sentence(refusal)}
        </p>
      )}
      {!refusal && !search.value && <Working>Replaying…</Working>}
      {search.value && (
        <PlaytestReport report={search.value} onWatch={(...played) => watch(played)} />
      )}
      {watched && (
        <TestPlay text={watched[0]} commands={wordsOf(watched[1])} onClose={() => watch(null)} />
      )}
    </>
  );
}

export function Playtests({ workspace }: { workspace: Workspace }): JSX.Element {
  const testers = useWatched(logs).texts.length;
  const open = async () => importFiles(workspace, await pickFiles(LOG_EXTENSION, true));
  return (
    <>
      <Bar title="Playtests" note={<small class="muted">{counted(testers, "tester")}</small>}>
        <Button
          icon="trash"
          tone="quiet"
          label="Close the logs"
          disabled={!testers}
          onClick={() => logs.clear()}
        />
        <Button icon="upload" tone="primary" onClick={() => attempt(open)}>
          Open logs
        </Button>
      </Bar>
      <main class="page">
        {testers ? (
          <Report workspace={workspace} />
        ) : (
          <div class="empty">
            <h2>See how people really play</h2>
            <ol class="steps">
              <li>Export a level or a pack as a game, and send it to testers.</li>
              <li>Each saves a playtest log from the game’s settings, and sends it back.</li>
              <li>
                Drop the logs here for solve rates, places where people gave up, and solutions that
                you did not intend.
              </li>
            </ol>
          </div>
        )}
      </main>
    </>
  );
}
