import type { JSX } from "preact";
import { named } from "../board/theme";
import { Chip, chipLabel } from "./Chip";
import type { View } from "./calls";
import type { Grip } from "./drag";
import { keyOf } from "./keys";
import type { Session } from "./session";

interface PaletteProps {
  session: Session;
  /** The moment whose aims it shows. */
  view: View;
  grip: (command: number) => Partial<Grip>;
  stockLeft?: (command: number) => number | null;
}

export function Palette({ session, view, grip, stockLeft }: PaletteProps): JSX.Element {
  const { level, advice } = session;
  return (
    <fieldset
      class="palette"
      aria-label="Commands"
      data-repeats
      style={{ "--offers": level.commands.length }}
    >
      {level.commands.map((command, i) => {
        const face = { level, command, aim: view.standing.aims[i] };
        const left = stockLeft?.(i) ?? null;
        const condition = command.colour
          ? ` Only on ${command.colour} paint; otherwise it waits.`
          : "";
        return (
          <button
            key={command.name}
            type="button"
            class="chip"
            data-hinted={advice?.hint?.command === i}
            data-spent={left === 0}
            aria-label={left === null ? chipLabel(face) : `${chipLabel(face)}, ${left} left`}
            title={`${command.name}: ${named(command.summary + condition)}`}
            {...grip(i)}
          >
            <Chip {...face} />
            <span class="chip-key" data-text={keyOf(level, i)} />
            {left !== null && <span class="chip-stock" data-text={`×${left}`} />}
          </button>
        );
      })}
    </fieldset>
  );
}
