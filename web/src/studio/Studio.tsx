import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/drawing.css";
import "./styles/panels.css";
import "./styles/library.css";
import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { useRoute } from "../ui/route";
import { useWatched } from "../ui/watched";
import { sentence } from "../ui/words";
import { LevelFile } from "./files/level-file";
import { isPack, type PackFile } from "./files/pack-file";
import { BrowserShelf, FolderShelf } from "./files/shelf";
import { Workspace } from "./files/workspace";
import { LevelScreen } from "./LevelScreen";
import { importFiles } from "./library/import";
import { Library } from "./library/Library";
import { PackScreen } from "./library/PackScreen";
import { Playtests } from "./library/Playtests";
import { useLoaded } from "./loading";
import { showLibrary } from "./navigation";
import { attempt, NoticeList, tell } from "./notices";
import { Banners } from "./Saving";
import { WELCOME } from "./starters";

const POLL_MS = 1000;
const WELCOME_NAME = "the-courtyard.level";

let started: Promise<Workspace> | undefined;

/** There is one for the page, so that undo and unsaved work outlast a visit to the game. */
async function startWorkspace(): Promise<Workspace> {
  const token = new URLSearchParams(location.search).get("token");
  const served = token && location.protocol === "http:";
  const workspace = new Workspace(served ? new FolderShelf(token) : new BrowserShelf(), tell);
  await workspace.start();
  if (!workspace.names.length) workspace.sketch(WELCOME_NAME, WELCOME);
  addEventListener("beforeunload", (event) => {
    const files = [...workspace.opened.values()];
    if (files.some((file) => file.dirty && (file.stuck || !file.journalled)))
      event.preventDefault();
  });
  const poll = async () => {
    if (!document.hidden) await workspace.poll();
    setTimeout(poll, POLL_MS);
  };
  setTimeout(poll, POLL_MS);
  return workspace;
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
  const { value: file, error } = useLoaded<LevelFile | PackFile>(name, () =>
    isPack(name) ? workspace.openPack(name) : workspace.openLevel(name),
  );
  if (error) {
    return (
      <Problem title={`${name} cannot be opened`} message={sentence(error)}>
        <Button onClick={showLibrary}>All levels</Button>
      </Problem>
    );
  }
  if (file instanceof LevelFile)
    return <LevelScreen key={name} workspace={workspace} file={file} />;
  return file ? <PackScreen key={name} workspace={workspace} pack={file} /> : null;
}

function Screens({ workspace }: { workspace: Workspace }): JSX.Element {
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
      ) : (
        <Library workspace={workspace} />
      )}
      <NoticeList />
    </div>
  );
}

export function Studio(): JSX.Element | null {
  const { value: workspace, error } = useLoaded("", () => {
    started ??= startWorkspace();
    return started;
  });
  if (error) return <Problem title="The studio could not start" message={sentence(error)} />;
  return workspace ? <Screens workspace={workspace} /> : null;
}
