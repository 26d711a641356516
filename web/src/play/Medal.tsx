import type { JSX } from "preact";

export const SHORTEST = 1;
export const CHEAPEST = 2;
export const medalNames: Record<number, string> = {
  [SHORTEST]: "Shortest",
  [CHEAPEST]: "Cheapest",
};

export const medalsIn = (bits: number): number[] =>
  [SHORTEST, CHEAPEST].filter((bit) => bits & bit);

const STAR = "M16 9.5l2.6 5.2 5.7.9-4.1 4 1 5.7-5.2-2.7-5.2 2.7 1-5.7-4.1-4 5.7-.9z";
const BOLT = "M17.5 9.5L10.5 19h4.7l-.7 7 7-9.5h-4.7z";

/** One that is not won is an empty outline. */
export function Medal({ medal, won }: { medal: number; won: boolean }): JSX.Element {
  return (
    <svg class="medal" data-medal={medal} data-won={won} viewBox="0 0 32 32" aria-hidden="true">
      {won && <path class="medal-ribbon" d="M6 0h8l4 9-7 2zM26 0h-8l-4 9 7 2z" />}
      <circle cx="16" cy="18" r="12.5" />
      <path class="medal-emblem" d={medal === SHORTEST ? STAR : BOLT} />
    </svg>
  );
}
