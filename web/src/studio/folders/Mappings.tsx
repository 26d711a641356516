/** Drafting and editing the mappings through which a game's own files are read as levels. */
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { call } from "../../core/core";
import type { Fault } from "../../core/types";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { storage, tryStoring } from "../../ui/storage";
import { counted, sentence } from "../../ui/words";
import type { Kind } from "../calls";
import { Working } from "../fields";
import { extensionOf, fileOf, folderOf } from "../files/names";
import { ABSENT, type Stored } from "../files/saving";
import type { Workspace } from "../files/workspace";
import { useLoaded } from "../loading";
import { SourceText } from "../SourceText";
import { failureOf } from "../search";
import { Refusal, useTask } from "../task";

declare module "../../core/calls" {
  interface Calls {
    kinds(level: ""): Answered<{ kinds: Kind[] }>;
    /** Throws its first mistake. */
    mapping_check(text: string): undefined;
  }
}

/** A choice is a mapping, or else a file or a folder to draft one from. */
function mappingFor(choice: string): string {
  const extension = extensionOf(fileOf(choice));
  return `${extension ? choice.slice(0, -extension.length) : `${choice}loopwright`}.mapping`;
}

function mistakeIn(text: string): Fault | undefined {
  try {
    return call("mapping_check", text);
  } catch (error) {
    return failureOf(error).fault;
  }
}

/** What is typed is noted in the browser until it is saved, with the version that it began from. */
const noteOf = (workspace: Workspace, choice: string): string =>
  `loopwright.studio.1.mapping:${workspace.key}/${mappingFor(choice)}`;

async function load(workspace: Workspace, choice: string): Promise<Stored> {
  const noted = storage?.getItem(noteOf(workspace, choice));
  if (noted) return JSON.parse(noted);
  const stored = await workspace.shelf.read(mappingFor(choice));
  if (stored !== ABSENT) return stored;
  return { ...ABSENT, text: (await workspace.shelf.draftMapping?.(choice)) ?? "" };
}

interface Props {
  workspace: Workspace;
  onClose: () => void;
}

interface EditorProps extends Props {
  choice: string;
  start: Stored;
  reload: () => void;
}

function Editor({ workspace, choice, start, reload, onClose }: EditorProps): JSX.Element {
  const [text, setText] = useState(start.text);
  const [name, note] = [mappingFor(choice), noteOf(workspace, choice)];
  const fault = mistakeIn(text);
  const type = (typed: string) => {
    setText(typed);
    tryStoring(note, JSON.stringify({ ...start, text: typed }));
  };
  const { run: save, refusal } = useTask(async () => {
    if (!(await workspace.shelf.write(name, text, start.version)))
      throw new Error(`${name} was changed elsewhere. Copy what you need, and discard the rest`);
    storage?.removeItem(note);
    await workspace.poll();
    onClose();
  });
  const discard = () => {
    storage?.removeItem(note);
    reload();
  };
  return (
    <>
      <SourceText label="The mapping" text={text} isInvalid={!!fault} fault={fault} onType={type} />
      <Refusal reason={refusal} />
      <div class="row">
        <Button tone="primary" onClick={() => save()}>
          Save {name}
        </Button>
        {storage?.getItem(note) && <Button onClick={discard}>Discard my changes</Button>}
      </div>
    </>
  );
}

const namesOfPieces = (): string =>
  call("kinds", "")
    .report.kinds.flatMap(({ name, layer }) => (layer ? [name] : []))
    .join(", ");

/** The fullest first, since that is likeliest to be the levels. */
function byFolder(names: string[]): [folder: string, names: string[]][] {
  const folders = new Map<string, string[]>(names.map((name) => [folderOf(name), []]));
  for (const name of names) folders.get(folderOf(name))?.push(name);
  return [...folders].sort(([, a], [, b]) => b.length - a.length);
}

export function Mappings({ workspace, onClose }: Props): JSX.Element {
  const { mappings, unread } = workspace;
  const folders = byFolder(unread);
  const [choice, choose] = useState(mappings[0] ?? folders[0]?.[0] ?? "");
  const [loads, setLoads] = useState(0);
  const { value, error } = useLoaded(`${loads} ${choice}`, () => load(workspace, choice));
  const pieces = useMemo(namesOfPieces, []);
  const option = (name: string, label = name) => (
    <option key={name} value={name}>
      {label}
    </option>
  );
  return (
    <Dialog title="Read a game’s own files" class="mappings" onClose={onClose}>
      <p class="muted">
        A mapping says which of the game’s nodes, tiles and numbers is which piece. Check each line
        of a draft, and put a value or a piece in place of each “?”. The pieces are {pieces}.
      </p>
      <select
        aria-label="The mapping, or the files to draft one from"
        value={choice}
        onChange={({ currentTarget }) => choose(currentTarget.value)}
      >
        {mappings.map((name) => option(name))}
        {folders.map(([folder, names]) => (
          <optgroup key={folder} label={folder || "The top folder"}>
            {option(folder, `Draft from all the levels in ${folder || "the top folder"}`)}
            {names.map((name) => option(name, `Draft from ${fileOf(name)}`))}
          </optgroup>
        ))}
      </select>
      {error && <p role="alert">{sentence(error)}</p>}
      {!value && !error && <Working>Reading…</Working>}
      {value && (
        <Editor
          {...{ workspace, choice, onClose }}
          start={value}
          reload={() => setLoads(loads + 1)}
        />
      )}
    </Dialog>
  );
}

/** Without it, a game's folder would only look empty. */
export function UnreadNote({ workspace }: { workspace: Workspace }): JSX.Element | false {
  const { mappings, unread } = workspace;
  return (
    !mappings.length &&
    unread.length > 0 && (
      <p class="muted">
        Not shown: {counted(unread.length, "file")} such as {byFolder(unread)[0]?.[1][0]}. If your
        levels are scenes, resources, JSON or CSV, press Mappings to say how they are read.
      </p>
    )
  );
}
