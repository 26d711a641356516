/** The mechanics and happenings of a level's solution, each a press away from being required. */
import type { JSX } from "preact";
import { capital, wordsOf } from "../../ui/words";
import type { Analysis } from "../calls";
import type { Desk } from "../desk";
import { Chip, Group, Section } from "../fields";

type Candidate = Omit<NonNullable<Analysis["happenings"]>[number], "times">;

/** A line's requirements: each sentence, and each word of a list of kinds. */
function entriesOf(line: string, names: string[]): string[] {
  return line.split(",").flatMap((part) => {
    const words = wordsOf(part.replace(/\s*\|\s*/g, "|"));
    const kinds = words.flatMap((word) => word.toLowerCase().split("|"));
    return kinds.every((kind) => names.includes(kind)) ? words : [words.join(" ")];
  });
}

const same = (entry: string) => (other: string) => other.toLowerCase() === entry.toLowerCase();

/** Lines that do not hold the entry stay as they were typed. */
function toggledLines(lines: string[], entry: string, names: string[]): string[] {
  const holds = (line: string) => entriesOf(line, names).some(same(entry));
  if (!lines.some(holds)) return [...lines, entry];
  const without = (line: string) => entriesOf(line, names).filter((other) => !same(entry)(other));
  return lines.map((line) => (holds(line) ? without(line).join(", ") : line)).filter(Boolean);
}

interface CandidatesProps {
  desk: Desk;
  title: string;
  candidates: Candidate[];
  labelOf: (entry: string) => string;
}

function Candidates({ desk, title, candidates, labelOf }: CandidatesProps): JSX.Element | null {
  const lines = desk.file.values("requires");
  const { kinds } = desk.file;
  const names = [...kinds.pieces, ...kinds.of("command")].map(({ name }) => name);
  const required = lines.flatMap((line) => entriesOf(line, names));
  const group = (label: string, skippable: boolean) => {
    const members = candidates.filter(({ bypassed }) => bypassed === skippable);
    return (
      members.length > 0 && (
        <Group label={label}>
          {members.map(({ requires, example }) => (
            <Chip
              key={requires}
              on={required.some(same(requires))}
              title="Require it of every win"
              onClick={() =>
                desk.setKeys({ requires: toggledLines(lines, requires, names).join("\n") })
              }
              {...desk.lighting(() => ({ way: example }))}
            >
              {labelOf(requires)}
            </Chip>
          ))}
        </Group>
      )
    );
  };
  return candidates.length ? (
    <Section title={`${title}: press one to require it`}>
      {group("In every win", false)}
      {group("Some win does without", true)}
    </Section>
  ) : null;
}

export function Requirements({ desk, report }: { desk: Desk; report: Analysis }): JSX.Element {
  const { happenings = [], mechanics = [] } = report;
  return (
    <>
      <Candidates desk={desk} title="What happens" candidates={happenings} labelOf={capital} />
      <Candidates
        desk={desk}
        title="Mechanics"
        candidates={mechanics.map((mechanic) => ({ ...mechanic, requires: mechanic.name }))}
        labelOf={(name) => name.replaceAll("|", " / ")}
      />
    </>
  );
}
