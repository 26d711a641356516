import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../ui/Button";
import { Field } from "../fields";
import { type ThemeKey, writtenOf } from "./assets";
import type { ThemeEditor } from "./editing";

interface FileFieldProps {
  editor: ThemeEditor;
  label: string;
  of: [key: ThemeKey, subject: string];
  placeholder?: string | undefined;
  /** Further buttons. */
  children?: ComponentChildren;
}

/** A line that names a file: one beside the pack, with any options, or a new one. */
export function FileField(props: FileFieldProps): JSX.Element {
  const { editor, label, of, placeholder = "Ours", children } = props;
  const line = editor.line(...of);
  const fault = editor.faultOf(...of);
  return (
    <div class="theme-row">
      <Field
        label={label}
        value={line ? writtenOf(line) : ""}
        placeholder={placeholder}
        suggestions={[...editor.filesFor(of[0]), ...(of[0] === "sound" ? ["none"] : [])]}
        whenDone
        onChange={(value) => editor.set(...of, value)}
      />
      {children}
      <Button
        icon="upload"
        label={`Choose a file for ${label}`}
        onClick={() => editor.choose(...of)}
      />
      <Button
        icon="undo"
        label={`Use ours for ${label}`}
        disabled={!line}
        onClick={() => editor.set(...of, "")}
      />
      {fault && <p class="bad">{fault}</p>}
    </div>
  );
}
