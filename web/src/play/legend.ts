/** What a level has to explain: its limits, pieces and commands. */
import type { Explained } from "./calls";

export interface Explainable {
  legend: readonly Explained[];
  budget: number | null;
  ticks: number | null;
}

const limit = (kind: string, summary: string): Explained => ({
  look: { kind, variant: null, direction: null, mark: null, cell: [-1, -1] },
  category: "limit",
  summary,
  topic: kind,
  beats: null,
});

export const BUDGET = limit(
  "budget",
  "Each command takes its cost off the budget, and at zero the run is lost. The winning command is free.",
);
export const TICKS = limit(
  "ticks",
  "One command takes one tick, and the run is lost when the ticks run out.",
);

const ORDER = ["limit", "actor", "item", "tile", "command"];

/** Limits first, and each thing that there is to say once. */
export function entriesOf({ legend, budget, ticks }: Explainable): Explained[] {
  const all = [...(budget === null ? [] : [BUDGET]), ...(ticks === null ? [] : [TICKS]), ...legend];
  const said = new Set<string>();
  return all
    .filter(({ look, summary, beats }) => {
      const saying = [look.kind, summary, beats].join();
      return !said.has(saying) && said.add(saying);
    })
    .sort((a, b) => ORDER.indexOf(a.category) - ORDER.indexOf(b.category));
}

const SELF_EVIDENT = ["player", "floor", "wall", "exit", "up", "right", "down", "left"];

/** The entries that teach something that is not in `taught`, which they are added to. */
export function noveltiesOf(level: Explainable, taught = new Set<string>()): Explained[] {
  return entriesOf(level).filter(({ look: { kind }, topic }) => {
    const lesson = `${kind} ${topic}`;
    return !SELF_EVIDENT.includes(kind) && !taught.has(lesson) && taught.add(lesson);
  });
}
