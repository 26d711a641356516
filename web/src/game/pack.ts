import { call } from "../core/core";
import type { PackContents, Standing } from "./calls";
import { Journal } from "./journal";

export interface PackLevel {
  index: number;
  file: string;
  text: string;
  name: string;
  /** The medals that it offers. */
  offers: number;
  chapter: Chapter;
}

export interface Chapter {
  index: number;
  title: string;
  text: string;
  levels: PackLevel[];
}

/** The pack being played, with the player's journal for it. */
export class Pack {
  readonly about: PackContents;
  readonly chapters: Chapter[];
  readonly levels: PackLevel[] = [];
  readonly journal: Journal;

  constructor(private readonly text: string) {
    const { contents, cards } = call("game_pack", text);
    this.about = contents;
    this.journal = new Journal(contents.title);
    const filled = contents.chapters.filter(({ levels }) => levels.length);
    this.chapters = filled.map(({ title, text, levels }, place) => {
      const chapter: Chapter = { index: place, title, text, levels: [] };
      for (const { file, text } of levels) {
        const index = this.levels.length;
        const { name = "", offers = 0 } = cards[index] ?? {};
        const level = {
          index,
          file,
          text: text ?? "",
          name: name || `Level ${index + 1}`,
          offers,
          chapter,
        };
        chapter.levels.push(level);
        this.levels.push(level);
      }
      return chapter;
    });
  }

  standing(after = -1): Standing {
    return call("save_standing", this.journal.game, this.journal.progress, this.text, after);
  }
}

/** Each chapter has a light of its own. */
export const glowOf = ({ index }: Chapter): string => `hsl(${(250 + 137.5 * index) % 360} 34% 21%)`;
