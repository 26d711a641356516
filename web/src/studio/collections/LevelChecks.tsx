/** How every level of a collection stands under its rules as they are now. */
import type { JSX } from "preact";
import { Thumbnail } from "../../board/Thumbnail";
import { counted } from "../../ui/words";
import type { CollectionFile } from "../files/collection-file";
import { innerName } from "../files/names";
import { GlyphButton } from "../icons";
import { fileAddress, showFile } from "../navigation";
import { attempt } from "../notices";
import { type Recheck, useRechecks } from "./rechecks";

const verdicts: Record<Recheck["verdict"], [tone: string, words: string]> = {
  winnable: ["good", "can be won"],
  unwinnable: ["bad", "cannot be won"],
  unknown: ["muted", "slow to solve"],
  "no verdict": ["muted", "chance or time decides"],
  "not playable": ["bad", "not playable"],
};

const hasLostItsWin = (check?: Recheck): boolean => check?.kept?.wins === false;

function keptWords({ kept }: Recheck): string {
  if (!kept) return "";
  return `${kept.stated ? "solution" : "earlier win"} ${kept.wins ? "works" : "no longer works"}`;
}

function Summary({ file, checks }: { file: CollectionFile; checks: (Recheck | undefined)[] }) {
  const having = (verdict?: Recheck["verdict"]) =>
    checks.filter((check) => check?.verdict === verdict).length;
  const lost = checks.filter(hasLostItsWin).length;
  const parts = [
    `${having("winnable")} of ${counted(checks.length, "level")} can be won`,
    having("unwinnable") && `${having("unwinnable")} cannot`,
    lost && `${counted(lost, "solution")} no longer ${lost === 1 ? "works" : "work"}`,
    having(undefined) && `checking ${having(undefined)}…`,
  ];
  const tone = having("unwinnable") || having("not playable") ? "bad" : lost ? "warn" : "";
  return (
    <p class={`checks-summary ${file.mistake ? "muted" : tone}`} role="status">
      {file.mistake
        ? "The levels wait until the text is mended."
        : parts.filter(Boolean).join(" · ")}
    </p>
  );
}

export const addressOf = (file: CollectionFile, level: number): string =>
  fileAddress(innerName(file.name, level));

export function LevelCards({ file }: { file: CollectionFile }): JSX.Element {
  const checks = useRechecks(file);
  const addLike = (level: number) =>
    attempt(() => showFile(innerName(file.name, file.addLike(level))));
  return (
    <>
      <Summary file={file} checks={checks} />
      <ol class={file.mistake ? "file-cards stale" : "file-cards"} aria-label="Levels">
        {file.levels.map((text, level) => {
          const check = file.mistake ? undefined : checks[level];
          const [tone, words] = check ? verdicts[check.verdict] : ["muted", "…"];
          return (
            <li key={level} class="file-card">
              <a href={addressOf(file, level)} title={check?.reason}>
                <Thumbnail level={text} />
                <span class="card-number">{level + 1}</span>
                <strong>{checks[level]?.name || `Level ${level + 1}`}</strong>
                <small class={tone}>{words}</small>
                <small class={hasLostItsWin(check) ? "warn" : "muted"}>
                  {(check && keptWords(check)) || "\u00a0"}
                </small>
              </a>
              <div class="card-buttons">
                <GlyphButton
                  glyph="copy"
                  tone="quiet"
                  label={`Add a copy of level ${level + 1}`}
                  onClick={() => addLike(level)}
                />
              </div>
            </li>
          );
        })}
      </ol>
      <div class="page-actions">
        <GlyphButton
          glyph="plus"
          disabled={!file.outline}
          onClick={() => addLike(file.levels.length - 1)}
        >
          Add a level
        </GlyphButton>
      </div>
    </>
  );
}

/** The same in a line or two, for below the rules. */
export function LevelStrip({ file }: { file: CollectionFile }): JSX.Element {
  const checks = useRechecks(file);
  return (
    <div class="level-strip">
      <Summary file={file} checks={checks} />
      <div class="pills" hidden={!!file.mistake}>
        {checks.map((check, level) => {
          const [tone, words] = check ? verdicts[check.verdict] : ["muted", "checking"];
          const label = [`Level ${level + 1}: ${words}`, check && keptWords(check)]
            .filter(Boolean)
            .join(", ");
          const doubtful = tone === "good" && hasLostItsWin(check);
          return (
            <a
              key={level}
              class={`pill ${doubtful ? "warn" : tone}`}
              href={addressOf(file, level)}
              title={label}
              aria-label={label}
            >
              {level + 1} {doubtful ? "!" : { good: "✓", bad: "✗" }[tone]}
            </a>
          );
        })}
      </div>
    </div>
  );
}
