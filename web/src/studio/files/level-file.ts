import { call } from "../../core/core";
import type { Cell, Handle } from "../../core/types";
import type { CellContents, Edit, EditorView } from "../calls";
import { Kinds } from "../kinds";
import { OpenFile, type Place } from "./open-file";
import type { Stored } from "./saving";

/** Frees an editor only once nothing on the page can still reach it. */
const editors = new FinalizationRegistry((editor: Handle) => call("editor_close", editor));

const LARGEST_MB = 1;

/** Past this, typing would lag. The command line takes larger levels. */
export function checkSize(text: string): string {
  if (text.length <= LARGEST_MB << 20) return text;
  throw new Error(`the studio takes levels of up to ${LARGEST_MB} MB`);
}

let lastGroup = 0;

/** Edits made under one group undo as one. */
export const newGroup = (): number => ++lastGroup;

/** A level in the library's editor. */
export class LevelFile extends OpenFile {
  view: EditorView;
  /** It is another object only when the ruleset has changed. */
  kinds: Kinds;

  constructor(place: Place, stored: Stored) {
    super(place, stored);
    this.view = call("editor_open", checkSize(stored.text));
    this.kinds = new Kinds(this.view.editor);
    editors.register(this, this.view.editor, this);
  }

  get text(): string {
    return this.view.text;
  }

  /** Throws a CoreError for an edit that is refused. */
  edit(edit: Edit, group = 0): void {
    const before = this.text;
    if (edit[0] === "type" || edit[0] === "paste") checkSize(edit[1]);
    this.view = call("editor_edit", this.view.editor, group, ...edit);
    if (["type", "undo", "redo", "revert"].includes(edit[0])) this.noticeRuleset();
    if (this.text !== before) this.edited();
    this.changed();
  }

  /** Takes up the sprites that are worn now. */
  redraw(): void {
    const { x = 0, y = 0, width = 0, height = 0 } = this.view.selection ?? {};
    this.view = call("editor_edit", this.view.editor, 0, "select", x, y, width, height);
  }

  /** Starts afresh from other text, with nothing to undo. */
  protected reopen(text: string): void {
    const old = this.view.editor;
    this.view = call("editor_open", checkSize(text));
    editors.unregister(this);
    editors.register(this, this.view.editor, this);
    call("editor_close", old);
    this.noticeRuleset();
  }

  private noticeRuleset(): void {
    const kinds = new Kinds(this.view.editor);
    if (JSON.stringify(kinds) !== JSON.stringify(this.kinds)) this.kinds = kinds;
  }

  values(key: string): string[] {
    return this.view.keys.filter(([name]) => name === key).map(([, value]) => value);
  }

  value(key: string): string {
    return this.values(key)[0] ?? "";
  }

  get title(): string {
    return this.value("name");
  }

  get walks(): boolean {
    const mode = this.value("mode").toLowerCase();
    return mode ? mode === "walk" : this.kinds.walks;
  }

  at(cell: Cell): CellContents {
    return call("editor_cell", this.view.editor, cell);
  }

  replace(text: string): void {
    this.edit(["type", text]);
  }
}
