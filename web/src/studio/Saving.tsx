/** Says whether a file is saved, and asks what to do when it cannot be. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/Button";
import { download } from "../ui/files";
import { Icon } from "../ui/Icon";
import { useArriving } from "../ui/presses";
import { fileOf, stemOf, textName } from "./files/names";
import type { OpenFile } from "./files/open-file";
import { ABSENT, type Phase } from "./files/saving";
import type { Workspace } from "./files/workspace";
import { fileAddress, showFile, showLibrary } from "./navigation";
import { attempt, tell } from "./notices";

export function downloadFile({ name, text }: OpenFile): void {
  download(fileOf(textName(name)), text);
}

interface Props {
  workspace: Workspace;
  file: OpenFile;
}

export function SaveState({ workspace, file }: Props): JSX.Element {
  const saved = workspace.folder ? "Saved" : "Saved in browser";
  const words: Record<Phase["is"], string> = {
    saved: file.written ? saved : "Saves as you draw",
    due: "Saving…",
    writing: file.stuck ? "Not saved" : "Saving…",
    failed: "Not saved",
    conflict: "Not saved",
    unreadable: "Out of date",
  };
  return <small class={`save-state ${file.stuck ? "bad" : "muted"}`}>{words[file.phase.is]}</small>;
}

function Conflict({ file, workspace, gone }: Props & { gone: boolean }): JSX.Element {
  const letGo = () => {
    if (location.hash === fileAddress(file.name) || workspace.names.length === 1) showLibrary();
    workspace.close(file);
  };
  const keepBoth = async () => {
    const copy = await workspace.keepBoth(file);
    if (copy) tell(`Your version is now ${copy}.`);
  };
  return (
    <div class="banner" role="alert" data-arriving={useArriving()}>
      <Icon name="warning" />
      <p>
        <a href={fileAddress(file.name)}>{stemOf(file.name)}</a>{" "}
        {gone ? "has been removed elsewhere." : "was changed elsewhere while you were editing it."}
      </p>
      {gone && <Button onClick={letGo}>Let it go</Button>}
      {!gone && <Button onClick={() => attempt(keepBoth)}>Keep both</Button>}
      {!gone && <Button onClick={() => attempt(() => file.choose("theirs"))}>Take theirs</Button>}
      <Button onClick={() => file.choose("mine")}>{gone ? "Save it again" : "Keep mine"}</Button>
    </div>
  );
}

function Failure({ file, workspace }: Props): JSX.Element {
  const saveCopy = async () => {
    if (!file.unsaved) return;
    showFile(await workspace.create(textName(file.name), file.text));
    file.revert();
  };
  return (
    <div class="banner" role="alert" data-arriving={useArriving()}>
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

function Banner({ file, workspace }: Props): JSX.Element {
  const { phase } = file;
  if (phase.is === "conflict") {
    return <Conflict file={file} workspace={workspace} gone={phase.theirs === ABSENT} />;
  }
  if (phase.is !== "unreadable") return <Failure file={file} workspace={workspace} />;
  return (
    <div class="banner" role="alert">
      <Icon name="warning" />
      <p>
        <a href={fileAddress(file.name)}>{stemOf(file.name)}</a> is shown as it last was, since it
        cannot be read now: {phase.reason}.
      </p>
    </div>
  );
}

/** Holds an element as it is while a stroke is drawn, so that the map stays under the pointer. */
function useStillWhileDrawing(element: JSX.Element): JSX.Element {
  const [drawing, setDrawing] = useState(false);
  const shown = useRef(element);
  useLayoutEffect(() => {
    const stop = new AbortController();
    const follow = ({ type, target }: Event) =>
      setDrawing(type === "pointerdown" && !!(target as Element).closest(".canvas"));
    for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
      addEventListener(type, follow, { capture: true, signal: stop.signal });
    }
    return () => stop.abort();
  }, []);
  if (!drawing) shown.current = element;
  return shown.current;
}

/** Shown on every screen, for every open file that needs the designer. */
export function Banners({ workspace }: { workspace: Workspace }): JSX.Element {
  const troubled = workspace.opened.filter(({ stuck }) => stuck);
  return useStillWhileDrawing(
    <div class="banners">
      {troubled.map((file) => (
        <Banner key={file.name} file={file} workspace={workspace} />
      ))}
      {!troubled.length && workspace.trouble && (
        <div class="banner" role="alert">
          <Icon name="warning" />
          <p>Files cannot be read: {workspace.trouble}.</p>
        </div>
      )}
    </div>,
  );
}
