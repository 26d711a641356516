import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Fault } from "../../core/types";
import { sentence } from "../../ui/words";
import type { Desk } from "../desk";
import { Chip } from "../fields";

export function TextPanel({ desk, fault }: { desk: Desk; fault: Fault | undefined }): JSX.Element {
  const area = useRef<HTMLTextAreaElement>(null);
  const numbers = useRef<HTMLPreElement>(null);
  const { text, mistake } = desk.file.view;
  const lines = text.split(/\r\n?|\n/);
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
          aria-label="The level as text"
          aria-invalid={!!mistake}
          value={lines.join("\n")}
          wrap="off"
          spellcheck={false}
          autocapitalize="off"
          autocorrect="off"
          onInput={(event) => desk.type("text", ["type", event.currentTarget.value])}
          onScroll={(event) => numbers.current?.scrollTo(0, event.currentTarget.scrollTop)}
        />
      </div>
      {fault && (
        <div class="text-fault">
          <p>{sentence(fault.message)}</p>
          <div class="pills">
            {!!fault.line && <Chip onClick={goToFault}>Go to line {fault.line}</Chip>}
            {mistake && <Chip onClick={() => desk.edit(["revert"])}>Back to the board’s text</Chip>}
          </div>
        </div>
      )}
    </div>
  );
}
