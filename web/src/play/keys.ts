import type { Direction } from "../core/types";
import { toggle } from "../ui/settings";
import type { LevelInfo } from "./calls";
import { LoopSession } from "./loop-session";
import type { Session } from "./session";
import { WalkSession } from "./walk-session";

type Actions = Record<string, () => void>;

const directions: Record<string, Direction> = {
  arrowup: "up",
  arrowright: "right",
  arrowdown: "down",
  arrowleft: "left",
  w: "up",
  d: "right",
  s: "down",
  a: "left",
};

/** Every command also has the digit of its place in the palette. */
const letters: Record<string, string> = { q: "ccw", e: "cw", c: "flip", x: "wait" };

/** Where a game has an action key, X is that, as in PuzzleScript. */
const lettersOf = ({ commands }: LevelInfo): Record<string, string> =>
  commands.some(({ name }) => name === "action") ? { ...letters, x: "action" } : letters;

export function keyOf(level: LevelInfo, place: number): string {
  const name = level.commands[place]?.name;
  const [letter] = Object.entries(lettersOf(level)).find(([, command]) => command === name) ?? [];
  return letter?.toUpperCase() ?? (place < 9 ? String(place + 1) : "");
}

function loopActions(session: LoopSession): Actions {
  return {
    " ": () => session.toggleRun(),
    enter: () => session.toggleRun(),
    backspace: () => session.backspace(),
    delete: () => session.clear(),
    "[": () => session.moveCaret(-1),
    "]": () => session.moveCaret(1),
    ".": () => session.step(),
    ",": () => session.seek(session.view.tick - 1),
    f: () => session.toggleFast(),
    end: () => session.skipToEnd(),
  };
}

function actionOf(session: Session, key: string): (() => void) | undefined {
  const direction = directions[key];
  if (direction) return () => session.go(direction);
  const name = lettersOf(session.level)[key === " " && session instanceof WalkSession ? "x" : key];
  const command = session.level.commands.findIndex(
    (offer, place) => offer.name === name || key === String(place + 1),
  );
  if (command >= 0) return () => session.choose(command);
  const actions: Actions = {
    z: () => session.undo(),
    backspace: () => session.undo(),
    y: () => session.redo(),
    r: () => session.restart(),
    home: () => session.restart(),
    h: () => void session.askHint(),
    m: () => toggle("sound"),
    ...(session instanceof LoopSession && loopActions(session)),
    ...(session instanceof WalkSession && { i: () => session.toggleAsking() }),
  };
  return actions[key];
}

/** Keys that the focused control, a dialog or the browser has a use for are left to it. */
function isTaken(event: KeyboardEvent, key: string): boolean {
  const target = event.target instanceof Element ? event.target : document.body;
  if (event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y")) return true;
  if (document.querySelector(".play dialog[open]") || target.matches("textarea")) return true;
  if (target.matches("input")) return /^(arrow|home|end)/.test(key);
  return target.matches("button, a") && (key === " " || key === "enter");
}

export function handleKey(event: KeyboardEvent, session: Session, more: Actions): void {
  const key = event.key.toLowerCase();
  // One wait too many must not press "Next level".
  const stillWaiting =
    key === " " &&
    session instanceof WalkSession &&
    document.activeElement?.matches(".victory .primary");
  const action =
    isTaken(event, key) && !stillWaiting ? undefined : (more[key] ?? actionOf(session, key));
  if (!action) return;
  event.preventDefault();
  action();
}

export const keyGuide: Record<"loop" | "walk", [keys: string, does: string][]> = {
  loop: [
    ["←↑→↓", "Add a move"],
    ["1–9", "Add any command"],
    ["Backspace", "Remove one"],
    ["[ ]", "Move the caret"],
    ["Delete", "Clear the loop"],
    ["Z Y", "Undo, redo"],
    ["Space", "Run or pause"],
    [", .", "Step back, forward"],
    ["F", "Fast-forward"],
    ["R End", "Rewind, skip to the end"],
    ["H", "Hint"],
    ["M", "Mute"],
  ],
  walk: [
    ["←↑→↓", "Walk"],
    ["Space", "Act, or wait"],
    ["1–9", "Any command"],
    ["Z Y", "Undo, redo"],
    ["R", "Restart"],
    ["I", "Ask about a piece"],
    ["H", "Hint"],
    ["M", "Mute"],
  ],
};
