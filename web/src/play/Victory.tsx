import type { JSX } from "preact";
import { call } from "../core/core";
import { Button } from "../ui/Button";
import { useFirstFocus } from "../ui/focus";
import { useArriving } from "../ui/presses";
import { counted } from "../ui/words";
import { CHEAPEST, Medal, medalNames, SHORTEST } from "./Medal";
import type { Session } from "./session";

export interface Onward {
  label: string;
  go: () => void;
  /** Another place to go, which may be passed by. */
  aside?: Onward;
}

interface VictoryProps {
  session: Session;
  onward: Onward | undefined;
  onShare: () => void;
}

export function Victory({ session, onward, onShare }: VictoryProps): JSX.Element {
  const { level, view, par, commands } = session;
  const card = useFirstFocus();
  const waitMs = session.motion?.ms ?? 0;
  const arriving = useArriving(waitMs);
  const won = call("medals", par.length, par.cost, commands.length, view.spent);
  const unit = level.mode === "loop" ? "command" : "step";
  const scores = [
    {
      medal: SHORTEST,
      best: par.length,
      yours: counted(commands.length, unit),
    },
    { medal: CHEAPEST, best: par.cost, yours: `cost ${view.spent}` },
  ].filter(({ best }) => best >= 0);
  return (
    <section
      ref={card}
      class="victory"
      aria-label="Solved"
      data-arriving={arriving}
      style={{ "--wait": `${waitMs}ms` }}
    >
      <div role="status">
        <h2>Solved!</h2>
        <p class="muted">{level.point}</p>
      </div>
      <ul class="scores">
        {scores.map(({ medal, best, yours }) => (
          <li key={medal}>
            <Medal medal={medal} won={!!(won & medal)} />
            <strong>{won & medal ? medalNames[medal] : `Best is ${best}`}</strong>
            <span class="muted">{yours}</span>
          </li>
        ))}
      </ul>
      <div class="victory-ways">
        <Button
          icon="restart"
          label="Play it again"
          shortcut="R"
          tone={onward ? undefined : "primary"}
          onClick={() => session.restart()}
        />
        <Button icon="link" label="Share your solution" onClick={onShare} />
        {onward?.aside && (
          <Button icon="fork" class="aside" onClick={onward.aside.go}>
            {onward.aside.label}
          </Button>
        )}
        {onward && (
          <Button tone="primary" class="run" onClick={onward.go}>
            {onward.label}
          </Button>
        )}
      </div>
    </section>
  );
}
