import { useState } from "preact/hooks";
import type { Answered } from "../core/calls";
import type { Analysis, Check, Glance } from "./calls";
import type { LevelFile } from "./files/level-file";
import { type Search, useSearch } from "./search";

const USUAL_SECONDS = 20;
const REST_MS = 200;
const FIRST_WAYS = 5;
const MORE_WAYS = 50;

/** What is known of the level as it stands now. */
export interface Findings {
  quick: Search<Glance>;
  thorough: Search<Answered<Analysis>>;
  check: Search<Answered<Check>>;
  /** How many ways to list, and the way to list more. */
  listed: number;
  listMore: () => void;
  /** Asks again with no time limit. */
  persist: () => void;
}

export const isTight = ({ routes, strays }: Glance): boolean => routes === 1 || strays === 0;

export function useFindings(file: LevelFile): Findings {
  const { text, view } = file;
  const [patientFor, setPatientFor] = useState<string | null>(null);
  const [listed, setListed] = useState(FIRST_WAYS);
  const seconds = patientFor === text ? 0 : USUAL_SECONDS;
  const wanted = Math.max(listed, FIRST_WAYS + MORE_WAYS);
  const quick = useSearch("glance", view.mistake ? null : [text, wanted], { seconds });
  const winnable: [string] | null = quick.value?.found ? [text] : null;
  const later = { seconds, restMs: REST_MS };
  return {
    quick: view.mistake ? { fault: view.mistake } : quick,
    thorough: useSearch("analyze", winnable && [text, "no-routes"], later),
    check: useSearch("check", winnable, later),
    listed,
    listMore: () => setListed(listed + MORE_WAYS),
    persist: () => setPatientFor(text),
  };
}
