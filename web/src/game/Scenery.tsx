import type { JSX } from "preact";
import { Sprite } from "../board/Sprite";
import { Thumbnail } from "../board/Thumbnail";
import { theme } from "../board/theme";

const MOTES = 22;

/** Sparks that drift up behind the title and the story. They belong with our lanterns. */
export function Motes(): JSX.Element | null {
  if (theme.sprites || theme.picture) return null;
  return (
    <div class="motes" aria-hidden="true">
      {Array.from({ length: MOTES }, (_, i) => (
        <i
          key={i}
          style={{ "--x": (i * 0.618) % 1, "--y": (i * 0.755) % 1, "--depth": (i * 0.414) % 1 }}
        />
      ))}
    </div>
  );
}

const LAP = ["up", "right", "cw", "down", "left", "ccw"];

/** The hero inside a turning loop of commands. */
export function Emblem(): JSX.Element {
  return (
    <div class="emblem" aria-hidden="true">
      <div class="emblem-ring">
        {LAP.map((name, i) => (
          <span key={name} style={{ "--turn": i / LAP.length }}>
            <Sprite id={`command-${name}`} />
          </span>
        ))}
      </div>
      <Sprite id="player" />
    </div>
  );
}

export function TitlePicture({ address }: { address: string }): JSX.Element {
  return <img class="title-picture" data-pixels={theme.pixel_art} src={address} alt="" />;
}

export function Poster({ level }: { level: string }): JSX.Element {
  return (
    <div class="poster">
      <Thumbnail level={level} overlays={{}} />
    </div>
  );
}

/** A few of the cast, standing on a strip of floor. */
export function Cast({ ids }: { ids: readonly string[] }): JSX.Element {
  return (
    <div class="cast" aria-hidden="true">
      {ids.map((id, i) => (
        <span key={i} style={{ "--place": i }}>
          <Sprite id={i % 3 === 1 && !theme.sprites ? "wall_lantern" : "wall"} />
          <Sprite id="floor" />
          {id && <Sprite id={id} />}
        </span>
      ))}
    </div>
  );
}
