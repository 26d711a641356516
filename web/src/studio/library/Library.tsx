import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Sprite } from "../../board/Sprite";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { pickFiles } from "../../ui/files";
import { go } from "../../ui/route";
import { Field, Section } from "../fields";
import { folderOf, isPack } from "../files/pack-file";
import { slugOf, stemOf, textName, type Workspace } from "../files/workspace";
import { GlyphButton, GlyphIcon } from "../icons";
import { fileAddress, showFile } from "../navigation";
import { attempt } from "../notices";
import { emptyPack, emptyRoom } from "../starters";
import { Generate } from "./Generate";
import { importFiles, OPENABLE } from "./import";
import { LevelCard } from "./LevelCard";

interface Props {
  workspace: Workspace;
}

type Asking = { create: "level" | "pack" } | { remove: string } | "generate" | null;

function Create({
  workspace,
  what,
  onClose,
}: Props & { what: "level" | "pack"; onClose: () => void }): JSX.Element {
  const [typed, setTyped] = useState("");
  const title = typed.trim() || "Untitled";
  const name = `${slugOf(title)}.${what}`;
  const onSubmit = (event: Event) => {
    event.preventDefault();
    const text = what === "level" ? emptyRoom(title) : emptyPack(title);
    attempt(async () => showFile(await workspace.create(name, text)));
  };
  return (
    <Dialog title={`New ${what}`} onClose={onClose}>
      <form class="section" onSubmit={onSubmit}>
        <Field label="Name" value={typed} onChange={setTyped} placeholder="Untitled" autofocus />
        <Button type="submit" tone="primary">
          Create
        </Button>
      </form>
    </Dialog>
  );
}

function Remove({
  workspace,
  name,
  onClose,
}: Props & { name: string; onClose: () => void }): JSX.Element {
  const remove = () => {
    attempt(() => workspace.remove(name));
    onClose();
  };
  return (
    <Dialog title={`Delete ${name}?`} onClose={onClose}>
      <p>It is removed from this browser for good.</p>
      <div class="row end">
        <Button onClick={onClose}>Keep it</Button>
        <Button icon="trash" onClick={remove}>
          Delete
        </Button>
      </div>
    </Dialog>
  );
}

function Shelves({ workspace, ask }: Props & { ask: (asking: Asking) => void }): JSX.Element {
  const [filter, setFilter] = useState("");
  const all = workspace.names;
  const names = all.filter((name) => name.toLowerCase().includes(filter.trim().toLowerCase()));
  const duplicate = async (name: string) =>
    showFile(await workspace.create(textName(name), await workspace.textOf(name)));
  const buttons = (name: string) => (
    <div class="card-buttons">
      {!isPack(name) && (
        <GlyphButton
          glyph="copy"
          tone="quiet"
          label={`Duplicate ${name}`}
          onClick={() => attempt(() => duplicate(name))}
        />
      )}
      {workspace.shelf.remove && (
        <Button
          icon="trash"
          tone="quiet"
          label={`Delete ${name}`}
          onClick={() => ask({ remove: name })}
        />
      )}
    </div>
  );
  const card = (name: string) =>
    isPack(name) ? (
      <li key={name} class="file-card pack">
        <a href={fileAddress(name)}>
          <div class="thumbnail">
            <GlyphIcon glyph="pack" />
          </div>
          <strong>{stemOf(name)}</strong>
          <small class="muted">pack</small>
        </a>
        {buttons(name)}
      </li>
    ) : (
      <LevelCard key={name} workspace={workspace} name={name}>
        {buttons(name)}
      </LevelCard>
    );
  const packsFirst = names.toSorted((a, b) => Number(isPack(b)) - Number(isPack(a)));
  return (
    <>
      {all.length > 12 && <Field label="Find by file name" value={filter} onChange={setFilter} />}
      {[...new Set(names.map(folderOf))].sort().map((folder) => (
        <Section key={folder} title={folder.slice(0, -1) || "Levels"}>
          <ul class="file-cards">
            {packsFirst.filter((name) => folderOf(name) === folder).map(card)}
          </ul>
        </Section>
      ))}
      {!names.length && <p class="empty">No levels here. Make one, or drop some on the page.</p>}
    </>
  );
}

export function Library({ workspace }: Props): JSX.Element {
  const [asking, ask] = useState<Asking>(null);
  const shared = { workspace, onClose: () => ask(null) };
  const open = async () => importFiles(workspace, await pickFiles(OPENABLE, true));
  const question = typeof asking === "object" ? asking : null;
  return (
    <>
      <header class="bar">
        <span class="bar-logo">
          <Sprite id="logo" />
        </span>
        <div class="bar-title">
          <h1>Loopwright Studio</h1>
          <small class="muted">{workspace.folder || "Kept in this browser"}</small>
        </div>
        <Button icon="play" tone="quiet" onClick={() => go("")}>
          The game
        </Button>
      </header>
      <main class="page">
        <div class="page-actions">
          <GlyphButton glyph="plus" tone="primary" onClick={() => ask({ create: "level" })}>
            New level
          </GlyphButton>
          <GlyphButton glyph="wand" onClick={() => ask("generate")}>
            Generate
          </GlyphButton>
          <GlyphButton glyph="pack" onClick={() => ask({ create: "pack" })}>
            New pack
          </GlyphButton>
          <Button icon="upload" onClick={() => attempt(open)}>
            Open files
          </Button>
          <GlyphButton glyph="chart" onClick={() => go("studio", "playtests")}>
            Playtests
          </GlyphButton>
        </div>
        <Shelves workspace={workspace} ask={ask} />
      </main>
      {asking === "generate" && <Generate {...shared} />}
      {question && "create" in question && <Create {...shared} what={question.create} />}
      {question && "remove" in question && <Remove {...shared} name={question.remove} />}
    </>
  );
}
