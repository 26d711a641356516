import type { JSX } from "preact";
import { Piece, Sprite } from "../board/Sprite";
import { Dialog } from "../ui/Dialog";
import { keyGuide } from "./keys";
import type { Session } from "./session";

const rules = {
  loop: "The hero repeats your loop until it wins or loses. Tap or drag commands in; tap one, or drag it away, to remove it. The numbered trail is the first lap, and a small arrow on a command shows where it really goes once the hero has turned.",
  walk: "Everything moves one tick for each step that you take. A villager sets off only when it can really get out: the dotted trail is its plan, and a question mark means that it has none.",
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
  const entry = (icon: JSX.Element, name: string, summary: string) => (
    <li key={name}>
      {icon}
      <p>
        <strong>{name}</strong> {summary}
      </p>
    </li>
  );
  return (
    <Dialog title="How to play" class="guide" onClose={onClose}>
      <p>{rules[level.mode]}</p>
      <ul class="legend">
        {opened.legend.map(({ look, summary }) =>
          entry(<Piece look={look} onFloor />, look.kind, summary),
        )}
        {level.commands.map(({ name, summary }) =>
          entry(<Sprite id={`command-${name}`} />, name, summary),
        )}
      </ul>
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
