import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PackContents } from "../../game/calls";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { counted, toggled } from "../../ui/words";
import type { PackEdit } from "../calls";
import { Chip, Field } from "../fields";
import { folderOf, isPack, levelsOf, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { GlyphButton, GlyphIcon } from "../icons";
import { attempt } from "../notices";
import { LevelCard } from "./LevelCard";

interface ChapterProps {
  workspace: Workspace;
  pack: PackFile;
  outline: PackContents;
  index: number;
  arrange: (...edits: PackEdit[]) => void;
}

const LAST = -1;
const DRAGGED = "application/x-loopwright-level";

/** Offers the levels beside and below the pack that it does not list yet. */
function AddLevels(props: ChapterProps & { onClose: () => void }): JSX.Element {
  const { workspace, pack, outline, index, arrange, onClose } = props;
  const [chosen, setChosen] = useState<string[]>([]);
  const folder = folderOf(pack.name);
  const listed = new Set(levelsOf(outline).map(({ file }) => file));
  const files = [...workspace.stamps.keys()]
    .filter((name) => name.startsWith(folder) && !isPack(name))
    .map((name) => name.slice(folder.length))
    .filter((file) => !listed.has(file));
  const add = () => {
    arrange(...chosen.map((file): PackEdit => ["addLevel", index, file]));
    onClose();
  };
  return (
    <Dialog title="Add levels" onClose={onClose}>
      <div class="pills">
        {files.map((file) => (
          <Chip
            key={file}
            on={chosen.includes(file)}
            onClick={() => setChosen(toggled(chosen, file))}
          >
            {file}
          </Chip>
        ))}
      </div>
      {!files.length && (
        <p class="muted">Every saved level in the pack’s folder is in it already.</p>
      )}
      <div class="row end">
        <Button disabled={!files.length} onClick={() => setChosen(files)}>
          Choose all
        </Button>
        <Button tone="primary" disabled={!chosen.length} onClick={add}>
          Add {counted(chosen.length, "level")}
        </Button>
      </div>
    </Dialog>
  );
}

function Levels(props: ChapterProps): JSX.Element {
  const { workspace, pack, outline, index, arrange } = props;
  const [adding, setAdding] = useState(false);
  const { chapters } = outline;
  const levels = chapters[index]?.levels ?? [];
  const first = chapters.slice(0, index).flatMap((chapter) => chapter.levels).length;
  const move = (level: number, chapter: number, place: number) =>
    arrange(["moveLevel", level, chapter, place]);
  const takesDrops = (place: number): JSX.HTMLAttributes<HTMLLIElement> => ({
    onDragOver: (event) => event.dataTransfer?.types.includes(DRAGGED) && event.preventDefault(),
    onDrop(event) {
      const level = event.dataTransfer?.getData(DRAGGED);
      if (level) move(Number(level), index, place);
    },
  });
  const card = (file: string, place: number) => {
    const level = first + place;
    const [atStart, atEnd] = [place === 0, place === levels.length - 1];
    return (
      <LevelCard
        key={file}
        workspace={workspace}
        name={pack.pathOf(file)}
        draggable
        onDragStart={(event) => event.dataTransfer?.setData(DRAGGED, `${level}`)}
        {...takesDrops(place)}
      >
        <span class="card-number">{level + 1}</span>
        <div class="card-order">
          <Button
            icon="back"
            tone="quiet"
            label={`Move ${file} earlier`}
            disabled={atStart && index === 0}
            onClick={() => (atStart ? move(level, index - 1, LAST) : move(level, index, place - 1))}
          />
          <Button
            icon="close"
            tone="quiet"
            label={`Take ${file} out of the pack`}
            onClick={() => arrange(["removeLevel", level])}
          />
          <Button
            icon="next"
            tone="quiet"
            label={`Move ${file} later`}
            disabled={atEnd && index === chapters.length - 1}
            onClick={() => (atEnd ? move(level, index + 1, 0) : move(level, index, place + 1))}
          />
        </div>
      </LevelCard>
    );
  };
  return (
    <>
      <ol class="file-cards">
        {levels.map(({ file }, place) => card(file, place))}
        <li class="file-card adder" {...takesDrops(LAST)}>
          <button type="button" onClick={() => setAdding(true)}>
            <GlyphIcon glyph="plus" /> Add levels
          </button>
        </li>
      </ol>
      {adding && <AddLevels {...props} onClose={() => setAdding(false)} />}
    </>
  );
}

export function Chapter(props: ChapterProps): JSX.Element {
  const { pack, outline, index, arrange } = props;
  const key = (name: "title" | "text") => ({
    value: outline.chapters[index]?.[name] ?? "",
    onChange: (value: string) => attempt(() => pack.type(["setChapter", index, name, value])),
  });
  const mover = (to: number) => ({
    disabled: !outline.chapters[to],
    onClick: () => arrange(["moveChapter", index, to]),
  });
  return (
    <section class="chapter-card" aria-label={`Chapter ${index + 1}`}>
      <div class="row wraps">
        <Field label={`Chapter ${index + 1}`} {...key("title")} />
        <Field label="Its story" lines={1} {...key("text")} />
        <div class="pills">
          <GlyphButton glyph="up" tone="quiet" label="Move the chapter up" {...mover(index - 1)} />
          <GlyphButton
            glyph="down"
            tone="quiet"
            label="Move the chapter down"
            {...mover(index + 1)}
          />
          <Button
            icon="trash"
            tone="quiet"
            label="Remove the chapter"
            onClick={() => arrange(["removeChapter", index])}
          />
        </div>
      </div>
      <Levels {...props} />
    </section>
  );
}
