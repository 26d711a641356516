import { useState } from "preact/hooks";
import type { Answered } from "../core/calls";
import type { Fault } from "../core/types";
import type { Analysis, Aspects, Check, Glance } from "./calls";
import type { LevelFile } from "./files/level-file";
import { type Search, useSearch } from "./search";

const USUAL_SECONDS = 20;
const REST_MS = 200;
const FIRST_LISTED = 5;
const MORE_LISTED = 50;

/** What is known of the level as it stands now. */
export interface Findings {
  /** Why the text cannot be read. */
  mistake: Fault | undefined;
  quick: Search<Glance>;
  thorough: Search<Answered<Analysis>>;
  check: Search<Answered<Check>>;
  /** How many wins to list. */
  listed: number;
  listMore: () => void;
  /** Asks again with no time limit. */
  persist: () => void;
}

/** "2 routes" or "1 story". Null is past the solver's cap. */
export function routesText(routes: number | null, byStory = false, adjective = ""): string {
  const [one, many] = byStory ? ["story", "stories"] : ["route", "routes"];
  return `${routes ?? "over 1,000"} ${adjective}${routes === 1 ? one : many}`;
}

/** Empty until the level is rated. */
export function aspectsText({ reasoning, guesswork }: Partial<Aspects>): string {
  if (reasoning === undefined || guesswork === undefined) return "";
  return ` (${reasoning.toFixed(1)} to work out, ${guesswork.toFixed(1)} to guess)`;
}

export const isTight = ({ routes, strays }: Glance): boolean => routes === 1 || strays === 0;

/** While the file that holds the level has a mistake, nothing is asked. */
export function useFindings(file: LevelFile, outerMistake?: Fault): Findings {
  const { text } = file;
  const mistake = outerMistake ?? file.view.mistake;
  const [patientFor, setPatientFor] = useState<string | null>(null);
  const [listed, setListed] = useState(FIRST_LISTED);
  const seconds = patientFor === text ? 0 : USUAL_SECONDS;
  const wanted = Math.max(listed, FIRST_LISTED + MORE_LISTED);
  const quick = useSearch("glance", mistake ? null : [text, wanted], { seconds });
  const winnable: [string] | null = quick.value?.found ? [text] : null;
  const later = { seconds, restMs: REST_MS };
  return {
    mistake,
    quick: mistake ? { fault: mistake } : quick,
    thorough: useSearch("analyze", winnable && [text, "no-routes"], later),
    check: useSearch("check", winnable, later),
    listed,
    listMore: () => setListed(listed + MORE_LISTED),
    persist: () => setPatientFor(text),
  };
}
