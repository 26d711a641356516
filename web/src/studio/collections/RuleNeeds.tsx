/** Which levels of a game need which of its rules. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { call } from "../../core/core";
import { capital, sentence } from "../../ui/words";
import type { RuleRow, RuleTable, RuleUse } from "../calls";
import { Working } from "../fields";
import type { CollectionFile } from "../files/collection-file";
import { useSearch } from "../search";
import { addressOf } from "./LevelChecks";

const PACE = { seconds: 60, restMs: 300 };

const uses: Record<RuleUse, [mark: string, meaning: string]> = {
  needed: ["●", "in every win"],
  bypassed: ["○", "a win does without it"],
  unused: ["·", "not in the solution"],
  unsettled: ["?", "not judged"],
};

const troubles = { won: "", unwinnable: "cannot be won", stopped: "too hard to solve here" };

const troubleOf = ({ result, error }: RuleTable["levels"][number]): string =>
  result === "invalid" ? (error?.message ?? "") : troubles[result];

function firstNeeded({ first_needed: level, settled }: RuleRow): string {
  if (level === null) return settled ? "never" : "none found";
  return `${settled ? "" : "by "}level ${level}`;
}

interface RuleNeedsProps {
  file: CollectionFile;
  showLine: (line: number) => void;
}

function Table({ file, showLine, table }: RuleNeedsProps & { table: RuleTable }): JSX.Element {
  return (
    <table class="rule-needs">
      <thead>
        <tr>
          <th scope="col">Rule</th>
          <th scope="col">First needed</th>
          {table.levels.map((level, i) => (
            <th key={i} scope="col" title={troubleOf(level)}>
              <a
                class={level.result === "unwinnable" ? "bad" : ""}
                href={addressOf(file, i)}
                aria-label={`Level ${i + 1}`}
              >
                {i + 1}
              </a>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {table.rules.map((rule) => (
          <tr key={rule.line}>
            <th scope="row">
              <button type="button" title={rule.text} onClick={() => showLine(rule.line)}>
                {capital(rule.name)} <code class="muted">{rule.text}</code>
              </button>
            </th>
            <td class={rule.first_needed ? "" : "warn"}>{firstNeeded(rule)}</td>
            {rule.uses.map((use, i) => (
              <td key={i} data-use={use} title={`Level ${i + 1}: ${uses[use][1]}`}>
                <span aria-hidden="true">{uses[use][0]}</span>
                <span class="unseen">{uses[use][1]}</span>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One line for all the levels that have the same trouble. */
function Troubles({ levels }: RuleTable): JSX.Element[] {
  const all = levels.map(troubleOf);
  return [...new Set(all)].filter(Boolean).map((trouble) => (
    <p key={trouble} class="warn">
      Level {all.flatMap((each, i) => (each === trouble ? i + 1 : [])).join(", ")}: {trouble}.
    </p>
  ));
}

export function RuleNeeds(props: RuleNeedsProps): JSX.Element {
  const { file } = props;
  const isRead = !file.mistake && file.outline;
  const pack = useMemo(() => isRead && call("collection_bundle", file.name, file.read), [isRead]);
  const search = useSearch("rules", pack ? [pack] : null, PACE);
  const { early, value = early, fault, progress = 0 } = search;
  if (!pack) return <p class="muted">The table waits until the text is mended.</p>;
  if (fault) return <p role="alert">{sentence(fault.message)}</p>;
  if (!value) return <Working>Judging every level… {Math.round(100 * progress)}%</Working>;
  if (!value.report.rules.length) return <p>No rule can bear on winning yet.</p>;
  return (
    <>
      <div class="rule-needs-frame">
        <Table {...props} table={value.report} />
      </div>
      <p class="rule-needs-key muted">
        {Object.entries(uses).map(([use, [mark, meaning]]) => (
          <span key={use}>
            <b data-use={use}>{mark}</b> {meaning}
          </span>
        ))}
      </p>
      {!search.value && <Working>Judging the harder levels… {Math.round(100 * progress)}%</Working>}
      {search.value && (value.stopped ? <p class="warn">Time ran out.</p> : Troubles(value.report))}
      <small class="muted">
        A rule that only forbids is never needed in this sense. A hard level is judged sooner if it
        states a solution.
      </small>
    </>
  );
}
