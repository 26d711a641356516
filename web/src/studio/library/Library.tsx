import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Sprite } from "../../board/Sprite";
import { Button } from "../../ui/Button";
import { download, pickFiles } from "../../ui/files";
import { go } from "../../ui/route";
import { useWatched } from "../../ui/watched";
import { comboOf, isField } from "../actions";
import { GameButton } from "../Bar";
import { NewGame } from "../collections/NewGame";
import { Field, Section } from "../fields";
import { zipOf } from "../files/archive";
import type { Librarian } from "../files/librarian";
import { folderOf, isPack } from "../files/names";
import type { Workspace } from "../files/workspace";
import { FolderButtons, StorageNote } from "../folders/Folders";
import { Mappings, UnreadNote } from "../folders/Mappings";
import { GlyphButton } from "../icons";
import { showFile, trail } from "../navigation";
import { attempt, tell } from "../notices";
import { FileCard } from "./cards";
import { useMatches } from "./finding";
import { Generate } from "./Generate";
import { importFiles, importGame, OPENABLE } from "./import";
import { Create, OpenLink, Remove, Rename } from "./questions";

interface Props {
  workspace: Workspace;
  librarian: Librarian;
}

type Asking =
  | { to: "generate" | "link" | "game" | "mappings" }
  | { to: "create"; what: "level" | "pack" }
  | { to: "rename" | "remove"; name: string };

function Shelves(props: Props & { ask: (asking: Asking) => void }): JSX.Element {
  const { workspace, librarian, ask } = props;
  const [typed, setTyped] = useState("");
  const all = workspace.names;
  const names = useMatches(workspace, all, typed);
  const card = (name: string) => (
    <FileCard key={name} workspace={workspace} name={name}>
      <div class="card-buttons">
        <Button
          icon="pencil"
          tone="quiet"
          label={`Rename or move ${name}`}
          onClick={() => ask({ to: "rename", name })}
        />
        {!isPack(name) && (
          <GlyphButton
            glyph="copy"
            tone="quiet"
            label={`Duplicate ${name}`}
            onClick={() => attempt(() => librarian.duplicate(name))}
          />
        )}
        <Button
          icon="trash"
          tone="quiet"
          label={`Delete ${name}`}
          onClick={() => ask({ to: "remove", name })}
        />
      </div>
    </FileCard>
  );
  const packsFirst = names.toSorted((a, b) => Number(isPack(b)) - Number(isPack(a)));
  return (
    <>
      {(all.length > 1 || typed) && (
        <Field label="Find by name" value={typed} onChange={setTyped} />
      )}
      {[...new Set(names.map(folderOf))].sort().map((folder) => (
        <Section key={folder} title={folder.slice(0, -1) || "Levels"}>
          <ul class="file-cards">
            {packsFirst.filter((name) => folderOf(name) === folder).map(card)}
          </ul>
        </Section>
      ))}
      {!names.length && (
        <p class="empty">
          {all.length
            ? "Nothing has that name."
            : "No levels here. Make one, or drop some on the page."}
        </p>
      )}
    </>
  );
}

function UndoButton({ librarian }: { librarian: Librarian }): JSX.Element {
  const { last } = useWatched(librarian);
  const undo = () => attempt(() => librarian.undo());
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const elsewhere = isField(event.target) || document.querySelector("dialog[open]");
      if (comboOf(event) === "Ctrl+Z" && !elsewhere) undo();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [librarian]);
  const label = last ? `Undo: ${last}` : "Undo";
  return (
    <Button
      icon="undo"
      tone="quiet"
      label={label}
      shortcut="Ctrl+Z"
      repeats
      disabled={!last}
      onClick={undo}
    />
  );
}

function usePastedGames(workspace: Workspace): void {
  useEffect(() => {
    const onPaste = (event: ClipboardEvent) => {
      const text = event.clipboardData?.getData("text/plain");
      if (!text || isField(event.target)) return;
      attempt(async () => showFile(await importGame(workspace, text)));
    };
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, [workspace]);
}

export function Library({ workspace, librarian }: Props): JSX.Element {
  const [asking, ask] = useState<Asking | null>(null);
  usePastedGames(workspace);
  trail.pack = undefined;
  const shared = { workspace, librarian, onClose: () => ask(null) };
  const open = async () => importFiles(workspace, await pickFiles(OPENABLE, true));
  const downloadAll = async () =>
    download("loopwright-levels.zip", await zipOf(workspace, tell), "application/zip");
  return (
    <>
      <header class="bar">
        <span class="bar-logo">
          <Sprite id="logo" />
        </span>
        <div class="bar-title">
          <h1>
            <span class="wide-only">Loopwright </span>Studio
          </h1>
          <small class="muted">{workspace.folder || "Kept in this browser"}</small>
        </div>
        <UndoButton librarian={librarian} />
        <GameButton />
      </header>
      <main class="page">
        <div class="page-actions">
          <GlyphButton
            glyph="plus"
            tone="primary"
            onClick={() => ask({ to: "create", what: "level" })}
          >
            New level
          </GlyphButton>
          <GlyphButton glyph="rules" onClick={() => ask({ to: "game" })}>
            New game
          </GlyphButton>
          <GlyphButton glyph="wand" onClick={() => ask({ to: "generate" })}>
            Generate
          </GlyphButton>
          <GlyphButton glyph="pack" onClick={() => ask({ to: "create", what: "pack" })}>
            New pack
          </GlyphButton>
          <FolderButtons />
          {workspace.mappings.length + workspace.unread.length > 0 && (
            <GlyphButton glyph="rules" onClick={() => ask({ to: "mappings" })}>
              Mappings
            </GlyphButton>
          )}
          <Button icon="upload" onClick={() => attempt(open)}>
            Open files
          </Button>
          <Button icon="link" onClick={() => ask({ to: "link" })}>
            Open a link
          </Button>
          <Button
            icon="download"
            disabled={!workspace.names.length}
            onClick={() => attempt(downloadAll)}
          >
            Download all
          </Button>
          <GlyphButton glyph="chart" onClick={() => go("studio", "playtests")}>
            Playtests
          </GlyphButton>
        </div>
        <StorageNote />
        <UnreadNote workspace={workspace} />
        <Shelves workspace={workspace} librarian={librarian} ask={ask} />
      </main>
      {asking?.to === "game" && <NewGame {...shared} />}
      {asking?.to === "mappings" && <Mappings {...shared} />}
      {asking?.to === "link" && <OpenLink {...shared} />}
      {asking?.to === "generate" && <Generate {...shared} />}
      {asking?.to === "create" && <Create {...shared} what={asking.what} />}
      {asking?.to === "rename" && <Rename {...shared} name={asking.name} />}
      {asking?.to === "remove" && <Remove {...shared} name={asking.name} />}
    </>
  );
}
