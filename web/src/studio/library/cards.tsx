/** Levels and packs as the library and its pickers show them: a picture and a name. */
import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Thumbnail } from "../../board/Thumbnail";
import { call } from "../../core/core";
import { Icon } from "../../ui/Icon";
import { useSeen } from "../../ui/seen";
import { counted } from "../../ui/words";
import { fileOf, folderOf, isCollection, isPack, stemOf } from "../files/names";
import { levelsOf } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { GlyphIcon } from "../icons";
import { useLoaded } from "../loading";
import { fileAddress } from "../navigation";
import { survey } from "./survey";

const LARGEST_PICTURED = 100_000;
/** Only files this near the view are read and solved, or a save would wait behind a whole folder. */
const NEAR = "100%";

const Picture = ({ text = "" }: { text?: string }): JSX.Element => (
  <Thumbnail level={text.length <= LARGEST_PICTURED ? text : ""} />
);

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
      <Picture text={text} />
      <strong>{name || fallbackTitle}</strong>
      <small class={error ? "bad" : standing?.tone} title={error}>
        {error ?? standing?.text ?? "…"}
      </small>
    </>
  );
}

interface FileProps {
  workspace: Workspace;
  name: string;
}

const versionOf = ({ workspace, name }: FileProps): string =>
  `${name} ${workspace.stamps.get(name)}`;

interface Cover {
  what: string;
  title: string;
  count: number;
  /** Of its first level. */
  text: string | undefined;
}

async function coverOf({ workspace, name }: FileProps): Promise<Cover> {
  const whole = await workspace.textOf(name);
  if (isCollection(name)) {
    const { is_game, title, levels } = call("collection_outline", name, whole);
    return { what: is_game ? "game" : "collection", title, count: levels.length, text: levels[0] };
  }
  const { outline } = call("pack_arrange", whole);
  const levels = levelsOf(outline);
  const first = levels[0] && (levels[0].text ?? workspace.textOf(folderOf(name) + levels[0].file));
  const text = await Promise.resolve(first).catch(() => undefined);
  return { what: "pack", title: outline.title, count: levels.length, text };
}

/** A pack or a collection looks like its first level. */
function PackFace(props: FileProps): JSX.Element {
  const { name } = props;
  const { value, error } = useLoaded(versionOf(props), () => coverOf(props));
  return (
    <>
      <Picture text={value?.text} />
      <span class="card-badge">
        <GlyphIcon glyph="pack" />
      </span>
      <strong>{value?.title || stemOf(name)}</strong>
      <small class={error ? "bad" : "warn"} title={error}>
        {error ?? (value ? `${value.what} of ${counted(value.count, "level")}` : "…")}
      </small>
    </>
  );
}

function LevelFileFace(props: FileProps): JSX.Element {
  const { value, error } = useLoaded(versionOf(props), () => props.workspace.textOf(props.name));
  return <LevelFace text={value} error={error} fallbackTitle={stemOf(props.name)} />;
}

function FileFace({ seen, ...props }: FileProps & { seen: boolean }): JSX.Element {
  const { name } = props;
  if (!seen) return <LevelFace text={undefined} fallbackTitle={stemOf(name)} />;
  return isPack(name) || isCollection(name) ? (
    <PackFace {...props} />
  ) : (
    <LevelFileFace {...props} />
  );
}

interface CardProps extends JSX.HTMLAttributes<HTMLLIElement>, FileProps {
  /** The card's buttons. */
  children?: ComponentChildren;
}

/** Leads to the file. */
export function FileCard({ workspace, name, children, ...rest }: CardProps): JSX.Element {
  const [link, seen] = useSeen<HTMLAnchorElement>(NEAR);
  return (
    <li class="file-card" {...rest}>
      <a ref={link} href={fileAddress(name)} title={name} draggable={false}>
        <FileFace workspace={workspace} name={name} seen={seen} />
        <small class="muted">{fileOf(name)}</small>
      </a>
      {children}
    </li>
  );
}

/** Is pressed to choose the file. */
export function ChoiceCard(props: FileProps & { on: boolean; onToggle: () => void }): JSX.Element {
  const { workspace, name, on, onToggle } = props;
  const [card, seen] = useSeen<HTMLLIElement>(NEAR);
  return (
    <li class="file-card" ref={card}>
      <button type="button" title={name} aria-pressed={on} onClick={onToggle}>
        <FileFace workspace={workspace} name={name} seen={seen} />
        <small class="muted">{name}</small>
        {on && (
          <span class="card-badge chosen">
            <Icon name="check" />
          </span>
        )}
      </button>
    </li>
  );
}
