/** A pack as one playable file, once its levels are known to be winnable. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../core/core";
import type { ExportVerdict } from "../game/calls";
import { exportGame } from "../game/export";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";
import { counted, sentence } from "../ui/words";
import { Section, Working } from "./fields";
import { arranged } from "./files/pack-file";
import { useLoaded } from "./loading";
import { fileAddress } from "./navigation";
import { usePackCheck } from "./pack-check";
import type { Search } from "./search";
import { Refusal } from "./task";

interface ExportProps {
  stem: string;
  /** Makes the bundled pack. */
  bundle: () => Promise<string>;
  /** The name on the shelf of one of its levels, if there is somewhere to go and mend it. */
  pathOf?: (file: string) => string;
  /** The button beside the game's. */
  other: (pack: string | undefined) => JSX.Element;
}

const bars = ({ verdict }: ExportVerdict): boolean =>
  verdict === "unwinnable" || verdict === "broken";

/** As on the command line, a game with no title is called after its file. */
const titled = (pack: string, stem: string): string =>
  call("pack_arrange", pack).outline.title ? pack : arranged(pack, ["set", "title", stem]);

function Readiness(
  props: { check: Search<ExportVerdict[]> } & Pick<ExportProps, "pathOf">,
): JSX.Element {
  const { check, pathOf } = props;
  if (check.fault) {
    return (
      <p class="warn">{sentence(`not every level could be checked: ${check.fault.message}`)}</p>
    );
  }
  if (!check.value) return <Working>Checking that every level can be won…</Working>;
  const doubts = check.value.filter(({ verdict }) => verdict !== "winnable");
  if (!doubts.length) {
    return (
      <p class="muted">
        Every level can be won. The game is one file that works offline, ready for itch.io or a
        tester.
      </p>
    );
  }
  const barred = doubts.filter(bars).length;
  return (
    <>
      <p class={barred ? "bad" : "warn"} role="alert">
        {barred
          ? `It cannot be a game yet: ${counted(barred, "level")} cannot be won.`
          : `Play ${counted(doubts.length, "level")} through before you send it out.`}
      </p>
      <ul class="remarks" aria-label="Levels in doubt">
        {doubts.map((doubt) => {
          const title = doubt.name || doubt.file;
          return (
            <li key={doubt.file}>
              <span class={bars(doubt) ? "bad" : "warn"}>
                <Icon name="warning" />
              </span>
              <span>
                {pathOf ? <a href={fileAddress(pathOf(doubt.file))}>{title}</a> : title}:{" "}
                {doubt.message}
              </span>
            </li>
          );
        })}
      </ul>
    </>
  );
}

export function ExportGame({ stem, bundle, pathOf, other }: ExportProps): JSX.Element {
  const { value: pack, error: unbundled } = useLoaded(stem, bundle);
  const check = usePackCheck(pack);
  const { value: game, error } = useLoaded(
    pack ?? "",
    async () => pack && exportGame(titled(pack, stem)),
  );
  const [trying, setTrying] = useState(false);
  // The check says which level is at fault, so a refusal waits for it.
  const checked = check.fault || check.value?.every((level) => !bars(level));
  const refusal = unbundled ?? (checked ? error : undefined);
  const passed = check.value ? !check.value.some(bars) : check.stopped;
  return (
    <Section title="Files">
      <div class="page-actions">
        <Button
          icon="download"
          disabled={!game || !passed}
          onClick={() => game && download(`${stem}.html`, game, "text/html")}
        >
          Game (.html)
        </Button>
        {other(pack)}
        <Button icon="play" disabled={!game} onClick={() => setTrying(true)}>
          Try it
        </Button>
      </div>
      {refusal ? (
        <Refusal reason={`it cannot be a game yet: ${refusal}`} />
      ) : (
        <Readiness check={check} pathOf={pathOf} />
      )}
      {trying && (
        <Dialog title="As players will see it" class="trial" onClose={() => setTrying(false)}>
          <iframe title="The exported game" srcdoc={game} />
        </Dialog>
      )}
    </Section>
  );
}
