/** A collection's whole text in CodeMirror, with its mistake in place. */
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Fault } from "../../core/types";
import { useWatched } from "../../ui/watched";
import { sentence } from "../../ui/words";
import { Chip } from "../fields";
import type { CollectionFile } from "../files/collection-file";
import { puzzleScript } from "./language";

const BYTE_ORDER_MARK = "\ufeff";

/** So that undo and the cursor outlast a visit to another screen. */
const states = new WeakMap<CollectionFile, EditorState>();

/** The editor knows only LF, and would let a byte-order mark be typed around. */
const asShown = (text: string): string => text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");

function asFile(shown: string, old: string): string {
  const mark = old.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  return mark + shown.replaceAll("\n", /\r\n?|\n/.exec(old)?.[0] ?? "\n");
}

/** One change, which leaves alone what the two texts begin and end with. */
function changeBetween(old: string, text: string) {
  const most = Math.min(old.length, text.length);
  let [from, tail] = [0, 0];
  while (from < most && old[from] === text[from]) from++;
  while (from + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  return { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
}

const lineOf = (doc: Text, line: number) => doc.line(Math.min(Math.max(line, 1), doc.lines));

/** Marks the word at the fault's column. */
function diagnosticOf(doc: Text, { line, column, message }: Fault): Diagnostic {
  const { from, text } = lineOf(doc, line ?? 1);
  const before = [...text].slice(0, (column ?? 1) - 1).join("").length;
  const word = /^\s*\S*/.exec(text.slice(before))?.[0] ?? "";
  return { from: from + before, to: from + before + word.length, severity: "error", message };
}

function show(view: EditorView, at: number): void {
  view.dispatch({
    selection: { anchor: at },
    effects: EditorView.scrollIntoView(at, { y: "center" }),
  });
}

function newState(file: CollectionFile): EditorState {
  const doc = asShown(file.text);
  const onUpdate = EditorView.updateListener.of(({ state, docChanged }) => {
    states.set(file, state);
    const typed = docChanged ? state.doc.toString() : null;
    if (typed !== null && typed !== asShown(file.text)) file.type(asFile(typed, file.text));
  });
  return EditorState.create({
    doc,
    selection: { anchor: Math.max(doc.search(/^rules\s*$/im), 0) },
    extensions: [
      lintGutter(),
      lineNumbers(),
      history(),
      highlightActiveLine(),
      highlightSelectionMatches(),
      bracketMatching(),
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      EditorView.lineWrapping,
      EditorView.darkTheme.of(true),
      EditorView.contentAttributes.of({ "aria-label": "The whole file as text", tabindex: "0" }),
      file.isGame ? puzzleScript : [],
      onUpdate,
    ],
  });
}

interface Props {
  file: CollectionFile;
  /** A line to open at. */
  line?: number | null;
}

export function SourceEditor({ file, line }: Props): JSX.Element {
  const { text, mistake } = useWatched(file);
  const holder = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);

  useLayoutEffect(() => {
    const state = states.get(file) ?? newState(file);
    const view = new EditorView({ state, parent: holder.current ?? undefined });
    editor.current = view;
    return () => view.destroy();
  }, [file]);

  useLayoutEffect(() => {
    const [old, now] = [editor.current?.state.doc.toString() ?? "", asShown(file.text)];
    if (old !== now) editor.current?.dispatch({ changes: changeBetween(old, now) });
  }, [file, text]);

  useLayoutEffect(() => {
    const view = editor.current;
    const marks = view && mistake ? [diagnosticOf(view.state.doc, mistake)] : [];
    view?.dispatch(setDiagnostics(view.state, marks));
  }, [file, mistake]);

  useLayoutEffect(() => {
    const view = editor.current;
    const wanted = line ?? mistake?.line;
    if (view)
      show(view, wanted ? lineOf(view.state.doc, wanted).from : view.state.selection.main.head);
  }, [file, line]);

  const goTo = (fault: Fault) => {
    if (!editor.current) return;
    show(editor.current, diagnosticOf(editor.current.state.doc, fault).from);
    editor.current.focus();
  };
  return (
    <div class="source-editor">
      <div class="code" ref={holder} />
      {mistake && (
        <div class="text-fault" role="alert">
          <p>{sentence(mistake.message)}</p>
          {!!mistake.line && (
            <div class="pills">
              <Chip onClick={() => goTo(mistake)}>Go to line {mistake.line}</Chip>
            </div>
          )}
        </div>
      )}
    </div>
  );
}
