/** The theme screen's panels, but for that of the sprites. */
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { cssColour, svgAddress } from "../../board/sheet";
import { Button } from "../../ui/Button";
import { capital } from "../../ui/words";
import { Field } from "../fields";
import { levelsOf } from "../files/pack-file";
import { attempt } from "../notices";
import { heldAssetsOf } from "./assets";
import type { ThemeEditor } from "./editing";
import { FileField } from "./FileField";

interface PanelProps {
  editor: ThemeEditor;
}

export function NamesPanel({ editor }: PanelProps): JSX.Element {
  const { kinds, sprites } = editor.survey;
  const pieces = ["actor", "item", "tile"].flatMap((wanted) =>
    kinds.filter(({ category }) => category === wanted),
  );
  const pictureOf = (kind: string) =>
    sprites.find(([id]) => id === kind || id.startsWith(`${kind}-`))?.[1] ?? "";
  return (
    <>
      <p class="muted">Give an unusual plural after a comma: wolf, wolves.</p>
      {pieces.map(({ name }) => (
        <div key={name} class="theme-row">
          <img src={svgAddress(pictureOf(name))} alt="" />
          <Field
            label={name === "player" ? "hero" : name}
            value={editor.line("name", name)?.value ?? ""}
            onChange={(value) => editor.type("name", name, value)}
          />
          {editor.faultOf("name", name) && <p class="bad">{editor.faultOf("name", name)}</p>}
        </div>
      ))}
    </>
  );
}

export function ColoursPanel({ editor }: PanelProps): JSX.Element {
  return (
    <>
      <p class="muted">Start with the first three. Those that you leave alone follow them.</p>
      <div class="theme-colours">
        {Object.entries(editor.survey.colours).map(([role, colour]) => {
          const own = editor.line("colour", role)?.value;
          return (
            <div key={role} class="theme-row">
              <label>
                <input
                  type="color"
                  value={/^#[\da-f]{6}$/i.test(own ?? "") ? own : cssColour(colour)}
                  onInput={({ currentTarget }) => editor.type("colour", role, currentTarget.value)}
                />
                {capital(role)}
              </label>
              {own && (
                <Button
                  icon="undo"
                  tone="quiet"
                  label={`Reset ${role}`}
                  onClick={() => editor.set("colour", role, "")}
                />
              )}
            </div>
          );
        })}
      </div>
    </>
  );
}

let audition: HTMLAudioElement | undefined;

/** Plays a file, or stops it if it is playing. */
async function listen({ workspace, pack }: ThemeEditor, file: string): Promise<void> {
  const wasPlaying = audition?.title === file && !audition.paused;
  audition?.pause();
  URL.revokeObjectURL(audition?.src ?? "");
  if (wasPlaying) return;
  const [, held] = heldAssetsOf(pack.text).find(([name]) => name === file) ?? [];
  const bytes = held ?? (await workspace.bytesOf(pack.pathOf(file)));
  audition = Object.assign(new Audio(URL.createObjectURL(new Blob([bytes as BlobPart]))), {
    title: file,
  });
  await audition.play().catch((error: Error) => {
    // To be stopped before it has begun is no fault.
    if (error.name !== "AbortError") throw new Error(`this browser cannot play ${file}`);
  });
}

const SOUND_LABELS: Record<string, string> = {
  command: "Every command, each at its own pitch",
  other: "All of ours that are left",
};

export function SoundsPanel({ editor }: PanelProps): JSX.Element {
  const { sounds, kinds } = editor.survey;
  const commands = kinds.flatMap(({ name, category }) =>
    category === "command" ? `command-${name}` : [],
  );
  useLayoutEffect(() => () => audition?.pause(), []);
  const unnamed = (subject: string) =>
    subject.startsWith("command-") ? "As every command" : editor.line("sound", "other")?.value;
  const row = (key: "music" | "sound", subject: string, label: string) => {
    const line = editor.line(key, subject);
    return (
      <FileField
        key={label}
        editor={editor}
        label={label}
        of={[key, subject]}
        placeholder={key === "music" ? "None" : unnamed(subject)}
      >
        <Button
          icon="play"
          label={`Listen to ${label}`}
          disabled={!line?.names_file || !!editor.faultOf(key, subject)}
          onClick={() => attempt(() => listen(editor, line?.value ?? ""))}
        />
      </FileField>
    );
  };
  return (
    <>
      <p class="muted">WAV, Ogg Vorbis or MP3. Type “none” for silence.</p>
      {row("music", "", "Music")}
      {[...sounds, ...commands].map((name) => row("sound", name, SOUND_LABELS[name] ?? name))}
    </>
  );
}

export type Passage = "foreword" | "afterword";

interface StoryPanelProps extends PanelProps {
  /** The designer has turned to the title, or to one of a level's texts. */
  onTurn: (level: number | null, passage?: Passage) => void;
}

export function StoryPanel({ editor, onTurn }: StoryPanelProps): JSX.Element {
  const { pack } = editor;
  return (
    <>
      <div onFocusIn={() => onTurn(null)}>
        <FileField
          editor={editor}
          label="Title picture"
          of={["picture", ""]}
          placeholder="The hero in a loop"
        />
      </div>
      {levelsOf(pack.outline).map((level, index) =>
        (["foreword", "afterword"] as const).map((passage) => (
          <div key={level.file + passage} onFocusIn={() => onTurn(index, passage)}>
            <Field
              label={`${passage === "foreword" ? "Before" : "After"} ${level.file}`}
              lines={2}
              value={level[passage]}
              onChange={(text) => attempt(() => pack.type(["setStory", index, passage, text]))}
            />
          </div>
        )),
      )}
    </>
  );
}
