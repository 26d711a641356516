import type { ComponentChildren, JSX } from "preact";
import { Sprite } from "../board/Sprite";

interface ProblemProps {
  title: string;
  message: string;
  /** Ways on from here. */
  children?: ComponentChildren;
}

/** Stands in for a screen that cannot be shown. */
export function Problem({ title, message, children }: ProblemProps): JSX.Element {
  return (
    <main class="problem">
      <Sprite id="villager-stuck" />
      <h1>{title}</h1>
      <p role="alert">{message}</p>
      {children}
    </main>
  );
}
