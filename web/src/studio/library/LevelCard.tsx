import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Thumbnail } from "../../board/Thumbnail";
import { call } from "../../core/core";
import { folderOf } from "../files/pack-file";
import { stemOf, type Workspace } from "../files/workspace";
import { useLoaded } from "../loading";
import { fileAddress } from "../navigation";
import { survey } from "./survey";

const LARGEST_PICTURED = 100_000;

interface FaceProps {
  text: string | undefined;
  /** Why there is no text. */
  error?: string;
  fallbackTitle: string;
}

export function LevelFace({ text, error, fallbackTitle }: FaceProps): JSX.Element {
  const name = useMemo(() => text && call("level_name", text), [text]);
  const { value: standing } = useLoaded(`${text}`, async (wanted) =>
    text === undefined ? null : survey(text, wanted),
  );
  return (
    <>
      <Thumbnail level={text && text.length <= LARGEST_PICTURED ? text : ""} />
      <strong>{name || fallbackTitle}</strong>
      <small class={error ? "bad" : standing?.tone} title={error}>
        {error ?? standing?.text ?? "…"}
      </small>
    </>
  );
}

interface CardProps extends JSX.HTMLAttributes<HTMLLIElement> {
  workspace: Workspace;
  name: string;
  /** The card's buttons. */
  children?: ComponentChildren;
}

export function LevelCard({ workspace, name, children, ...rest }: CardProps): JSX.Element {
  const version = `${name} ${workspace.stamps.get(name)}`;
  const { value, error } = useLoaded(version, () => workspace.textOf(name));
  return (
    <li class="file-card" {...rest}>
      <a href={fileAddress(name)} title={name} draggable={false}>
        <LevelFace text={value} error={error} fallbackTitle={stemOf(name)} />
        <small class="muted">{name.slice(folderOf(name).length)}</small>
      </a>
      {children}
    </li>
  );
}
