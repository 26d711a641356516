import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Sprite } from "../../board/Sprite";
import { Button } from "../../ui/Button";
import { pickFiles } from "../../ui/files";
import { go } from "../../ui/route";
import { GameButton } from "../Bar";
import { Field, Section } from "../fields";
import { folderOf, isPack } from "../files/pack-file";
import { stemOf, textName, type Workspace } from "../files/workspace";
import { GlyphButton, GlyphIcon } from "../icons";
import { fileAddress, showFile, trail } from "../navigation";
import { attempt } from "../notices";
import { Generate } from "./Generate";
import { importFiles, OPENABLE } from "./import";
import { LevelCard } from "./LevelCard";
import { Create, OpenLink, Remove } from "./questions";

interface Props {
  workspace: Workspace;
}

type Asking = { create: "level" | "pack" } | { remove: string } | "generate" | "link" | null;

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
          <small class="warn">pack</small>
          <small class="muted">{name.slice(folderOf(name).length)}</small>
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
  trail.pack = undefined;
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
        <GameButton />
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
          <Button icon="link" onClick={() => ask("link")}>
            Open a link
          </Button>
          <GlyphButton glyph="chart" onClick={() => go("studio", "playtests")}>
            Playtests
          </GlyphButton>
        </div>
        <Shelves workspace={workspace} ask={ask} />
      </main>
      {asking === "link" && <OpenLink {...shared} />}
      {asking === "generate" && <Generate {...shared} />}
      {question && "create" in question && <Create {...shared} what={question.create} />}
      {question && "remove" in question && <Remove {...shared} name={question.remove} />}
    </>
  );
}
