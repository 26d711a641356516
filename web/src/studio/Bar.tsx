import type { ComponentChildren, JSX } from "preact";
import { Button } from "../ui/Button";
import { go } from "../ui/route";
import { placeWithin } from "./files/names";
import { showFile, showLibrary, trail } from "./navigation";

interface BarProps {
  title: string;
  /** The file's name, for the tooltip. */
  file?: string;
  /** A line below the title. */
  note: JSX.Element;
  children: ComponentChildren;
}

export function GameButton(props: { class?: string }): JSX.Element {
  return (
    <Button icon="loop" tone="quiet" onClick={() => go()} {...props}>
      The game
    </Button>
  );
}

/** The top of every screen that the library leads to. */
export function Bar({ title, file, note, children }: BarProps): JSX.Element {
  const [whole] = placeWithin(file ?? "") ?? [];
  const pack = trail.pack ?? whole;
  const isWithin = pack === whole;
  return (
    <header class="bar">
      {pack && pack !== file ? (
        <Button
          icon="back"
          label={isWithin ? "Back to the whole file" : "Back to the pack"}
          onClick={() => showFile(pack)}
        >
          <span class="wide-only">{isWithin ? "Back" : "Pack"}</span>
        </Button>
      ) : (
        <Button icon="grid" label="All levels" onClick={showLibrary}>
          <span class="wide-only">Levels</span>
        </Button>
      )}
      <div class="bar-title" title={file}>
        <h1>{title}</h1>
        {note}
      </div>
      <GameButton class="wide-only" />
      {children}
    </header>
  );
}
