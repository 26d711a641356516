import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/drawing.css";
import "./styles/panels.css";
import "./styles/library.css";
import "./styles/collections.css";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { useRoute } from "../ui/route";
import { useWatched } from "../ui/watched";
import { sentence } from "../ui/words";
import { CollectionScreen } from "./collections/CollectionScreen";
import { BrowserShelf } from "./files/browser-shelf";
import { CollectionFile } from "./files/collection-file";
import { FolderShelf } from "./files/folder-shelf";
import { LevelFile } from "./files/level-file";
import { Librarian } from "./files/librarian";
import { Workspace } from "./files/workspace";
import { LevelScreen } from "./LevelScreen";
import { importFiles, importLink } from "./library/import";
import { Library } from "./library/Library";
import { PackScreen } from "./library/PackScreen";
import { Playtests } from "./library/Playtests";
import { useLoaded } from "./loading";
import { fileAddress, showLibrary } from "./navigation";
import { attempt, NoticeList, tell } from "./notices";
import { Banners } from "./Saving";
import { WELCOME } from "./starters";

const POLL_MS = 1000;
const WELCOME_NAME = "the-courtyard.level";

interface Session {
  workspace: Workspace;
  librarian: Librarian;
}

let started: Promise<Session> | undefined;

/** There is one for the page, so that undo and unsaved work outlast a visit to the game. */
async function startSession(): Promise<Session> {
  const token = new URLSearchParams(location.search).get("token");
  const served = token && location.protocol === "http:";
  const workspace = new Workspace(served ? new FolderShelf(token) : new BrowserShelf(), tell);
  await workspace.start();
  if (!workspace.names.length) workspace.sketch(WELCOME_NAME, WELCOME);
  addEventListener("beforeunload", (event) => {
    const atRisk = workspace.opened.some(
      (file) => file.unsaved && (file.stuck || !file.journalled),
    );
    if (atRisk) event.preventDefault();
  });
  const poll = async () => {
    if (!document.hidden) await workspace.poll();
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
  return { workspace, librarian: new Librarian(workspace) };
}

function useDrops(workspace: Workspace): void {
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const files = [...event.dataTransfer.files];
      if (event.type === "drop") attempt(() => importFiles(workspace, files));
    };
    const stop = new AbortController();
    addEventListener("dragover", onDrag, stop);
    addEventListener("drop", onDrag, stop);
    return () => stop.abort();
  }, [workspace]);
}

function FileScreen({
  workspace,
  name,
}: {
  workspace: Workspace;
  name: string;
}): JSX.Element | null {
  const { value: file, error } = useLoaded(name, () => workspace.open(name));
  if (error) {
    return (
      <Problem title={`${name} cannot be opened`} message={sentence(error)}>
        <Button onClick={showLibrary}>All levels</Button>
      </Problem>
    );
  }
  if (file instanceof LevelFile)
    return <LevelScreen key={name} workspace={workspace} file={file} />;
  if (file instanceof CollectionFile)
    return <CollectionScreen key={name} workspace={workspace} file={file} />;
  return file ? <PackScreen key={name} workspace={workspace} pack={file} /> : null;
}

/** Copies a shared level in, and gives way to it, so that Back does not lead here again. */
function Shared({ workspace, code }: { workspace: Workspace; code: string }): JSX.Element | null {
  const { error } = useLoaded(code, async () =>
    location.replace(fileAddress(await importLink(workspace, code))),
  );
  return error ? (
    <Problem title="This link does not open" message={sentence(error)}>
      <Button onClick={showLibrary}>All levels</Button>
    </Problem>
  ) : null;
}

function Screens({ workspace, librarian }: Session): JSX.Element {
  const [, screen, argument = ""] = useRoute();
  useWatched(workspace);
  useDrops(workspace);
  // With a single level there is nothing to choose from.
  const only = useMemo(() => (workspace.names.length === 1 ? workspace.names[0] : undefined), []);
  const name = screen === "edit" ? decodeURIComponent(argument) : !screen && only;
  return (
    <div class="studio">
      <Banners workspace={workspace} />
      {name ? (
        <FileScreen workspace={workspace} name={name} />
      ) : screen === "playtests" ? (
        <Playtests workspace={workspace} />
      ) : screen === "shared" ? (
        <Shared workspace={workspace} code={argument} />
      ) : (
        <Library workspace={workspace} librarian={librarian} />
      )}
      <NoticeList />
    </div>
  );
}

export function Studio(): JSX.Element | null {
  const { value: session, error } = useLoaded("", () => {
    started ??= startSession();
    return started;
  });
  if (error) return <Problem title="The studio could not start" message={sentence(error)} />;
  return session ? <Screens {...session} /> : null;
}
