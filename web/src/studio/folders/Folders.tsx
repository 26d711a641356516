/** Opening a folder from the page alone. */
import type { JSX } from "preact";
import { Button } from "../../ui/Button";
import { Problem } from "../../ui/Problem";
import { sentence } from "../../ui/words";
import { GlyphButton } from "../icons";
import { attempt, NoticeList } from "../notices";
import { isServed, sessions } from "../session";
import { askLeave, canOpenFolders, type PickedFolder, pickFolder, recognise } from "./picking";

let isPicking = false;

/** The browser refuses a second dialog while one is open. */
async function pickAndOpen(): Promise<void> {
  if (isPicking) return;
  isPicking = true;
  await attempt(async () => {
    const folder = await pickFolder();
    if (folder) await sessions.change(folder);
  });
  isPicking = false;
}

const closeFolder = (): Promise<void> => attempt(() => sessions.change(null));

/** Opens a folder that is dropped alone. False if it is anything else. Call it during the event. */
export function openDropped({ items }: DataTransfer): boolean {
  const [item, ...others] = items;
  if (others.length || !item?.webkitGetAsEntry()?.isDirectory) return false;
  attempt(async () => {
    if (isServed) throw new Error("run `loopwright studio` on that folder, or drop its files");
    if (!canOpenFolders) throw new Error("this browser cannot open a folder: drop its files");
    const handle = await item.getAsFileSystemHandle();
    await sessions.change(await recognise(handle as FileSystemDirectoryHandle));
  });
  return true;
}

export function FolderButtons(): JSX.Element | null {
  return isServed || !canOpenFolders ? null : (
    <>
      <GlyphButton glyph="folder" onClick={pickAndOpen}>
        Open a folder
      </GlyphButton>
      {sessions.folder && (
        <Button icon="close" onClick={closeFolder}>
          Close the folder
        </Button>
      )}
    </>
  );
}

/** Says that the designer's own files are not being changed. */
export function StorageNote(): JSX.Element | null {
  return isServed || sessions.folder ? null : (
    <p class="muted">
      Files that you open or drop are copied into this browser’s storage: download them to get your
      edits back.{" "}
      {canOpenFolders
        ? "Open a folder to work on the files themselves."
        : "This browser cannot save into a folder; Chrome and Edge on a computer can."}
    </p>
  );
}

/** In place of the studio, while its folder cannot be read. */
export function FolderGate({ folder }: { folder: PickedFolder }): JSX.Element {
  const { name } = folder.handle;
  const open = async () => {
    if (!(await askLeave(folder))) throw new Error(`the browser did not allow saving in ${name}`);
    await sessions.change(folder);
  };
  const message = sessions.failure ?? "the browser asks before a page reads and saves in a folder";
  return (
    <div class="studio">
      <Problem
        title={sessions.failure ? `${name} cannot be opened` : `Work in ${name}?`}
        message={sentence(message)}
      >
        <Button tone="primary" onClick={() => attempt(open)}>
          {sessions.failure ? "Try again" : `Open ${name}`}
        </Button>
        <Button onClick={pickAndOpen}>Open another folder</Button>
        <Button onClick={closeFolder}>Use this browser’s storage</Button>
      </Problem>
      <NoticeList />
    </div>
  );
}
