/** Says whether a file is saved, and asks what to do when it cannot be. */
import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";
import type { OpenFile } from "./files/open-file";
import { stemOf, textName, type Workspace } from "./files/workspace";
import { fileAddress, showFile, showLibrary } from "./navigation";
import { attempt, tell } from "./notices";

export function downloadFile({ name, text }: OpenFile): void {
  download(textName(name).replace(/.*\//, ""), text);
}

export function SaveState({ file }: { file: OpenFile }): JSX.Element {
  const { stuck } = file;
  const saved = file.place.folder ? "Saved" : "Saved in browser";
  const resting = file.written ? saved : "Saves as you draw";
  return (
    <small class={`save-state ${stuck ? "bad" : "muted"}`}>
      {stuck ? "Not saved" : file.dirty ? "Saving…" : resting}
    </small>
  );
}

function Conflict({ file, workspace }: { file: OpenFile; workspace: Workspace }): JSX.Element {
  const gone = file.rival?.version === "";
  const letGo = () => {
    if (location.hash === fileAddress(file.name) || workspace.names.length === 1) showLibrary();
    workspace.close(file.name);
  };
  const keepBoth = async () => {
    const copy = await workspace.create(textName(file.name), file.text);
    await file.settle("theirs");
    tell(`Your version is now ${copy}.`);
  };
  return (
    <div class="banner" role="alert">
      <Icon name="warning" />
      <p>
        <a href={fileAddress(file.name)}>{stemOf(file.name)}</a>{" "}
        {gone ? "has been removed elsewhere." : "was changed elsewhere while you were editing it."}
      </p>
      {gone && <Button onClick={letGo}>Let it go</Button>}
      {!gone && <Button onClick={() => attempt(keepBoth)}>Keep both</Button>}
      {!gone && <Button onClick={() => attempt(() => file.settle("theirs"))}>Take theirs</Button>}
      <Button onClick={() => file.settle("mine")}>{gone ? "Save it again" : "Keep mine"}</Button>
    </div>
  );
}

function Failure({ file, workspace }: { file: OpenFile; workspace: Workspace }): JSX.Element {
  const saveCopy = async () => {
    showFile(await workspace.create(textName(file.name), file.text));
    file.revert();
  };
  return (
    <div class="banner" role="alert">
      <Icon name="warning" />
      <p>
        <a href={fileAddress(file.name)}>{stemOf(file.name)}</a> is not saved: {file.failure}.{" "}
        {file.journalled ? "This browser keeps your edits meanwhile." : "Download it to keep it."}
      </p>
      {workspace.folder && !workspace.trouble && (
        <Button onClick={() => attempt(saveCopy)}>Save a copy instead</Button>
      )}
      <Button icon="download" onClick={() => downloadFile(file)}>
        Download
      </Button>
    </div>
  );
}

/** Shown on every screen, for every open file that needs the designer. */
export function Banners({ workspace }: { workspace: Workspace }): JSX.Element {
  const troubled = [...workspace.opened.values()].filter(({ stuck }) => stuck);
  return (
    <div class="banners">
      {troubled.map((file) =>
        file.rival ? (
          <Conflict key={file.name} file={file} workspace={workspace} />
        ) : (
          <Failure key={file.name} file={file} workspace={workspace} />
        ),
      )}
      {!troubled.length && workspace.trouble && (
        <div class="banner" role="alert">
          <Icon name="warning" />
          <p>Files cannot be read: {workspace.trouble}.</p>
        </div>
      )}
    </div>
  );
}
