import type { JSX } from "preact";
import { Piece, Sprite } from "../board/Sprite";
import { named, nameOf } from "../board/theme";
import { Icon } from "../ui/Icon";
import type { Explained } from "./calls";
import { BUDGET } from "./legend";

/** A pattern, with the beat of the coming tick ringed. */
function Beats({ beats, tick }: { beats: string; tick: number }): JSX.Element {
  const next = tick % beats.length;
  const spoken = [...beats].map((beat) => (beat === "1" ? "lit" : "dark")).join(", ");
  return (
    <span class="beats" role="img" aria-label={`Beats: ${spoken}. Next is beat ${next + 1}.`}>
      {[...beats].map((beat, i) => (
        <i key={i} data-lit={beat === "1"} data-next={i === next} />
      ))}
    </span>
  );
}

function Picture({ entry }: { entry: Explained }): JSX.Element {
  if (entry.category === "limit") return <Icon name={entry === BUDGET ? "bolt" : "clock"} />;
  if (entry.category === "command") return <Sprite id={`command-${entry.look.kind}`} />;
  return <Piece look={entry.look} onFloor />;
}

export function Explanation({ entry, tick }: { entry: Explained; tick: number }): JSX.Element {
  return (
    <p class="explanation" data-category={entry.category}>
      <Picture entry={entry} />
      <span>
        <strong>{nameOf(entry.look)}.</strong>{" "}
        {entry.beats && <Beats beats={entry.beats} tick={tick} />} {named(entry.summary)}
      </span>
    </p>
  );
}
