import { sheetOf, usualSheet } from "../board/sheet";
import { theme } from "../board/theme";
import { call } from "../core/core";
import type { Explained } from "../play/calls";
import { noveltiesOf } from "../play/legend";
import { setting } from "../ui/settings";
import type { LevelRecord, PackContents, Standing } from "./calls";
import { Journal } from "./journal";

export interface PackLevel {
  index: number;
  file: string;
  text: string;
  name: string;
  /** The medals that it offers. */
  offers: number;
  /** What no level before it has. */
  novelties: Explained[];
  chapter: Chapter;
  optional: boolean;
  /** What opens it, in words; "" if it opens in its turn. */
  opens: string;
  foreword: string;
  afterword: string;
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
    const { contents, identity, cards } = call("game_pack", text);
    this.about = contents;
    const taught = new Set<string>();
    const filled = contents.chapters.filter(({ levels }) => levels.length);
    this.chapters = filled.map(({ title, text, levels }, place) => {
      const chapter: Chapter = { index: place, title, text, levels: [] };
      for (const { file, text, optional, opens, foreword, afterword } of levels) {
        const index = this.levels.length;
        const {
          name = "",
          offers = 0,
          legend = [],
          budget = null,
          ticks = null,
        } = cards[index] ?? {};
        // What is met on a side path may be missed, so the main path introduces it again.
        const novelties = noveltiesOf(
          { legend, budget, ticks },
          optional ? new Set(taught) : taught,
        );
        const level = {
          index,
          file,
          text: text ?? "",
          name: name || `Level ${index + 1}`,
          offers,
          novelties,
          chapter,
          optional,
          opens,
          foreword,
          afterword,
        };
        chapter.levels.push(level);
        this.levels.push(level);
      }
      return chapter;
    });
    const pack = { text, hasId: !!contents.id, levels: this.levels };
    this.journal = new Journal({ identity, title: contents.title, pack });
  }

  /** The levels' own look, in place of our cast, unless they have the built-in kinds. */
  posterOf(level: PackLevel | undefined): string | undefined {
    try {
      const { sheet } = call("preview", level?.text ?? "").ground;
      return sheetOf(sheet) === usualSheet ? undefined : level?.text;
    } catch {
      return undefined;
    }
  }

  standing(after = -1, replaying = false): Standing {
    const { game, progress } = this.journal;
    return call("save_standing", game.identity, progress, this.text, after, Number(replaying));
  }
}

export const isOpen = (record?: LevelRecord): boolean => record?.open || setting("unlocked");

/** Each chapter has a light of its own, unless the theme has colours. */
export const glowOf = ({ index }: Chapter): string | undefined =>
  theme.colours?.glow === undefined ? `hsl(${(250 + 137.5 * index) % 360} 34% 21%)` : undefined;
