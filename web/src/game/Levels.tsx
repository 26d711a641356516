import { edition } from "@edition";
import type { JSX } from "preact";
import { Thumbnail } from "../board/Thumbnail";
import { Medal, medalNames, medalsIn } from "../play/Medal";
import { Button } from "../ui/Button";
import { useFirstFocus } from "../ui/focus";
import { Icon } from "../ui/Icon";
import { go } from "../ui/route";
import { counted } from "../ui/words";
import type { Standing } from "./calls";
import { glowOf, isOpen, type Pack, type PackLevel } from "./pack";
import { SettingsButton } from "./Settings";
import { Tally } from "./Tally";

function Card({ level, standing }: { level: PackLevel; standing: Standing }): JSX.Element {
  const { shortest, outdated, medals = 0 } = standing.levels[level.index] ?? {};
  const locked = !isOpen(standing.levels[level.index]);
  const state = [
    locked && "locked",
    shortest && "solved",
    outdated && "since you solved it",
    ...medalsIn(medals).map((bit) => medalNames[bit]),
  ];
  return (
    <button
      type="button"
      class="level-card"
      disabled={locked}
      data-optional={level.optional}
      data-solved={!!shortest}
      aria-current={standing.next === level.index}
      onClick={() => go("play", level.index + 1)}
    >
      {locked ? (
        <span class="thumbnail">
          <Icon name="lock" />
          {level.opens && <small>{level.opens}</small>}
        </span>
      ) : (
        <Thumbnail level={level.text} />
      )}
      <span class="level-number">
        {level.index + 1}
        {shortest && <Icon name="check" />}
      </span>
      <span class="level-name">{level.name}</span>
      {level.optional && (
        <span class="level-side">
          <Icon name="fork" /> Optional
        </span>
      )}
      <span class="level-medals">
        {outdated && <small>Changed</small>}
        {shortest &&
          medalsIn(level.offers).map((bit) => (
            <Medal key={bit} medal={bit} won={!!(medals & bit)} />
          ))}
      </span>
      <span class="unseen">{state.filter(Boolean).join(", ")}</span>
    </button>
  );
}

const arrows: Record<string, [x: number, y: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** The arrows go to the nearest open card that way. */
function steer(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const target = event.target as HTMLElement;
  if (target.closest("dialog")) return;
  if (event.key === "Escape") go();
  const [x = 0, y = 0] = arrows[event.key] ?? [];
  if (!x && !y) return;
  event.preventDefault();
  const cards = [...event.currentTarget.querySelectorAll<HTMLElement>(".level-card:enabled")];
  const from = target.getBoundingClientRect();
  const distance = (card: HTMLElement): number => {
    const { left, top } = card.getBoundingClientRect();
    const ahead = (top - from.top) * y;
    return ahead > from.height / 2 ? 10 * ahead + Math.abs(left - from.left) : Number.MAX_VALUE;
  };
  const next = x
    ? cards[cards.indexOf(target) + x]
    : cards.sort((a, b) => distance(a) - distance(b))[0];
  if (next && (x || distance(next) < Number.MAX_VALUE)) next.focus();
}

export function Levels({ pack }: { pack: Pack }): JSX.Element {
  const standing = pack.standing();
  const focus = useFirstFocus(standing.next === null ? ".level-card" : '[aria-current="true"]');
  return (
    <main class="levels" ref={focus} onKeyDown={steer}>
      <header>
        <Button icon="back" label="Back" shortcut="Esc" tone="quiet" onClick={() => go()} />
        <h1>{pack.about.title}</h1>
        <Tally levels={pack.levels} standing={standing} />
        {edition.Studio && (
          <Button
            icon="pencil"
            class="roomy"
            label="Level studio"
            tone="quiet"
            onClick={() => go("studio")}
          />
        )}
        <SettingsButton journal={pack.journal} />
      </header>
      {pack.chapters.map((chapter) => (
        <section key={chapter.index} class="chapter" style={{ "--glow": glowOf(chapter) }}>
          <div class="chapter-about">
            <p class="kicker">Chapter {chapter.index + 1}</p>
            {chapter.title && <h2>{chapter.title}</h2>}
            <Tally levels={chapter.levels} standing={standing} />
          </div>
          <div class="level-cards">
            {chapter.levels.map((level) => (
              <Card key={level.index} level={level} standing={standing} />
            ))}
          </div>
        </section>
      ))}
      {standing.gone > 0 && (
        <p class="muted">
          You also solved {counted(standing.gone, "level")} that this game no longer has. Your saved
          progress keeps every win.
        </p>
      )}
    </main>
  );
}
