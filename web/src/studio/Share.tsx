/** Ways to get a level or a pack to people. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Link } from "../play/ShareDialog";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { download } from "../ui/files";
import { Switch } from "../ui/Switch";
import { store } from "../ui/storage";
import { useWatched } from "../ui/watched";
import { counted } from "../ui/words";
import type { PackEdit, Way } from "./calls";
import { ExportGame } from "./ExportGame";
import { Field, Section } from "./fields";
import { bundleWhole } from "./files/bundles";
import type { LevelFile } from "./files/level-file";
import { slugOf, stemOf } from "./files/names";
import { arranged, levelsOf, type PackFile } from "./files/pack-file";
import type { Workspace } from "./files/workspace";
import { downloadFile } from "./Saving";
import { emptyPack } from "./starters";
import { borrowedTheme } from "./theme/wearing";

const PAGE_KEY = "studio/link-page";

interface LevelProps {
  workspace: Workspace;
  file: LevelFile;
  /** The solution to offer with the link. */
  way: Way | undefined;
  onClose: () => void;
}

export function ShareLevel({ workspace, file, way, onClose }: LevelProps): JSX.Element {
  const [solved, setSolved] = useState(false);
  const page = useWatched(store).get(PAGE_KEY);
  const stem = stemOf(file.name);
  const solution = (solved && way?.commands.join(" ")) || "";
  const edits: PackEdit[] = [
    ["removeChapter", 0],
    ["addLevel", -1, `${slugOf(stem)}.level`, -1],
    ["texts", [file.text]],
  ];
  const alone = async () =>
    arranged(
      emptyPack(file.title || stem, stem),
      ...edits,
      ...(await borrowedTheme(workspace, file.name)),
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
      <ExportGame
        stem={stem}
        bundle={alone}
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
      <ExportGame
        pathOf={(file) => pack.pathOf(file)}
        stem={stem}
        bundle={() => bundleWhole(workspace, pack)}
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
