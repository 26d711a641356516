/** Colours for a PuzzleScript game's text. What it means is the library's to say. */
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import { tags } from "@lezer/highlight";

interface Place {
  section: string;
  /** Comments nest. */
  depth: number;
}

const SECTION = /^(objects|legend|sounds|collisionlayers|rules|winconditions|levels)\s*(?=\(|$)/i;
const KEYWORDS = new Set(
  `up down left right horizontal vertical orthogonal parallel perpendicular moving stationary action
   no late rigid random randomdir startloop endloop again cancel checkpoint restart win and or all
   some any on v`.split(/\s+/),
);

function comment(stream: StringStream, place: Place): string {
  do {
    const character = stream.next();
    place.depth += Number(character === "(") - Number(character === ")");
  } while (place.depth && !stream.eol());
  return "comment";
}

function token(stream: StringStream, place: Place): string | null {
  if (place.depth || stream.peek() === "(") return comment(stream, place);
  if (stream.eatSpace()) return null;
  const beginsLine = stream.pos <= stream.indentation();
  if (beginsLine && stream.match(/^=+\s*$/)) return "comment";
  if (beginsLine && stream.match(SECTION)) {
    place.section = stream.current().trim().toLowerCase();
    return "heading";
  }
  if (["rules", "levels"].includes(place.section) && stream.match(/^message\b.*/i)) return "string";
  if (!place.section) {
    stream.match(beginsLine ? /^[^\s(]+/ : /^[^(]+/);
    return beginsLine ? "keyword" : "string";
  }
  if (["objects", "levels"].includes(place.section)) {
    stream.match(/^[^(]+/);
    return null;
  }
  if (stream.match(/^[\p{L}\p{N}_]+/u)) {
    return KEYWORDS.has(stream.current().toLowerCase()) ? "keyword" : null;
  }
  if (stream.match("->")) return "operator";
  return "<>^".includes(stream.next() ?? "") ? "keyword" : "operator";
}

export const puzzleScript = [
  StreamLanguage.define<Place>({
    startState: () => ({ section: "", depth: 0 }),
    token,
    languageData: { commentTokens: { block: { open: "(", close: ")" } } },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
      { tag: tags.heading, color: "var(--accent)", fontWeight: "bold" },
      { tag: tags.keyword, color: "var(--trail)" },
      { tag: tags.operator, color: "var(--accent-light)" },
      { tag: tags.string, color: "var(--safe)" },
    ]),
  ),
];
