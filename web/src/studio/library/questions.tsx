/** The library's small dialogs. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { Form } from "../../ui/Form";
import { Field } from "../fields";
import type { Librarian } from "../files/librarian";
import { extensionOf, fileOf, folderOf, isCollection, slugOf, tidyName } from "../files/names";
import type { Workspace } from "../files/workspace";
import { useLoaded } from "../loading";
import { showFile } from "../navigation";
import { tell } from "../notices";
import { emptyPack, emptyRoom } from "../starters";
import { Refusal, useTask } from "../task";
import { titleOf } from "./finding";
import { importLink } from "./import";

interface Props {
  workspace: Workspace;
  onClose: () => void;
}

interface QuestionProps {
  title: string;
  verb: string;
  act: () => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

function Question({ title, verb, act, onClose, children }: QuestionProps): JSX.Element {
  const { run, refusal } = useTask(() => act());
  return (
    <Dialog title={title} onClose={onClose}>
      <Form class="section" onSubmit={run}>
        {children}
        <Refusal reason={refusal} />
        <Button type="submit" tone="primary">
          {verb}
        </Button>
      </Form>
    </Dialog>
  );
}

interface CreateProps extends Props {
  what: "level" | "pack";
  folder?: string;
  onMade?: (name: string) => void;
}

export function Create(props: CreateProps): JSX.Element {
  const { workspace, what, folder = "", onMade = showFile, onClose } = props;
  const [typed, setTyped] = useState("");
  const title = typed.trim() || "Untitled";
  const act = async () => {
    const text = (what === "level" ? emptyRoom : emptyPack)(title);
    onMade(await workspace.create(`${folder}${slugOf(title)}.${what}`, text));
  };
  return (
    <Question title={`New ${what}`} verb="Create" act={act} onClose={onClose}>
      <Field label="Name" value={typed} onChange={setTyped} autofocus />
    </Question>
  );
}

export function OpenLink({ workspace, onClose }: Props): JSX.Element {
  const [link, setLink] = useState("");
  const act = async () => showFile(await importLink(workspace, link.trim()));
  return (
    <Question title="Open a shared level" verb="Open" act={act} onClose={onClose}>
      <Field label="Link" value={link} onChange={setLink} autofocus />
    </Question>
  );
}

interface FileProps extends Props {
  librarian: Librarian;
  name: string;
}

/** A file's title, and the titles of the packs that list it. */
function useFacts({ workspace, librarian, name }: FileProps) {
  return useLoaded(name, async () => {
    const packs = (await librarian.listingsOf(name)).map(
      async ({ pack }) => `“${(await titleOf(workspace, pack)) || fileOf(pack)}”`,
    );
    return {
      title: await titleOf(workspace, name),
      packs: new Intl.ListFormat("en").format(await Promise.all(packs)),
    };
  }).value;
}

function RenameForm(props: FileProps & { title: string; packs: string }): JSX.Element {
  const { workspace, librarian, name, packs, onClose } = props;
  const extension = extensionOf(name);
  const oldStem = fileOf(name).slice(0, -extension.length);
  const [title, setTitle] = useState(props.title);
  const [typedStem, setStem] = useState<string | null>(null);
  const [folder, setFolder] = useState(folderOf(name).slice(0, -1));
  const follows = title.trim() && oldStem === slugOf(props.title);
  const stem = typedStem ?? (follows ? slugOf(title) : oldStem);
  const act = async () => {
    const file = stem.trim().endsWith(extension) ? stem : stem.trim() + extension;
    const moves = stem !== oldStem || `${folder && `${folder}/`}` !== folderOf(name);
    const to = moves ? tidyName(`${folder}/${file}`) : name;
    await librarian.rename(name, to, title.trim() === props.title ? null : title.trim());
    onClose();
  };
  const folders = [...new Set(workspace.names.map((other) => folderOf(other).slice(0, -1)))];
  return (
    <Question title="Rename or move" verb="Rename" act={act} onClose={onClose}>
      {!isCollection(name) && <Field label="Name" value={title} onChange={setTitle} autofocus />}
      <div class="row">
        <Field
          label="Folder"
          value={folder}
          placeholder="the top one"
          suggestions={folders.filter(Boolean)}
          onChange={setFolder}
        />
        <Field label={`File (${extension})`} value={stem} onChange={setStem} />
      </div>
      {packs && <p class="muted">It keeps its place in {packs}.</p>}
    </Question>
  );
}

export function Rename(props: FileProps): JSX.Element | null {
  const facts = useFacts(props);
  return facts ? <RenameForm {...props} {...facts} /> : null;
}

export function Remove(props: FileProps): JSX.Element | null {
  const { workspace, librarian, name, onClose } = props;
  const facts = useFacts(props);
  const act = async () => {
    await librarian.remove(name);
    tell(`${fileOf(name)} is deleted. Undo brings it back.`);
    onClose();
  };
  if (!facts) return null;
  return (
    <Question title={`Delete ${facts.title || fileOf(name)}?`} verb="Delete" {...{ act, onClose }}>
      <p>
        {name} {workspace.folder ? "goes to .loopwright-trash" : "is removed from this browser"}
        {facts.packs && `, and leaves ${facts.packs}`}. You can undo this while the page is open.
      </p>
    </Question>
  );
}
