import type { JSX } from "preact";
import { named } from "../board/theme";
import { Dialog } from "../ui/Dialog";
import { Explanation } from "./Explanation";
import { keyGuide } from "./keys";
import { entriesOf } from "./legend";
import type { Session } from "./session";

const rules = {
  loop: "The hero repeats your loop until it wins or loses. Tap or drag commands in; tap one, or drag it away, to remove it. The numbered trail is the first lap, and a small arrow on a command shows where it really goes once the hero has turned. Tap anything on the map to ask what it is.",
  walk: "Everything moves one tick for each step that you take. Tap a cell to walk there over ground where nothing happens, or press the magnifier and tap anything to ask what it is.",
};

const PLANS =
  "A villager sets off only when it can really get out: the dotted trail is its plan, and a sign above it means that it has none.";

/** How to play, and everything that this level has in it. */
export function Guide({
  session,
  onClose,
}: {
  session: Session;
  onClose: () => void;
}): JSX.Element {
  const { level, view } = session;
  return (
    <Dialog title="How to play" class="guide" onClose={onClose}>
      <p>{named(rules[level.mode])}</p>
      {view.plans.length > 0 && <p>{named(PLANS)}</p>}
      <p>A dashed trail through a piece is its own round, and a band from one a line of fire.</p>
      <p>Bars on a tile are its beats, one a tick. Coloured is on, and the tall one comes next.</p>
      <div class="legend">
        {entriesOf(session.explainable).map((entry, i) => (
          <Explanation key={i} entry={entry} tick={view.tick} />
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
