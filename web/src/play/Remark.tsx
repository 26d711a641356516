import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { named } from "../board/theme";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { sentence } from "../ui/words";
import type { Explained } from "./calls";
import { Explanation } from "./Explanation";
import { noveltiesOf } from "./legend";
import type { Session } from "./session";
import { WalkSession } from "./walk-session";

/** The board marks the place, so players are spared its coordinates. */
const withoutPlace = (why: string): string => why.replace(/ at \d+,\d+$/, "");

function idleText(session: Session): string {
  const { level, view, commands } = session;
  if (view.message) return view.message;
  if (session instanceof WalkSession && session.opened.clock) {
    return session.held ? "Time stands still until you move." : "Time passes by itself here.";
  }
  const stuck = view.plans.filter(({ cells }) => !cells.length).length;
  const waiting = named(
    stuck > 1 ? `${stuck} villagers see no way out.` : "A villager sees no way out.",
  );
  if (level.mode === "walk") {
    const steps = view.tick
      ? `Step ${view.tick}.`
      : "Use the arrows, swipe, or pick a cell to walk to.";
    return stuck && view.tick ? `${steps} ${waiting}` : steps;
  }
  if (view.tick) {
    return `Lap ${Math.ceil(view.tick / commands.length)}, tick ${view.tick}. ${stuck ? waiting : ""}`;
  }
  if (commands.includes(-1)) return "Fill the empty slots, in any order.";
  return commands.length ? "Run it, and the loop repeats." : "Pick commands to build a loop.";
}

interface RemarkProps {
  session: Session;
  best?: string | null;
  outdated?: string | null;
  novelties?: readonly Explained[];
}

const CHANGED = "This level has changed, and your solution no longer wins it.";

/** Beside the board: a hint, why the run was lost, what a piece is, or what to do. */
export function Remark({ session, best, outdated, novelties }: RemarkProps): JSX.Element {
  const { advice, view, ended, commands } = session;
  const [lesson, setLesson] = useState(0);
  const hint = advice?.hint;
  const lost = ended && view.outcome !== "win" && !advice;
  const idle = !ended && !advice;
  const changed = !!outdated && !view.tick;
  const asking = session instanceof WalkSession && session.asking;
  const teaching = idle && !view.tick && !best && !changed && !asking;
  const lessons = teaching ? (novelties ?? noveltiesOf(session.explainable)) : [];
  const explained = advice?.pieces ?? lessons.slice(lesson, lesson + 1);
  const heading = view.outcome === "stuck" ? "Stuck! " : "";
  const prompt = asking ? "Tap anything to ask what it is." : changed ? CHANGED : idleText(session);
  return (
    <div class="remark" data-tone={lost ? "loss" : advice?.text ? "advice" : "idle"}>
      {(lost || (advice?.text && !explained.length)) && <Icon name={lost ? "warning" : "hint"} />}
      <div role="status" tabIndex={explained.length || advice ? 0 : undefined}>
        {lost ? heading + sentence(named(withoutPlace(view.why))) : advice?.text}
        {explained.map((entry, i) => (
          <Explanation key={i} entry={entry} tick={view.tick} />
        ))}
      </div>
      {idle && !explained.length && <p>{prompt}</p>}
      {hint && <Button onClick={() => session.follow(hint)}>Do it</Button>}
      {lessons.length > 1 && (
        <Button
          class="next-lesson"
          repeats
          onClick={() => setLesson((lesson + 1) % lessons.length)}
        >
          <span class="unseen">Next new thing, after</span>
          {lesson + 1}/{lessons.length}
          <Icon name="next" />
        </Button>
      )}
      {idle && best && !commands.length && (
        <Button onClick={() => session.watch(best)}>My best</Button>
      )}
    </div>
  );
}
