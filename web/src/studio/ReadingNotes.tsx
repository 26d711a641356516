import type { JSX } from "preact";
import { sentence } from "../ui/words";

/** The doubts that came up in reading another tool's file. */
export function ReadingNotes({ notes }: { notes: string[] }): JSX.Element | null {
  if (!notes.length) return null;
  return (
    <details class="reading-notes" open>
      <summary>
        {notes.length === 1 ? "A note" : `${notes.length} notes`} on how this file was read
      </summary>
      <ul>
        {notes.map((note) => (
          <li key={note}>{sentence(note)}</li>
        ))}
      </ul>
    </details>
  );
}
