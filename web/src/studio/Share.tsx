/** Ways to get a level or a pack to people. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../core/core";
import { exportGame } from "../game/export";
import { Link } from "../play/ShareDialog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/files";
import { Switch } from "../ui/Switch";
import { store } from "../ui/storage";
import { useWatched } from "../ui/watched";
import { counted, sentence } from "../ui/words";
import type { PackEdit, Way } from "./calls";
import { Field, Section } from "./fields";
import type { LevelFile } from "./files/level-file";
import { levelsOf, type PackFile } from "./files/pack-file";
import { slugOf, stemOf, type Workspace } from "./files/workspace";
import { useLoaded } from "./loading";
import { downloadFile } from "./Saving";
import { emptyPack } from "./starters";

const PAGE_KEY = "studio/link-page";

interface GameProps {
  stem: string;
  /** Makes the bundled pack. */
  bundle: () => Promise<string>;
  /** The button beside the game's. */
  other: (pack: string | undefined) => JSX.Element;
}

function GameFile({ stem, bundle, other }: GameProps): JSX.Element {
  const { value: pack, error: unbundled } = useLoaded(stem, bundle);
  const { value: game, error } = useLoaded(pack ?? "", async () => {
    if (pack) call("pack_verify", pack);
    return pack && exportGame(pack);
  });
  const [trying, setTrying] = useState(false);
  const refusal = unbundled ?? error;
  return (
    <Section title="Files">
      <div class="page-actions">
        <Button
          icon="download"
          disabled={!game}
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
        <p class="bad" role="alert">
          {sentence(`it cannot be a game yet: ${refusal}`)}
        </p>
      ) : (
        <p class="muted">The game is one file that works offline, ready for itch.io or a tester.</p>
      )}
      {trying && (
        <Dialog title="As players will see it" class="trial" onClose={() => setTrying(false)}>
          <iframe title="The exported game" srcdoc={game} />
        </Dialog>
      )}
    </Section>
  );
}

interface LevelProps {
  file: LevelFile;
  /** The solution to offer with the link. */
  way: Way | undefined;
  onClose: () => void;
}

export function ShareLevel({ file, way, onClose }: LevelProps): JSX.Element {
  const [solved, setSolved] = useState(false);
  const page = useWatched(store).get(PAGE_KEY);
  const stem = stemOf(file.name);
  const solution = (solved && way?.commands.join(" ")) || "";
  const edits: PackEdit[] = [
    ["removeChapter", 0],
    ["addLevel", -1, `${slugOf(stem)}.level`],
    ["texts", [file.text]],
  ];
  const bundle = async () =>
    edits.reduce(
      (pack, edit) => call("pack_arrange", pack, ...edit).text,
      emptyPack(file.value("name") || stem),
    );
  return (
    <Dialog title="Share this level" onClose={onClose}>
      <Section title="Link">
        {way && (
          <Switch label="Include a solution" on={solved} onToggle={() => setSolved(!solved)} />
        )}
        <Field
          label="The address of a game that you have put online, so that a click opens it"
          value={page}
          placeholder="https://…"
          onChange={(address) => store.set(PAGE_KEY, address.trim())}
        />
        <Link
          key={page + solution}
          level={file.text}
          solution={solution}
          page={page || undefined}
        />
      </Section>
      <GameFile
        stem={stem}
        bundle={bundle}
        other={() => (
          <Button icon="download" onClick={() => downloadFile(file)}>
            Level (.level)
          </Button>
        )}
      />
    </Dialog>
  );
}

interface PackProps {
  workspace: Workspace;
  pack: PackFile;
  onClose: () => void;
}

export function SharePack({ workspace, pack, onClose }: PackProps): JSX.Element {
  const stem = stemOf(pack.name);
  return (
    <Dialog title={`Export ${counted(levelsOf(pack.outline).length, "level")}`} onClose={onClose}>
      <GameFile
        stem={stem}
        bundle={() => workspace.bundle(pack)}
        other={(bundled) => (
          <Button
            icon="download"
            disabled={!bundled}
            onClick={() => bundled && download(`${stem}.pack`, bundled)}
          >
            Pack (.pack)
          </Button>
        )}
      />
    </Dialog>
  );
}
