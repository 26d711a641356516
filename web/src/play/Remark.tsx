import type { JSX } from "preact";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { sentence } from "../ui/words";
import type { Explained } from "./calls";
import { Explanation } from "./Explanation";
import type { Session } from "./session";

/** The board marks the place, so players are spared its coordinates. */
const withoutPlace = (why: string): string => why.replace(/ at \d+,\d+$/, "");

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

interface RemarkProps {
  session: Session;
  best?: string | null;
  outdated?: string | null;
  novelties?: readonly Explained[];
}

const CHANGED = "This level has changed, and your solution no longer wins it.";
const MOST_NOVELTIES = 3;

/** Beside the board: a hint, why the run was lost, what a piece is, or what to do. */
export function Remark({ session, best, outdated, novelties = [] }: RemarkProps): JSX.Element {
  const { advice, view, ended, commands } = session;
  const hint = advice?.hint;
  const lost = ended && view.outcome !== "win" && !advice;
  const idle = !ended && !advice;
  const changed = !!outdated && !view.tick;
  const introduced =
    idle && !view.tick && !best && !changed ? novelties.slice(0, MOST_NOVELTIES) : [];
  const explained = advice?.piece ? [advice.piece] : introduced;
  const heading = view.outcome === "stuck" ? "Stuck! " : "";
  return (
    <div class="remark" data-tone={lost ? "loss" : advice?.text ? "advice" : "idle"}>
      {(lost || advice?.text) && <Icon name={lost ? "warning" : "hint"} />}
      <div role="status">
        {lost ? heading + sentence(withoutPlace(view.why)) : advice?.text}
        {explained.map((entry) => (
          <Explanation key={entry.look.kind} entry={entry} />
        ))}
      </div>
      {idle && !explained.length && <p>{changed ? CHANGED : idleText(session)}</p>}
      {hint && <Button onClick={() => session.follow(hint)}>Do it</Button>}
      {idle && best && !commands.length && (
        <Button onClick={() => session.watch(best)}>My best</Button>
      )}
    </div>
  );
}
