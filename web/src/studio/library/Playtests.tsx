import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { PlaytestReport } from "../../game/PlaytestReport";
import { Button } from "../../ui/Button";
import { pickFiles } from "../../ui/files";
import { useWatched } from "../../ui/watched";
import { counted, wordsOf } from "../../ui/words";
import { Bar } from "../Bar";
import { Section, Working } from "../fields";
import { bundle } from "../files/bundles";
import { isCollection, isPack } from "../files/names";
import type { Workspace } from "../files/workspace";
import { useLoaded } from "../loading";
import { attempt } from "../notices";
import { useSearch } from "../search";
import { TestPlay } from "../TestPlay";
import { Refusal } from "../task";
import { ChoiceCard } from "./cards";
import { importFiles } from "./import";
import { LOG_EXTENSION, logs, testerOf } from "./logs";

const PACE = { seconds: 120 };

function LogList(): JSX.Element {
  const { all, testers } = logs;
  return (
    <Section title="Logs">
      <ul class="cards logs" aria-label="Logs">
        {all.map((log) => (
          <li key={log.text} class="card">
            <div class="card-text">
              <span>{log.name}</span>
              <small class="muted">
                Tester {testers.indexOf(testerOf(log)) + 1} · {counted(log.levels, "level")}
                {log.game && ` of ${log.game}`}
              </small>
            </div>
            <Button
              icon="close"
              tone="quiet"
              label={`Remove ${log.name}`}
              onClick={() => logs.remove(log)}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}

function Report({ workspace }: { workspace: Workspace }): JSX.Element {
  /** A pack whose levels stand in for those that were played, or "". */
  const [against, setAgainst] = useState("");
  const [watched, watch] = useState<[level: string, commands: string] | null>(null);
  const packs = workspace.names.filter((name) => isPack(name) || isCollection(name));
  const texts = useMemo(() => logs.all.map(({ text }) => text), [logs.all]);
  const pack = useLoaded(against, async () => against && bundle(workspace, against));
  const search = useSearch("playtest", pack.value === undefined ? null : [pack.value, texts], PACE);
  const refusal = pack.error ?? search.fault?.message;
  return (
    <>
      {packs.length > 0 && (
        <details class="section">
          <summary>
            Replay the logs on{" "}
            {against ? `${against} as it is now` : "the levels as they were played"}
          </summary>
          <ul class="file-cards" aria-label="Packs">
            {packs.map((name) => (
              <ChoiceCard
                key={name}
                workspace={workspace}
                name={name}
                on={name === against}
                onToggle={() => setAgainst(name === against ? "" : name)}
              />
            ))}
          </ul>
        </details>
      )}
      <Refusal reason={refusal} />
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
  const testers = useWatched(logs).testers.length;
  const open = async () => importFiles(workspace, await pickFiles(LOG_EXTENSION, true));
  return (
    <>
      <Bar title="Playtests" note={<small class="muted">{counted(testers, "tester")}</small>}>
        <Button
          icon="trash"
          tone="quiet"
          label="Close the logs"
          disabled={!testers}
          onClick={() => logs.remove(...logs.all)}
        />
        <Button icon="upload" tone="primary" onClick={() => attempt(open)}>
          Open logs
        </Button>
      </Bar>
      <main class="page">
        {testers ? (
          <>
            <LogList />
            <Report workspace={workspace} />
          </>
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
