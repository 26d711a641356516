/** What the slower searches have to say: broken intent, clutter, slack limits and difficulty. */
import type { JSX } from "preact";
import { Icon } from "../../ui/Icon";
import { capital, counted, sentence, wordsOf } from "../../ui/words";
import type { Analysis, Glance } from "../calls";
import type { Desk, Spotlight } from "../desk";
import { Chip, Section, Working } from "../fields";
import { type Findings, routesText } from "../findings";
import { Requirements } from "./Requirements";

interface RemarksProps {
  desk: Desk;
  findings: Findings;
}

interface Remark extends Spotlight {
  text: string;
  grave?: boolean;
  remedy?: [label: string, keys: Record<string, string>];
}

const trivialities = {
  one_command: "Repeating a single command wins.",
  idle: "Doing nothing wins.",
  common: "Over 2% of all loops win, so guessing works.",
};

function clutter({ pieces = [] }: Analysis): Remark[] {
  const unused = pieces.filter(({ need }) => need === "none");
  const names = [...new Set(unused.map(({ piece }) => wordsOf(piece)[0]))].join(", ");
  const text = `${counted(unused.length, "unused piece")} (${names}): taking any one away changes nothing.`;
  return unused.length ? [{ text, cells: unused.map(({ cell }) => cell) }] : [];
}

function slack({ limits = {} }: Analysis, now: Glance | undefined): Remark[] {
  return Object.entries(limits)
    .filter(([, limit]) => limit.routes !== null && limit.routes !== now?.routes)
    .map(([key, limit]) => ({
      text: `“${key}: ${limit.tightest}” would leave ${routesText(limit.routes, now?.by_story)}.`,
      remedy: ["Set", { [key]: `${limit.tightest}` }],
    }));
}

function remarksOf({ quick, thorough, check }: Findings): Remark[] {
  const report = (thorough.value ?? thorough.early)?.report;
  const faults = check.value?.report.faults ?? [];
  return [
    ...faults.map(
      ({ type, message, example }): Remark => ({
        text: sentence(message),
        way: example,
        grave: true,
        remedy: type === "solution_fails" ? ["Clear solutions", { solution: "" }] : undefined,
      }),
    ),
    ...(report?.trivial ?? []).map((reason) => ({ text: trivialities[reason] })),
    ...(report ? [...clutter(report), ...slack(report, quick.value)] : []),
  ];
}

function Figure({ label, value }: { label: string; value: number }): JSX.Element {
  return (
    <span class="figure">
      <span>{label}</span> <meter aria-hidden="true" value={value} max={10} /> {value.toFixed(1)}
    </span>
  );
}

function Difficulty(rated: NonNullable<Analysis["difficulty"]>): JSX.Element {
  const { score, reasoning, guesswork, tries, gave_up, ingredients } = rated;
  return (
    <details class="section difficulty">
      <summary>
        Computed difficulty {score.toFixed(1)}
        <Figure label="To work out" value={reasoning} />
        <Figure label={gave_up ? "To guess, at least" : "To guess"} value={guesswork} />
      </summary>
      <p class="muted">
        A modelled player {gave_up ? "gave up after" : "wins in"}{" "}
        {tries === 1 ? "1 try" : `${tries} tries`}.
      </p>
      <ul>
        {ingredients.map(({ name, meaning, points, most_points }) => (
          <li key={name}>
            <small class="muted">{capital(meaning)}</small>
            <meter aria-label={name} value={points} max={most_points} />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Remarks({ desk, findings }: RemarksProps): JSX.Element {
  const { thorough, check } = findings;
  const report = (thorough.value ?? thorough.early)?.report;
  const remarks = remarksOf(findings);
  const searches = [thorough, check];
  const gaveUp = searches.map(({ value, fault }) => value?.stopped ?? fault?.message).find(Boolean);
  const busy = searches.some(({ value, fault }) => !value && !fault);
  return (
    <>
      <Section title="Findings">
        <ul class="remarks">
          {remarks.map(({ text, grave, remedy, ...spotlight }) => (
            <li key={text} {...desk.lighting(() => spotlight)}>
              <span class={grave ? "bad" : "warn"}>
                <Icon name={grave ? "warning" : "hint"} />
              </span>
              <span>{text}</span>
              {remedy && <Chip onClick={() => desk.setKeys(remedy[1])}>{remedy[0]}</Chip>}
            </li>
          ))}
        </ul>
        {busy && <Working>Looking closer…</Working>}
        {gaveUp && <p class="muted">The closer look was cut short: {gaveUp}.</p>}
        {!busy && !gaveUp && !remarks.length && <p class="good">Nothing to mend.</p>}
      </Section>
      {report && <Requirements desk={desk} report={report} />}
      {report?.difficulty && <Difficulty {...report.difficulty} />}
    </>
  );
}
