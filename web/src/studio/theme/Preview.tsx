/** The exported game itself, made anew after each change, so that it cannot differ from an export. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { exportGame } from "../../game/export";
import type { PackEdit } from "../calls";
import { stemOf } from "../files/names";
import { arranged, levelsOf, type PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import type { Asset } from "./assets";
import type { Passage } from "./panels";

/** The title screen, a level, or one of a level's texts. */
export interface Shown {
  level: number | null;
  passage?: Passage | undefined;
}

/** A game of one level opens straight into it, or into its foreword. */
export async function previewOf(
  workspace: Workspace,
  pack: PackFile,
  assets: Asset[],
  shown: Shown,
): Promise<string> {
  const { outline } = pack;
  const levels = levelsOf(outline);
  const only = levels[shown.level ?? -1];
  const texts = (only ? [only] : levels).map(
    ({ file, text }) => text ?? workspace.textOf(pack.pathOf(file)),
  );
  const story = only && shown.passage ? only[shown.passage] : "";
  const narrowed: PackEdit[] = [
    ["keepLevel", shown.level ?? 0],
    ["setStory", 0, "foreword", story],
  ];
  return exportGame(
    arranged(
      pack.text,
      ["set", "title", outline.title || stemOf(pack.name)],
      ["set", "id", "studio preview"],
      ...(only ? narrowed : []),
      ["texts", await Promise.all(texts)],
      ["assets", assets],
    ),
    true,
  );
}

const LOOK_MS = 30;

/** Each page starts unseen, and inert so that it cannot take the keyboard from a field. */
export function Preview({
  page,
  phone,
}: {
  page: string | undefined;
  phone: boolean;
}): JSX.Element {
  const holder = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!page) return;
    const frame = Object.assign(document.createElement("iframe"), {
      title: "Preview",
      srcdoc: page,
      inert: true,
    });
    holder.current?.append(frame);
    const timer = setInterval(() => {
      if (!frame.contentDocument?.querySelector("main")) return;
      clearInterval(timer);
      frame.inert = false;
      while (frame.previousSibling) frame.previousSibling.remove();
    }, LOOK_MS);
    return () => {
      clearInterval(timer);
      if (frame.inert) frame.remove();
    };
  }, [page]);
  return <div class="theme-preview" data-phone={phone} ref={holder} />;
}
