import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import type { Session } from "./session";

/** The board marks the place, so players are spared its coordinates. */
const sentence = (text: string): string =>
  `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/ at \d+,\d+$/, "")}.`;

function idleText({ level, view, commands }: Session): string {
  const stuck = view.plans.filter(({ cells }) => !cells.length).length;
  const waiting = stuck > 1 ? `${stuck} villagers see no way out.` : "A villager sees no way out.";
  if (level.mode === "walk") {
    const steps = view.tick
      ? `Step ${view.tick}.`
      : "Use the arrows, swipe, or pick a cell to walk to.";
    return stuck && view.tick ? `${steps} ${waiting}` : steps;
  }
  if (view.tick) {
    return `Lap ${Math.ceil(view.tick / commands.length)}, tick ${view.tick}. ${stuck ? waiting : ""}`;
  }
  return commands.length ? "Run it, and the loop repeats." : "Pick commands to build a loop.";
}

/** The one line under the board: a hint, why the run was lost, or what to do. */
export function Remark({ session }: { session: Session }): JSX.Element {
  const { advice, view, ended } = session;
  const hint = advice?.hint;
  const lost = ended && view.outcome !== "win" && !advice;
  const heading = view.outcome === "stuck" ? "Stuck! " : "";
  return (
    <div class="remark" data-tone={lost ? "loss" : advice ? "advice" : "idle"}>
      {(lost || advice) && <Icon name={lost ? "warning" : "hint"} />}
      <p role="status">{lost ? heading + sentence(view.why) : advice?.text}</p>
      {!ended && !advice && <p>{idleText(session)}</p>}
      {hint && <Button onClick={() => session.follow(hint)}>Do it</Button>}
    </div>
  );
}
