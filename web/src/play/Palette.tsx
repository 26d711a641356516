import type { JSX } from "preact";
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
}

export function Palette({ session, view, grip }: PaletteProps): JSX.Element {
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
        return (
          <button
            key={command.name}
            type="button"
            class="chip"
            data-hinted={advice?.hint?.command === i}
            aria-label={chipLabel(face)}
            title={`${command.name}: ${command.summary}`}
            {...grip(i)}
          >
            <Chip {...face} />
            <span class="chip-key" data-text={keyOf(level, i)} />
          </button>
        );
      })}
    </fieldset>
  );
}
