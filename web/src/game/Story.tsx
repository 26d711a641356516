import type { ComponentChildren, JSX } from "preact";
import { useFirstFocus } from "../ui/focus";
import { Cast, Motes, Poster } from "./Scenery";

interface StoryProps {
  kicker: string;
  title: string;
  /** With "\n" between paragraphs. */
  text: string;
  cast: readonly string[];
  /** A level to show instead of the cast. */
  poster: string | undefined;
  glow?: string | undefined;
  /** The ways on. */
  children: ComponentChildren;
}

export function Story({
  kicker,
  title,
  text,
  cast,
  poster,
  glow,
  children,
}: StoryProps): JSX.Element {
  // A story longer than the screen opens at its start, not at its button.
  const focus = useFirstFocus(".primary", { preventScroll: true });
  return (
    <main class="scene story" style={{ "--glow": glow }} ref={focus}>
      <Motes />
      {poster ? <Poster level={poster} /> : <Cast ids={cast} />}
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
