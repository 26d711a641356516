import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Answered } from "../../core/calls";
import { call } from "../../core/core";
import { Button } from "../../ui/Button";
import { capital, counted, sentence } from "../../ui/words";
import { aims, type Suggestion, type Suggestions } from "../calls";
import type { Desk, Spotlight } from "../desk";
import { Choice, Section, Tick, Working } from "../fields";
import { aspectsText, type Findings, routesText } from "../findings";
import { GlyphButton } from "../icons";
import { useSearch } from "../search";

type Aim = keyof typeof aims;

const PACE = { seconds: 30, restMs: 150 };

const verdicts: Record<string, string> = {
  already_tight: "This level is tight: it has one solution, or only those that you intend.",
  unwinnable: "The level cannot be won yet. Ask for something easier.",
  solution_fails:
    "The intended solution no longer wins. Ask for something easier, or star another.",
  no_single: "No single change does it.",
  not_found: "Nothing was found, though the search was not exhaustive.",
};

function previewOf({ level, best, changes, routes }: Suggestion, byStory: boolean): Spotlight {
  const cells = changes.flatMap(({ from, to }) => [from, to]).filter((cell) => cell !== null);
  return {
    scene: call("preview", level),
    way: best,
    cells,
    caption: `Preview: ${routesText(routes, byStory)}`,
  };
}

interface OffersProps {
  desk: Desk;
  answer: Answered<Suggestions>;
  byStory: boolean;
}

function Offers({ desk, answer, byStory }: OffersProps): JSX.Element {
  const { suggestions, verdict, reason, tried, difficulty } = answer.report;
  const before = difficulty === undefined ? "" : `${difficulty.toFixed(1)} to `;
  const outcome = verdicts[verdict] ?? (answer.stopped && sentence(answer.stopped));
  return (
    <>
      {reason && <p class="bad">{sentence(reason)}</p>}
      <ol class="cards" aria-label="Suggestions">
        {suggestions.map((offer) => (
          <li key={offer.level} class="card" {...desk.lighting(() => previewOf(offer, byStory))}>
            <div class="card-text">
              <span>{capital(offer.changes.map(({ summary }) => summary).join(", "))}</span>
              <small class="muted">
                <b class={offer.routes === 1 ? "good" : "warn"}>
                  {routesText(offer.routes, byStory)}
                </b>
                {offer.difficulty !== undefined &&
                  ` · difficulty ${before}${offer.difficulty.toFixed(1)}`}
                {aspectsText(offer)}
              </small>
            </div>
            <Button onClick={() => desk.edit(["type", offer.level])}>Apply</Button>
          </li>
        ))}
      </ol>
      {outcome && <p>{outcome}</p>}
      {tried > 0 && <small class="muted">{counted(tried, "edit")} tried.</small>}
    </>
  );
}

interface TightenProps {
  desk: Desk;
  findings: Findings;
  /** Opens the generator on this level. */
  complete: () => void;
}

export function TightenPanel({ desk, findings, complete }: TightenProps): JSX.Element {
  const [chosen, setAim] = useState<Aim | null>(null);
  const [anyKind, setAnyKind] = useState(false);
  const { quick } = findings;
  const aim = chosen ?? (quick.value?.found === 0 ? "easier" : "tighter");
  const search = useSearch(
    "suggest",
    quick.value ? [desk.file.text, aims[aim], anyKind ? "with=all" : ""] : null,
    PACE,
  );
  const answer = search.value ?? search.early;
  const blocked = quick.fault;
  return (
    <Section title="Suggestions">
      <Choice
        label="Make the level"
        choices={Object.keys(aims) as Aim[]}
        value={aim}
        onChange={setAim}
      />
      <Tick
        label="Also try pieces that the level does not have"
        on={anyKind}
        onChange={setAnyKind}
      />
      <small class="muted">To keep cells as they are, select and lock them (L).</small>
      {answer && <Offers desk={desk} answer={answer} byStory={!!quick.value?.by_story} />}
      {search.fault && <p role="alert">{sentence(search.fault.message)}</p>}
      {blocked && <p class="muted">Suggestions need a level whose wins are known.</p>}
      {!blocked && !search.value && !search.fault && (
        <Working>{answer ? "Looking for better…" : "Trying edits…"}</Working>
      )}
      <GlyphButton glyph="wand" tone="quiet" onClick={complete}>
        Let the generator complete it
      </GlyphButton>
    </Section>
  );
}
