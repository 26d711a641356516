/** The library's small dialogs. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, messageOf } from "../../core/core";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { sentence } from "../../ui/words";
import { Field } from "../fields";
import { slugOf, type Workspace } from "../files/workspace";
import { showFile } from "../navigation";
import { attempt } from "../notices";
import { emptyPack, emptyRoom } from "../starters";

interface Props {
  workspace: Workspace;
  onClose: () => void;
}

interface QuestionProps {
  title: string;
  label: string;
  verb: string;
  /** Saves a new file from the answer, and resolves to its name. */
  make: (answer: string) => Promise<string>;
  onClose: () => void;
}

function Question({ title, label, verb, make, onClose }: QuestionProps): JSX.Element {
  const [typed, setTyped] = useState("");
  const [refusal, setRefusal] = useState("");
  const onSubmit = (event: Event) => {
    event.preventDefault();
    make(typed.trim()).then(showFile, (error) => setRefusal(messageOf(error)));
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="section" onSubmit={onSubmit}>
        <Field label={label} value={typed} onChange={setTyped} autofocus />
        {refusal && (
          <p class="bad" role="alert">
            {sentence(refusal)}
          </p>
        )}
        <Button type="submit" tone="primary">
          {verb}
        </Button>
      </form>
    </Dialog>
  );
}

export function Create({
  workspace,
  what,
  onClose,
}: Props & { what: "level" | "pack" }): JSX.Element {
  const make = (answer: string) => {
    const title = answer || "Untitled";
    return workspace.create(
      `${slugOf(title)}.${what}`,
      (what === "level" ? emptyRoom : emptyPack)(title),
    );
  };
  return (
    <Question title={`New ${what}`} label="Name" verb="Create" make={make} onClose={onClose} />
  );
}

export function OpenLink({ workspace, onClose }: Props): JSX.Element {
  const make = async (link: string) => {
    const { level } = call("share_read", link);
    return workspace.create(`${slugOf(call("level_name", level) ?? "shared")}.level`, level);
  };
  return (
    <Question title="Open a shared level" label="Link" verb="Open" make={make} onClose={onClose} />
  );
}

export function Remove({ workspace, name, onClose }: Props & { name: string }): JSX.Element {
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
