import "./styles/layout.css";
import "./styles/controls.css";
import "./styles/drawing.css";
import "./styles/panels.css";
import "./styles/library.css";
import "./styles/collections.css";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { Button } from "../ui/Button";
import { Problem } from "../ui/Problem";
import { useRoute } from "../ui/route";
import { useWatched } from "../ui/watched";
import { sentence } from "../ui/words";
import { CollectionScreen } from "./collections/CollectionScreen";
import { CollectionFile } from "./files/collection-file";
import { LevelFile } from "./files/level-file";
import type { Workspace } from "./files/workspace";
import { FolderGate, openDropped } from "./folders/Folders";
import { LevelScreen } from "./LevelScreen";
import { importFiles, importLink } from "./library/import";
import { Library } from "./library/Library";
import { PackScreen } from "./library/PackScreen";
import { Playtests } from "./library/Playtests";
import { useLoaded } from "./loading";
import { fileAddress, showLibrary } from "./navigation";
import { attempt, NoticeList } from "./notices";
import { Banners } from "./Saving";
import { type Session, sessions } from "./session";
import { isReadable, ThemeScreen } from "./theme/ThemeScreen";
import { wearThemeOf } from "./theme/wearing";

function useDrops(workspace: Workspace): void {
  useEffect(() => {
    const onDrag = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const files = [...event.dataTransfer.files];
      if (event.type !== "drop" || openDropped(event.dataTransfer)) return;
      attempt(() => importFiles(workspace, files));
    };
    const stop = new AbortController();
    addEventListener("dragover", onDrag, stop);
    addEventListener("drop", onDrag, stop);
    return () => stop.abort();
  }, [workspace]);
}

interface FileScreenProps {
  workspace: Workspace;
  name: string;
  /** Of a pack. */
  showsTheme: boolean;
}

function FileScreen({ workspace, name, showsTheme }: FileScreenProps): JSX.Element | null {
  const { value: file, error } = useLoaded(`${showsTheme} ${name}`, async (wanted) => {
    const opened = await workspace.open(name);
    if (!showsTheme) await wearThemeOf(workspace, name, wanted);
    if (opened instanceof LevelFile) opened.redraw();
    return opened;
  });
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
  if (!file) return null;
  const Screen = showsTheme && isReadable(file) ? ThemeScreen : PackScreen;
  return <Screen key={name} workspace={workspace} pack={file} />;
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
  const name =
    screen === "edit" || screen === "theme" ? decodeURIComponent(argument) : !screen && only;
  return (
    <div class="studio">
      <Banners workspace={workspace} />
      {name ? (
        <FileScreen workspace={workspace} name={name} showsTheme={screen === "theme"} />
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
  const { current, folder, needsLeave, failure } = useWatched(sessions);
  useLayoutEffect(() => void sessions.begin(), []);
  if (current) return <Screens key={current.workspace.key} {...current} />;
  if (folder && (needsLeave || failure)) return <FolderGate folder={folder} />;
  return failure ? (
    <Problem title="The studio could not start" message={sentence(failure)} />
  ) : null;
}
