import type { JSX } from "preact";
import { Dialog } from "../ui/Dialog";
import { Explanation } from "./Explanation";
import { keyGuide } from "./keys";
import type { Session } from "./session";

const rules = {
  loop: "The hero repeats your loop until it wins or loses. Tap or drag commands in; tap one, or drag it away, to remove it. The numbered trail is the first lap, and a small arrow on a command shows where it really goes once the hero has turned. Tap anything on the map to ask what it is.",
  walk: "Everything moves one tick for each step that you take. A villager sets off only when it can really get out: the dotted trail is its plan, and a speech bubble means that it has none.",
};

const limits = {
  budget:
    "Each command that runs takes its cost off the budget, and at zero the run is lost. The winning command is free.",
  ticks: "One command takes one tick, and the run is lost when the ticks run out.",
};

/** How to play, and everything that this level has in it. */
export function Guide({
  session,
  onClose,
}: {
  session: Session;
  onClose: () => void;
}): JSX.Element {
  const { level, opened } = session;
  return (
    <Dialog title="How to play" class="guide" onClose={onClose}>
      <p>{rules[level.mode]}</p>
      {level.budget !== null && <p>{limits.budget}</p>}
      {level.ticks !== null && <p>{limits.ticks}</p>}
      <div class="legend">
        {opened.legend.map((entry) => (
          <Explanation key={entry.look.kind} entry={entry} />
        ))}
      </div>
      <ul class="key-guide">
        {keyGuide[level.mode].map(([keys, does]) => (
          <li key={keys}>
            <kbd>{keys}</kbd> {does}
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
