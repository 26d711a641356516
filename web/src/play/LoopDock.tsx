import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { Chip, chipLabel } from "./Chip";
import { type Drag, useDrag } from "./drag";
import type { LoopSession } from "./loop-session";
import { Palette } from "./Palette";

interface TrackProps {
  session: LoopSession;
  drag: Drag | null;
  grip: ReturnType<typeof useDrag>[1];
}

function Slot({ session, drag, grip, place }: TrackProps & { place: number }): JSX.Element {
  const { level, view, commands, editing, lap, advice } = session;
  const index = commands[place] ?? -1;
  const command = level.commands[index];
  const fixed = session.isFixed(place);
  const lit = view.tick > 0 && (view.tick - 1) % commands.length === place;
  // A command that has run shows where it went: it may have turned the hero since.
  const played = editing ? lap[place] : lit ? view : undefined;
  const aim =
    editing || lit
      ? played?.events.find(({ type }) => type === "command")?.direction
      : view.standing.aims[index];
  return (
    <li
      data-caret={editing && session.caret === place && !fixed}
      data-fixed={fixed}
      data-target={
        drag?.over === place || (advice?.hint?.type !== "none" && advice?.hint?.place === place)
      }
    >
      {command ? (
        <button
          key={index}
          type="button"
          class="chip"
          data-lifted={drag?.from === place}
          aria-current={lit ? "step" : undefined}
          aria-label={`${fixed ? "Fixed" : "Remove"} ${place + 1}: ${chipLabel({ level, command, aim })}`}
          {...(fixed
            ? { onClick: () => session.remove(place) }
            : grip(index, place, () => session.remove(place)))}
        >
          <Chip level={level} command={command} aim={aim} />
        </button>
      ) : level.slots.length ? (
        <button
          type="button"
          class="slot-number"
          aria-label={`Fill slot ${place + 1} next`}
          onClick={() => session.remove(place)}
        >
          {place + 1}
        </button>
      ) : (
        <span class="slot-number">{place + 1}</span>
      )}
    </li>
  );
}

function Transport({ session }: { session: LoopSession }): JSX.Element {
  const { view, running, editing, ended } = session;
  return (
    <div class="transport">
      <Button
        tone="primary"
        class="run"
        icon={running ? "pause" : "play"}
        shortcut="Space"
        onClick={() => session.toggleRun()}
      >
        {running ? "Pause" : ended ? "Again" : "Run"}
      </Button>
      <Button
        icon="step"
        label="Step"
        repeats
        shortcut="."
        disabled={ended}
        onClick={() => session.step()}
      />
      <Button
        icon="fast"
        label="Fast-forward"
        shortcut="F"
        aria-pressed={session.fast}
        onClick={() => session.toggleFast()}
      />
      {editing ? (
        <Button
          icon="trash"
          label="Clear the loop"
          shortcut="Delete"
          disabled={session.isBlank}
          onClick={() => session.clear()}
        />
      ) : (
        <Button icon="restart" label="Rewind" shortcut="R" onClick={() => session.restart()} />
      )}
      <input
        type="range"
        class="scrubber"
        aria-label="Tick"
        max={Math.max(view.length, 1)}
        value={view.tick}
        disabled={!!session.lack}
        style={{ "--share": view.tick / Math.max(view.length, 1) }}
        onInput={(event) => session.seek(event.currentTarget.valueAsNumber)}
        onPointerUp={(event) => event.currentTarget.blur()}
      />
    </div>
  );
}

export function LoopDock({ session }: { session: LoopSession }): JSX.Element {
  const { level, view, lap, nextPlace, editing } = session;
  const [drag, grip] = useDrag(({ command, from, over }) =>
    over < 0 ? session.remove(from) : session.put(command, over, from),
  );
  const carried = level.commands[drag?.command ?? -1];
  return (
    <>
      <div class="builder">
        <ol
          class="track"
          aria-label="Your loop"
          data-running={session.running}
          style={{ "--slots": level.loop }}
        >
          {Array.from({ length: level.loop }, (_, place) => (
            <Slot key={place} {...{ session, drag, grip, place }} />
          ))}
        </ol>
        <Palette
          session={session}
          view={(editing && lap[nextPlace - 1]) || view}
          stockLeft={(command) => session.stockLeft(command)}
          grip={(command) => grip(command, -1, () => session.choose(command))}
        />
      </div>
      <Transport session={session} />
      {drag && carried && (
        <div class="chip carried" style={{ left: drag.x, top: drag.y }}>
          <Chip level={level} command={carried} />
        </div>
      )}
    </>
  );
}
