import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call } from "../../core/core";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { useWatched } from "../../ui/watched";
import { counted } from "../../ui/words";
import { Bar } from "../Bar";
import { ExportGame } from "../ExportGame";
import type { CollectionFile } from "../files/collection-file";
import { extensionOf, innerName, stemOf } from "../files/names";
import { levelsOf } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { trail } from "../navigation";
import { downloadFile, SaveState } from "../Saving";
import { Tabs } from "../Tabs";
import { LevelCards } from "./LevelChecks";
import { RuleNeeds } from "./RuleNeeds";
import { SourceEditor } from "./SourceEditor";

const TABS = ["Levels", "Rules needed"] as const;

function Export({ file, onClose }: { file: CollectionFile; onClose: () => void }): JSX.Element {
  const bundle = () => call("collection_bundle", file.name, file.text);
  const pathOf = (wanted: string) => {
    const levels = levelsOf(call("pack_arrange", bundle()).outline);
    return innerName(
      file.name,
      levels.findIndex((level) => level.file === wanted),
    );
  };
  return (
    <Dialog title={`Export ${counted(file.levels.length, "level")}`} onClose={onClose}>
      <ExportGame
        stem={stemOf(file.name)}
        bundle={async () => bundle()}
        pathOf={pathOf}
        other={() => (
          <Button icon="download" onClick={() => downloadFile(file)}>
            Source ({extensionOf(file.name)})
          </Button>
        )}
      />
    </Dialog>
  );
}

/** A game or a Sokoban collection: its text, beside its levels. */
export function CollectionScreen(props: {
  workspace: Workspace;
  file: CollectionFile;
}): JSX.Element {
  const file = useWatched(props.file);
  const [exporting, setExporting] = useState(false);
  const [tab, setTab] = useState<(typeof TABS)[number]>("Levels");
  const [line, setLine] = useState<number | null>(null);
  trail.pack = undefined;
  return (
    <>
      <Bar title={file.title || stemOf(file.name)} file={file.name} note={<SaveState {...props} />}>
        <Button icon="download" tone="primary" onClick={() => setExporting(true)}>
          Export
        </Button>
      </Bar>
      <main class="collection">
        <SourceEditor file={file} line={line} />
        <div class="collection-levels">
          <Tabs tabs={file.isGame ? TABS : TABS.slice(0, 1)} current={tab} onChange={setTab}>
            {tab === "Levels" ? (
              <LevelCards file={file} />
            ) : (
              <RuleNeeds file={file} showLine={setLine} />
            )}
          </Tabs>
        </div>
      </main>
      {exporting && <Export file={file} onClose={() => setExporting(false)} />}
    </>
  );
}
