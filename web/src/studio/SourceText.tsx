import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Fault } from "../core/types";
import { sentence } from "../ui/words";
import { Chip } from "./fields";

const BYTE_ORDER_MARK = "\ufeff";

interface Props {
  label: string;
  text: string;
  isInvalid: boolean;
  fault: Fault | undefined;
  onType: (text: string) => void;
  /** More ways out of the fault. */
  children?: ComponentChildren;
}

/** A file's text with numbered lines, and its fault below. */
export function SourceText(props: Props): JSX.Element {
  const { label, text, isInvalid, fault, onType, children } = props;
  const area = useRef<HTMLTextAreaElement>(null);
  const numbers = useRef<HTMLPreElement>(null);
  // A text area knows only LF, and would let a byte-order mark be typed around.
  const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : "";
  const lineEnd = useRef("\n");
  lineEnd.current = /\r?\n/.exec(text)?.[0] ?? lineEnd.current;
  const asFile = (typed: string) => mark + typed.replaceAll("\n", lineEnd.current);
  const lines = text.slice(mark.length).split(/\r\n?|\n/);
  const goToFault = () => {
    const before = lines.slice(0, (fault?.line ?? 1) - 1);
    const at = before.reduce((sum, line) => sum + line.length + 1, (fault?.column ?? 1) - 1);
    area.current?.focus();
    area.current?.setSelectionRange(at, at + 1);
  };
  return (
    <div class="text-panel">
      <div class="source">
        <pre ref={numbers} aria-hidden="true">
          {lines.map((_, i) =>
            i + 1 === fault?.line ? <mark key={i}>{`${i + 1}\n`}</mark> : `${i + 1}\n`,
          )}
        </pre>
        <textarea
          ref={area}
          aria-label={label}
          aria-invalid={isInvalid}
          value={lines.join("\n")}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocorrect="off"
          onInput={(event) => onType(asFile(event.currentTarget.value))}
          onScroll={(event) => numbers.current?.scrollTo(0, event.currentTarget.scrollTop)}
        />
      </div>
      {fault && (
        <div class="text-fault">
          <p>{sentence(fault.message)}</p>
          <div class="pills">
            {!!fault.line && <Chip onClick={goToFault}>Go to line {fault.line}</Chip>}
            {children}
          </div>
        </div>
      )}
    </div>
  );
}
