import "./playtest.css";
import type { JSX } from "preact";
import { colours } from "../board/brush";
import { Thumbnail } from "../board/Thumbnail";
import type { LevelTrial, Playtest } from "./calls";

interface ReportProps {
  report: Playtest;
  /** Makes each solution a button, to watch it. */
  onWatch?: (level: string, commands: string) => void;
}

const minutes = (seconds: number): string =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

function Trial({
  trial,
  onWatch,
}: { trial: LevelTrial } & Pick<ReportProps, "onWatch">): JSX.Element {
  const surprises = trial.ways.filter(({ intended }) => !intended);
  const overlays = {
    routes: surprises.map(({ cells }) => ({ cells, colour: colours.accent })),
    outlines: trial.gave_up_at.map((cell) => ({ cell, colour: colours.danger })),
  };
  return (
    <li>
      <Thumbnail level={trial.level} overlays={overlays} />
      <div>
        <h3>{trial.name || trial.file}</h3>
        {trial.versions > 1 && (
          <p class="version">
            Version {trial.version} of {trial.versions}
            {trial.change && `, which differs in ${trial.change}`}
          </p>
        )}
        <p>
          <meter aria-label="Solve rate" value={trial.solve_rate} /> Solved by {trial.solved} of{" "}
          {trial.testers}
          {trial.median_seconds !== null && `, in a median of ${minutes(trial.median_seconds)}`}
        </p>
        <p class="muted">
          Tries: {trial.tries}. Hints: {trial.hints}.
        </p>
        {trial.gave_up > 0 && (
          <p class="gave-up">
            {trial.gave_up} gave up{trial.quit > 0 && `, and ${trial.quit} played no further`}.
            {trial.gave_up_at.length > 0 && " Outlines mark where their last tries ended."}
          </p>
        )}
        {surprises.map(({ commands, testers }) => (
          <p key={commands}>
            {trial.states_solution ? "Unintended" : "A solution"}, found by {testers}:{" "}
            <button
              type="button"
              disabled={!onWatch}
              onClick={() => onWatch?.(trial.level, commands)}
            >
              {commands}
            </button>
          </p>
        ))}
      </div>
    </li>
  );
}

export function PlaytestReport({ report, onWatch }: ReportProps): JSX.Element {
  if (!report.levels.length) return <p>No level was played.</p>;
  const files = report.levels.map(({ file }) => file);
  const trials = report.levels.toSorted((a, b) => files.indexOf(a.file) - files.indexOf(b.file));
  return (
    <ul class="playtest-report">
      {trials.map((trial) => (
        <Trial key={trial.file + trial.level} trial={trial} onWatch={onWatch} />
      ))}
    </ul>
  );
}
