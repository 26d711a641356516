import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { counted, toggled } from "../../ui/words";
import type { PackEdit } from "../calls";
import { Field } from "../fields";
import { fileOf, folderOf, isCollection, isPack, textName } from "../files/names";
import { listedBy, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { GlyphButton } from "../icons";
import { Refusal, useTask } from "../task";
import { ChoiceCard } from "./cards";
import { useMatches } from "./finding";
import { Create } from "./questions";

interface Props {
  workspace: Workspace;
  pack: PackFile;
  chapter: number;
  onClose: () => void;
}

const LAST = -1;

/** Offers every level that the pack does not list yet, those in its own folder first. */
export function AddLevels({ workspace, pack, chapter, onClose }: Props): JSX.Element {
  const [chosen, setChosen] = useState<string[]>([]);
  const [typed, setTyped] = useState("");
  const [creating, setCreating] = useState(false);
  const folder = folderOf(pack.name);
  const isBeside = (name: string) => name.startsWith(folder);
  const listed = new Set(listedBy(pack.name, pack.text));
  const offered = workspace.names
    .filter((name) => !isPack(name) && !isCollection(name) && !listed.has(name))
    .sort((a, b) => Number(isBeside(b)) - Number(isBeside(a)));
  const shown = useMatches(workspace, offered, typed);

  const list = (names: string[]) => {
    const edit = (name: string): PackEdit => ["addLevel", chapter, name.slice(folder.length), LAST];
    pack.arrange(...names.map(edit));
    onClose();
  };
  const bring = async (name: string) =>
    isBeside(name)
      ? workspace.secure(name).then(() => name)
      : workspace.create(folder + fileOf(textName(name)), await workspace.textOf(name));
  const adding = useTask(async () => {
    const names = [];
    for (const name of chosen) names.push(await bring(name));
    list(names);
  });
  const copies = chosen.filter((name) => !isBeside(name)).length;

  if (creating) {
    const onMade = (name: string) => list([name]);
    return <Create {...{ workspace, folder, onMade, onClose }} what="level" />;
  }
  return (
    <Dialog title="Add levels" class="wide" onClose={onClose}>
      {offered.length > 0 && <Field label="Find by name" value={typed} onChange={setTyped} />}
      <ul class="file-cards picker" aria-label="Levels to add">
        {shown.map((name) => (
          <ChoiceCard
            key={name}
            workspace={workspace}
            name={name}
            on={chosen.includes(name)}
            onToggle={() => setChosen(toggled(chosen, name))}
          />
        ))}
      </ul>
      {!shown.length && (
        <p class="muted">
          {offered.length ? "No level has that name." : "Every level is in this pack already."}
        </p>
      )}
      {copies > 0 && (
        <p class="muted">
          {counted(copies, "level")} will be copied into {folder}, where the pack keeps its own.
        </p>
      )}
      <Refusal reason={adding.refusal} />
      <div class="row end wraps">
        <GlyphButton glyph="plus" onClick={() => setCreating(true)}>
          New level
        </GlyphButton>
        <Button disabled={!shown.length} onClick={() => setChosen(shown)}>
          Choose all
        </Button>
        <Button tone="primary" disabled={!chosen.length} onClick={adding.run}>
          Add {counted(chosen.length, "level")}
        </Button>
      </div>
    </Dialog>
  );
}
