import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Sprite } from "../board/Sprite";
import { named } from "../board/theme";
import { quartersOf } from "../core/types";
import { Icon, type IconName } from "../ui/Icon";
import type { Session } from "./session";

function Meter(props: { icon: IconName; name: string; left: number; of: number }): JSX.Element {
  const left = Math.max(props.left, 0);
  return (
    <li class="meter" data-low={left <= props.of / 5} style={{ "--share": left / (props.of || 1) }}>
      <Icon name={props.icon} />
      <span>{props.name}</span> <strong>{left}</strong>
      <span class="muted long">/ {props.of}</span>
    </li>
  );
}

/** Goals, limits and what the hero carries. */
export function Gauges({ session }: { session: Session }): JSX.Element {
  const { level, view, commands } = session;
  const facing = view.actors.at(-1)?.direction;
  const lapCost = commands.reduce((sum, i) => sum + (level.commands[i]?.cost ?? 0), 0);
  const loops = level.mode === "loop";
  const aims = useMemo(
    () => level.goals.map(({ summary }) => named(summary, session.text)),
    [session],
  );
  return (
    <ul class="gauges" aria-label="Goals and limits">
      {level.goals.map(({ name }, i) => (
        <li key={name} data-met={view.standing.goals[i]}>
          <Sprite id={`goal-${name}`} />
          <span class="long">{aims[i]?.replace(/\.$/, "")}</span>
          <span class="short">{name}</span>
          {view.standing.goals[i] && <Icon name="check" />}
          {view.standing.goals[i] && <span class="unseen">done</span>}
        </li>
      ))}
      {level.budget !== null && (
        <Meter icon="bolt" name="Budget" left={level.budget - view.spent} of={level.budget} />
      )}
      {level.budget !== null && loops && (
        <li>
          <Icon name="loop" />
          <strong>{lapCost}</strong> a lap
        </li>
      )}
      {level.ticks !== null && (
        <Meter icon="clock" name="Ticks" left={level.ticks - view.tick} of={level.ticks} />
      )}
      {Object.entries(view.standing.counters).map(([name, count]) => (
        <li key={name}>
          <span class="counter">{named(name)}</span> <strong>{count}</strong>
        </li>
      ))}
      {session.opened.turns && (
        <li class="compass">
          <span class="needle" style={{ rotate: `${90 * quartersOf(facing ?? "up")}deg` }}>
            <Icon path="M12 4l7 15-7-4-7 4z" />
          </span>
          <span class="long">Facing</span> <strong>{facing ?? "–"}</strong>
        </li>
      )}
    </ul>
  );
}
