/** The states of a file that saves itself, and what leads from one to the next. */

export interface Stored {
  text: string;
  /** Stands for these exact contents. */
  version: string;
  /** Doubts about how another tool's file was read. */
  notes?: string[];
}

/** What a shelf has of a file that is not there. */
export const ABSENT: Stored = { text: "", version: "" };

/** The last contents on which the editor and the shelf agreed. */
export interface Base {
  /** As the editor had it; null for a file that is still to be made. */
  text: string | null;
  /** As the shelf gives it back, which for a format such as .tres is spelt otherwise. */
  stored: Stored;
}

export type Phase =
  | { is: "saved" }
  /** There are edits, and no write has begun. */
  | { is: "due" }
  /** `reason` is that of the failure that this is another try after. */
  | { is: "writing"; sent: string; reason?: string }
  /** `sent` is there if that write may have been made all the same. It is sent again first. */
  | { is: "failed"; reason: string; sent?: string }
  /** Both sides have changed, or the file has been removed. Only the designer ends this. */
  | { is: "conflict"; theirs: Stored }
  /** There are no edits, but the file has become something that cannot be read. */
  | { is: "unreadable"; reason: string };

export interface Saving {
  text: string;
  base: Base;
  phase: Phase;
}

export type Happening =
  | { type: "edited"; text: string }
  | { type: "began" }
  | { type: "wrote"; stored: Stored }
  /** The shelf was read. A write that was turned down for being out of date ends so too. */
  | { type: "saw"; stored: Stored }
  /** `certain` that nothing was written: the shelf said so. */
  | { type: "failed"; reason: string; certain: boolean }
  | { type: "chose"; side: "mine" | "theirs" };

export const baseOf = (stored: Stored): Base => ({
  text: stored === ABSENT ? null : stored.text,
  stored,
});

/** With nothing in the way, the phase follows from the texts. */
export const atRest = (text: string, base: Base): Saving => ({
  text,
  base,
  phase: { is: text === base.text ? "saved" : "due" },
});

/** The text of a write whose outcome is not known. */
export const sentOf = ({ phase }: Saving): string | undefined =>
  "sent" in phase ? phase.sent : undefined;

/** Whether closing the page now could leave the shelf with something other than the text. */
export const isUnsaved = (state: Saving): boolean =>
  state.text !== state.base.text || sentOf(state) !== undefined;

function afterEdit(state: Saving, text: string): Saving {
  const { phase, base } = state;
  const holds =
    phase.is === "conflict" ||
    sentOf(state) !== undefined ||
    (phase.is === "failed" && text !== base.text);
  return holds ? { ...state, text } : atRest(text, base);
}

function afterSeeing(state: Saving, stored: Stored): Saving {
  const { text, base } = state;
  const conflict: Saving = { text, base, phase: { is: "conflict", theirs: stored } };
  if (stored.version === base.stored.version) return atRest(text, base);
  if (stored.version === ABSENT.version) return conflict;
  // Only something beside the level has changed, such as a resource's uid.
  if (stored.text === base.stored.text) return atRest(text, { ...base, stored });
  if ([text, base.text, sentOf(state)].includes(stored.text)) return atRest(text, baseOf(stored));
  return isUnsaved(state) ? conflict : atRest(stored.text, baseOf(stored));
}

function afterFailure(state: Saving, reason: string, certain: boolean): Saving {
  if (state.phase.is === "conflict") return state;
  const failed: Saving = {
    ...state,
    phase: { is: "failed", reason, sent: certain ? undefined : sentOf(state) },
  };
  return isUnsaved(failed) ? failed : { ...state, phase: { is: "unreadable", reason } };
}

export function next(state: Saving, happening: Happening): Saving {
  const { text, phase } = state;
  switch (happening.type) {
    case "edited":
      return afterEdit(state, happening.text);
    case "began": {
      if (phase.is !== "due" && phase.is !== "failed") return state;
      const reason = phase.is === "failed" ? phase.reason : undefined;
      return { ...state, phase: { is: "writing", sent: sentOf(state) ?? text, reason } };
    }
    case "wrote":
      return atRest(text, { text: sentOf(state) ?? text, stored: happening.stored });
    case "saw":
      return afterSeeing(state, happening.stored);
    case "failed":
      return afterFailure(state, happening.reason, happening.certain);
    case "chose":
      if (phase.is !== "conflict") return state;
      return atRest(happening.side === "mine" ? text : phase.theirs.text, baseOf(phase.theirs));
  }
}
