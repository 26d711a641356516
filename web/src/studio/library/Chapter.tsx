import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { PackContents, PackEntry } from "../../game/calls";
import { Button } from "../../ui/Button";
import type { PackEdit } from "../calls";
import { Field } from "../fields";
import type { PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { GlyphButton, GlyphIcon } from "../icons";
import { attempt } from "../notices";
import { AddLevels } from "./AddLevels";
import { FileCard } from "./cards";
import { Opening } from "./Opening";

interface ChapterProps {
  workspace: Workspace;
  pack: PackFile;
  outline: PackContents;
  index: number;
  arrange: (...edits: PackEdit[]) => void;
}

const LAST = -1;
const DRAGGED = "application/x-loopwright-level";

function Levels(props: ChapterProps): JSX.Element {
  const { workspace, pack, outline, index, arrange } = props;
  const [adding, setAdding] = useState(false);
  const [opening, setOpening] = useState<number | null>(null);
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
  const card = ({ file, optional, opens }: PackEntry, place: number) => {
    const level = first + place;
    const [atStart, atEnd] = [place === 0, place === levels.length - 1];
    return (
      <FileCard
        key={file}
        workspace={workspace}
        name={pack.pathOf(file)}
        draggable
        data-optional={optional}
        onDragStart={(event) => event.dataTransfer?.setData(DRAGGED, `${level}`)}
        {...takesDrops(place)}
      >
        <span class="card-number">{level + 1}</span>
        {opens && (
          <small class="card-opens">
            {optional && "Optional. "}
            {opens}
          </small>
        )}
        <div class="card-order">
          <Button
            icon="back"
            tone="quiet"
            label={`Move ${file} earlier`}
            disabled={atStart && index === 0}
            onClick={() => (atStart ? move(level, index - 1, LAST) : move(level, index, place - 1))}
          />
          <Button
            icon="fork"
            tone="quiet"
            label={`What opens ${file}`}
            onClick={() => setOpening(level)}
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
      </FileCard>
    );
  };
  return (
    <>
      <ol class="file-cards">
        {levels.map(card)}
        <li class="file-card adder" {...takesDrops(LAST)}>
          <button type="button" onClick={() => setAdding(true)}>
            <GlyphIcon glyph="plus" /> Add levels
          </button>
        </li>
      </ol>
      {opening !== null && (
        <Opening {...{ pack, outline }} level={opening} onClose={() => setOpening(null)} />
      )}
      {adding && (
        <AddLevels
          workspace={workspace}
          pack={pack}
          chapter={index}
          onClose={() => setAdding(false)}
        />
      )}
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
