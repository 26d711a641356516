import type { ComponentChildren, JSX } from "preact";
import { Button } from "../ui/Button";
import { setting, toggle } from "../ui/settings";
import type { Session } from "./session";

export interface Heading {
  /** Shown above the name, and in place of a name. */
  place?: string;
  untitled?: string;
  onExit?: () => void;
  /** More buttons. */
  children?: ComponentChildren;
}

interface PlayBarProps extends Heading {
  session: Session;
  onGuide: () => void;
  onShare: () => void;
}

export function PlayBar({ session, ...props }: PlayBarProps): JSX.Element {
  const { level } = session;
  const sound = setting("sound");
  return (
    <header class="play-bar">
      {props.onExit && (
        <Button icon="back" label="Back" shortcut="Esc" tone="quiet" onClick={props.onExit} />
      )}
      <div class="play-name">
        <p>{props.place ?? (level.author && `by ${level.author}`)}</p>
        <h1>{level.name || props.untitled || "Untitled level"}</h1>
      </div>
      <Button icon="hint" class="hint" shortcut="H" tone="quiet" onClick={() => session.askHint()}>
        <span>Hint</span>
      </Button>
      <Button icon="help" label="How to play" shortcut="?" tone="quiet" onClick={props.onGuide} />
      <Button icon="link" label="Share" class="roomy" tone="quiet" onClick={props.onShare} />
      <Button
        icon={sound ? "sound" : "muted"}
        label={sound ? "Mute" : "Unmute"}
        class="roomy"
        shortcut="M"
        tone="quiet"
        onClick={() => toggle("sound")}
      />
      {props.children}
    </header>
  );
}
