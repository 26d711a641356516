/** What can be done to a level by key. The buttons and the help sheet are made from these too. */
import { useLayoutEffect } from "preact/hooks";
import type { Desk, ToolName } from "./desk";
import { attempt } from "./notices";

export interface Action {
  label: string;
  /** Such as "R", "Shift+R" or "Ctrl+Z". Ctrl stands for Command too. */
  keys: string[];
  run: () => void;
}

export const tools: { name: ToolName; label: string; key: string; use: string }[] = [
  {
    name: "select",
    label: "Select and move",
    key: "V",
    use: "drag a piece or an area",
  },
  { name: "brush", label: "Brush", key: "B", use: "the map grows as you paint" },
  { name: "box", label: "Rectangle", key: "U", use: "drag from corner to corner" },
  { name: "frame", label: "Outline", key: "O", use: "drag from corner to corner" },
  { name: "fill", label: "Fill", key: "G", use: "fills all that is alike" },
  { name: "erase", label: "Eraser", key: "E", use: "takes off one layer a stroke" },
  { name: "pick", label: "Pick up a piece", key: "I", use: "takes a piece with its options" },
];

export interface Screens {
  play: () => void;
  help: () => void;
}

const action = (label: string, keys: string[], run: () => void): Action => ({ label, keys, run });

export function actionsOf(desk: Desk, screens: Screens) {
  const transform = (quarters: number, mirror: boolean) => () =>
    desk.edit(["transform", quarters, mirror]);
  const toggle = (what: keyof Desk["shows"]) => () =>
    desk.update({ shows: { ...desk.shows, [what]: !desk.shows[what] } });
  const cycle = (step: number) => () => {
    const kinds = desk.file.kinds.pieces;
    desk.take(kinds.at((kinds.indexOf(desk.kind) + step) % kinds.length) ?? desk.kind);
  };
  const target = desk.selection ? "the selection" : "the level";
  return {
    play: action("Test-play", ["P", "Ctrl+Enter"], screens.play),
    undo: action("Undo", ["Ctrl+Z"], () => desk.edit(["undo"])),
    redo: action("Redo", ["Ctrl+Shift+Z", "Ctrl+Y"], () => desk.edit(["redo"])),
    save: action("Save now", ["Ctrl+S"], () => attempt(() => desk.file.save())),
    rotate: action(`Rotate ${target}`, ["R"], transform(1, false)),
    unrotate: action("Rotate the other way", ["Shift+R"], transform(3, false)),
    mirror: action(`Mirror ${target} left to right`, ["M"], transform(0, true)),
    flip: action(`Mirror ${target} top to bottom`, ["Shift+M"], transform(2, true)),
    all: action("Select all", ["Ctrl+A"], () => desk.selectAll()),
    none: action("Select nothing", ["Escape"], () => desk.select(null)),
    remove: action("Delete the selection", ["Delete", "Backspace"], () => desk.edit(["delete"])),
    lock: action(`${desk.selectionIsLocked ? "Unlock" : "Lock"} the selection`, ["L"], () =>
      desk.toggleLock(),
    ),
    nextPiece: action("Next piece", ["]"], cycle(1)),
    lastPiece: action("Previous piece", ["["], cycle(-1)),
    routes: action("Show routes", ["T"], toggle("routes")),
    heat: action("Show the heat map", ["H"], toggle("heat")),
    unused: action("Show unused pieces", ["N"], toggle("unused")),
    help: action("Help and shortcuts", ["?"], screens.help),
  };
}

export type Actions = ReturnType<typeof actionsOf>;

/** The properties of a button that does the action. */
export const buttonOf = ({ label, keys, run }: Action) => ({
  label,
  shortcut: keys[0],
  onClick: run,
});

export function comboOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const isLetter = /^[a-z]$/i.test(key);
  // Some keyboards need Shift or AltGr for a mark such as "]", so marks go by their character.
  if (key.length === 1 && !isLetter && (altKey || !(ctrlKey || metaKey))) return key;
  const held = [(ctrlKey || metaKey) && "Ctrl", altKey && "Alt", shiftKey && "Shift"];
  return [...held.filter(Boolean), isLetter ? key.toUpperCase() : key].join("+");
}

export const isField = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("input, textarea, select, .cm-editor *");

/** The code editor has an undo of its own. */
const isCode = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches(".cm-editor *");

/** Listens for the shortcuts and the clipboard, unless a dialog is in the way. */
export function useShortcuts(desk: Desk, actions: Actions, enabled: boolean): void {
  useLayoutEffect(() => {
    if (!enabled) return;
    const inFields = [actions.play, actions.undo, actions.redo, actions.save];
    const all = [
      ...Object.values(actions),
      ...tools.map(({ name, label, key }) =>
        action(label, [key], () => desk.update({ tool: name })),
      ),
      ...desk.file.kinds.pieces.map((kind, i) =>
        action(kind.name, [`${i + 1}`], () => desk.take(kind)),
      ),
    ];
    const onKey = (event: KeyboardEvent) => {
      const combo = comboOf(event);
      const typing = isField(event.target);
      const found = (isCode(event.target) ? [actions.save] : typing ? inFields : all).find(
        ({ keys }) => keys.includes(combo),
      );
      if (!found || (typing && !combo.startsWith("Ctrl"))) return;
      event.preventDefault();
      found.run();
    };
    const onClipboard = (event: ClipboardEvent) => {
      const pastes = event.type === "paste";
      if (isField(event.target) || (!pastes && !desk.selection)) return;
      event.preventDefault();
      if (pastes) return desk.paste(event.clipboardData?.getData("text/plain") || undefined);
      event.clipboardData?.setData("text/plain", desk.copy() ?? "");
      if (event.type === "cut") actions.remove.run();
    };
    const stop = new AbortController();
    document.addEventListener("keydown", onKey, stop);
    for (const type of ["copy", "cut", "paste"] as const) {
      document.addEventListener(type, onClipboard, stop);
    }
    return () => stop.abort();
  });
}
