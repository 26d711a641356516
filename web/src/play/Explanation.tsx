import type { JSX } from "preact";
import { Piece, Sprite } from "../board/Sprite";
import type { Explained } from "./calls";

export function Explanation({
  entry: { look, category, summary },
}: {
  entry: Explained;
}): JSX.Element {
  return (
    <p class="explanation">
      {category === "command" ? (
        <Sprite id={`command-${look.kind}`} />
      ) : (
        <Piece look={look} onFloor />
      )}
      <span>
        <strong>{look.kind}.</strong> {summary}
      </span>
    </p>
  );
}
