import "./scenes.css";
import "./levels.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { spriteOf } from "../board/sheet";
import type { Onward } from "../play/Victory";
import { Button } from "../ui/Button";
import { go } from "../ui/route";
import { store } from "../ui/storage";
import { useWatched } from "../ui/watched";
import type { Standing } from "./calls";
import { JournalledPlay } from "./JournalledPlay";
import { Levels } from "./Levels";
import { type Chapter, glowOf, isOpen, type Pack, type PackLevel } from "./pack";
import { SharedLevel } from "./SharedLevel";
import { Story } from "./Story";
import { Tally } from "./Tally";
import { Title } from "./Title";

/**
 * To the next level, by way of its chapter's opening if it begins one; and to a side path that has
 * opened since `before`.
 */
function onwardFrom(pack: Pack, from: PackLevel, before: Standing): Onward {
  const { onward, levels } = pack.standing(from.index, !!before.levels[from.index]?.shortest);
  const level = pack.levels[onward ?? -1];
  const side = pack.levels.find(
    ({ index, optional }) =>
      optional && index !== onward && levels[index]?.open && !before.levels[index]?.open,
  );
  const aside = side && { label: "Side path", go: () => go("play", side.index + 1) };
  if (!level) {
    return from.optional
      ? { label: "Back to the levels", go: () => go("levels"), aside }
      : { label: "The ending", go: () => go("ending"), aside };
  }
  return level.chapter.levels[0] === level && level.index > from.index
    ? { label: "Next chapter", go: () => go("chapter", level.chapter.index + 1), aside }
    : { label: "Next level", go: () => go("play", level.index + 1), aside };
}

interface PassageProps {
  pack: Pack;
  level: PackLevel;
  text: string;
  onward: Onward;
}

/** The story before or after a level. */
function Passage({ pack, level, text, onward }: PassageProps): JSX.Element {
  return (
    <Story
      kicker={level.chapter.title || pack.about.title}
      title={level.name}
      text={text}
      cast={[]}
      poster={level.text}
      glow={glowOf(level.chapter)}
    >
      <Button tone="primary" onClick={onward.go}>
        {onward.label}
      </Button>
      {onward.aside && (
        <Button class="aside" onClick={onward.aside.go}>
          {onward.aside.label}
        </Button>
      )}
    </Story>
  );
}

function Level({ pack, level }: { pack: Pack; level: PackLevel }): JSX.Element {
  const [before] = useState(() => pack.standing());
  // Whoever comes back to unfinished work has read the foreword.
  const [passage, setPassage] = useState<"foreword" | "afterword" | null>(
    level.foreword && !before.levels[level.index]?.draft ? "foreword" : null,
  );
  const onward = pack.levels.length > 1 ? onwardFrom(pack, level, before) : undefined;
  const inPack = onward && {
    place: [level.index + 1, level.chapter.title, level.optional && "optional"]
      .filter(Boolean)
      .join(" · "),
    onExit: () => go("levels"),
  };
  if (passage) {
    const play = {
      label: passage === "foreword" ? "Begin" : "Play it again",
      go: () => setPassage(null),
    };
    return (
      <Passage
        pack={pack}
        level={level}
        text={level[passage]}
        onward={(passage === "afterword" && onward) || play}
      />
    );
  }
  return (
    <main class="whole" style={{ "--glow": glowOf(level.chapter) }}>
      <JournalledPlay
        journal={pack.journal}
        file={level.file}
        level={level.text}
        untitled={inPack ? level.name : pack.about.title}
        novelties={level.novelties}
        onward={level.afterword ? { label: "Continue", go: () => setPassage("afterword") } : onward}
        {...inPack}
      />
    </main>
  );
}

/** The hero, among the pieces that some levels bring in. */
function castOf({ levels }: { levels: PackLevel[] }): string[] {
  const pieces = levels
    .flatMap(({ novelties }) => novelties)
    .filter(({ category }) => category !== "command" && category !== "limit");
  const [first = "", second = "", third = "", fourth = ""] = pieces.map(({ look }) =>
    spriteOf(look),
  );
  return [third, first, "player", second, fourth];
}

function ChapterOpening({ pack, chapter }: { pack: Pack; chapter: Chapter }): JSX.Element {
  const { index, title, text, levels } = chapter;
  return (
    <Story
      kicker={`Chapter ${index + 1}`}
      title={title || pack.about.title}
      text={text}
      cast={castOf(chapter)}
      poster={pack.posterOf(levels[0])}
      glow={glowOf(chapter)}
    >
      <Button tone="primary" onClick={() => go("play", (levels[0]?.index ?? 0) + 1)}>
        Begin
      </Button>
    </Story>
  );
}

function Prologue({ pack }: { pack: Pack }): JSX.Element {
  const [first] = pack.chapters;
  return (
    <Story
      kicker="Prologue"
      title={pack.about.title}
      text={pack.about.intro}
      cast={["", "", "player", "", ""]}
      poster={pack.posterOf(pack.levels[0])}
    >
      <Button
        tone="primary"
        onClick={() => go(first?.title || first?.text ? "chapter" : "play", 1)}
      >
        Continue
      </Button>
    </Story>
  );
}

function Ending({ pack }: { pack: Pack }): JSX.Element {
  const text = pack.about.ending || "Every level is solved. Thank you for playing.";
  const rescues = pack.levels.some(({ novelties }) =>
    novelties.some(({ look }) => look.kind === "villager"),
  );
  const cast = rescues ? ["villager", "villager", "player", "villager", "villager"] : castOf(pack);
  return (
    <Story
      kicker={pack.about.title}
      title="The End"
      text={text}
      cast={cast}
      poster={pack.posterOf(pack.levels.at(-1))}
      glow="color-mix(in srgb, var(--accent) 30%, var(--background))"
    >
      <Tally levels={pack.levels} standing={pack.standing()} />
      <Button tone="primary" onClick={() => go("levels")}>
        Back to the levels
      </Button>
    </Story>
  );
}

function Screen({ pack, route: [screen, detail = ""] }: GameProps): JSX.Element {
  const standing = pack.standing();
  const level = pack.levels[Number(detail) - 1];
  const chapter = pack.chapters[Number(detail) - 1];
  const [first, second] = pack.levels;
  if (screen === "level") {
    return (
      <main class="whole">
        <SharedLevel code={detail} />
      </main>
    );
  }
  if (first && !second) return <Level pack={pack} level={first} />;
  if (screen === "play" && level && isOpen(standing.levels[level.index])) {
    return <Level pack={pack} level={level} />;
  }
  if (screen === "story") return <Prologue pack={pack} />;
  if (screen === "chapter" && chapter) return <ChapterOpening pack={pack} chapter={chapter} />;
  if (screen === "ending" && standing.next === null) return <Ending pack={pack} />;
  return screen ? <Levels pack={pack} /> : <Title pack={pack} />;
}

interface GameProps {
  pack: Pack;
  route: string[];
}

export function Game({ pack, route }: GameProps): JSX.Element {
  const unsaved =
    "This browser is not saving your progress. Export it from the settings before you leave.";
  const warning = useWatched(store).failing ? unsaved : pack.journal.faults[0];
  return (
    <div class="game">
      {warning && (
        <p class="warning-strip" role="alert">
          {warning}
        </p>
      )}
      <Screen key={route.join("/")} pack={pack} route={route} />
    </div>
  );
}
