import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { Palette } from "./Palette";
import type { WalkSession } from "./walk-session";

export function WalkDock({ session }: { session: WalkSession }): JSX.Element {
  const { view } = session;
  const atStart = view.tick === 0;
  return (
    <>
      <div class="builder">
        <Palette
          session={session}
          view={view}
          grip={(i) => ({ onClick: () => session.choose(i) })}
        />
      </div>
      <div class="transport">
        <Button
          icon="undo"
          repeats
          class="run"
          shortcut="Z"
          tone={session.ended ? "primary" : undefined}
          disabled={atStart}
          onClick={() => session.undo()}
        >
          Undo
        </Button>
        <Button
          icon="redo"
          repeats
          label="Redo"
          shortcut="Y"
          disabled={view.tick === view.length}
          onClick={() => session.redo()}
        />
        <Button
          icon="restart"
          label="Restart"
          shortcut="R"
          disabled={atStart}
          onClick={() => session.restart()}
        />
        <Button
          icon="search"
          label="Ask about a piece"
          shortcut="I"
          aria-pressed={session.asking}
          onClick={() => session.toggleAsking()}
        />
      </div>
    </>
  );
}
