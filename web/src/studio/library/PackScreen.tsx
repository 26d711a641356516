import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { messageOf } from "../../core/core";
import type { PackContents } from "../../game/calls";
import { Button } from "../../ui/Button";
import { Bar } from "../Bar";
import type { PackEdit } from "../calls";
import { Field } from "../fields";
import { unbundle } from "../files/bundles";
import { stemOf } from "../files/names";
import { levelsOf, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { GlyphButton } from "../icons";
import { showFile, showTheme, trail } from "../navigation";
import { attempt } from "../notices";
import { SaveState } from "../Saving";
import { SharePack } from "../Share";
import { Refusal, useTask } from "../task";
import { Chapter } from "./Chapter";

interface Props {
  workspace: Workspace;
  pack: PackFile;
}

function Bundled({ workspace, pack }: Props): JSX.Element {
  const { run, refusal } = useTask(async () => showFile(await unbundle(workspace, pack.text)));
  return (
    <div class="empty">
      <p>This pack holds its levels inside it. To edit them, make a copy with a file for each.</p>
      <Refusal reason={refusal} />
      <Button tone="primary" onClick={run}>
        Unpack a copy
      </Button>
    </div>
  );
}

function Outline({ workspace, pack, outline }: Props & { outline: PackContents }): JSX.Element {
  const arrange = (...edits: PackEdit[]) => attempt(() => pack.arrange(...edits));
  const key = (name: "title" | "author" | "intro" | "ending") => ({
    value: outline[name],
    onChange: (value: string) => attempt(() => pack.type(["set", name, value])),
  });
  if (levelsOf(outline).some(({ text }) => text !== null)) {
    return <Bundled workspace={workspace} pack={pack} />;
  }
  return (
    <>
      <div class="columns">
        <Field label="Title" {...key("title")} />
        <Field label="Author" {...key("author")} />
        <Field label="Opening story" lines={2} {...key("intro")} />
        <Field label="Ending" lines={2} {...key("ending")} />
      </div>
      <Refusal reason={pack.orderFault} />
      {outline.chapters.map((_, index) => (
        <Chapter key={index} {...{ workspace, pack, outline, index, arrange }} />
      ))}
      <div class="page-actions">
        <GlyphButton
          glyph="plus"
          onClick={() => arrange(["addChapter", outline.chapters.length, "New chapter"])}
        >
          Add a chapter
        </GlyphButton>
      </div>
    </>
  );
}

export function PackScreen({ workspace, pack }: Props): JSX.Element {
  const [sharing, setSharing] = useState(false);
  trail.pack = pack.name;
  const { outline, mistake } = useMemo(() => {
    try {
      return { outline: pack.outline };
    } catch (error) {
      return { mistake: messageOf(error) };
    }
  }, [pack.text]);
  return (
    <>
      <Bar
        title={outline?.title || stemOf(pack.name)}
        file={pack.name}
        note={<SaveState workspace={workspace} file={pack} />}
      >
        <Button
          icon="undo"
          tone="quiet"
          label="Undo"
          repeats
          disabled={!pack.canUndo}
          onClick={() => pack.undo()}
        />
        <GlyphButton
          glyph="brush"
          label="Theme"
          disabled={!outline}
          onClick={() => showTheme(pack.name)}
        >
          <span class="wide-only">Theme</span>
        </GlyphButton>
        <Button icon="download" tone="primary" disabled={!outline} onClick={() => setSharing(true)}>
          Export
        </Button>
      </Bar>
      <main class="page">
        {outline ? (
          <Outline workspace={workspace} pack={pack} outline={outline} />
        ) : (
          <div class="section mend">
            <Refusal reason={mistake} />
            <Field
              label="The pack as text"
              lines={20}
              value={pack.text}
              onChange={(text) => pack.replace(text)}
            />
          </div>
        )}
      </main>
      {sharing && <SharePack workspace={workspace} pack={pack} onClose={() => setSharing(false)} />}
    </>
  );
}
