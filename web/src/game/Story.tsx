import type { ComponentChildren, JSX } from "preact";
import { useFirstFocus } from "../ui/focus";
import { Cast, Motes } from "./Scenery";

interface StoryProps {
  kicker: string;
  title: string;
  /** With "\n" between paragraphs. */
  text: string;
  cast: readonly string[];
  glow?: string;
  /** The ways on. */
  children: ComponentChildren;
}

export function Story({ kicker, title, text, cast, glow, children }: StoryProps): JSX.Element {
  return (
    <main class="scene story" style={{ "--glow": glow }} ref={useFirstFocus()}>
      <Motes />
      <Cast ids={cast} />
      <div>
        <p class="kicker">{kicker}</p>
        <h1>{title}</h1>
      </div>
      {text.split("\n").map((paragraph, i) => (
        <p key={i} class="story-line" style={{ "--place": i }}>
          {paragraph}
        </p>
      ))}
      {children}
    </main>
  );
}
