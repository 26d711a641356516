import type { JSX } from "preact";
import type { Fault } from "../../core/types";
import type { Desk } from "../desk";
import { Chip } from "../fields";
import { SourceText } from "../SourceText";

export function TextPanel({ desk, fault }: { desk: Desk; fault: Fault | undefined }): JSX.Element {
  const { text, mistake, revertible } = desk.file.view;
  return (
    <SourceText
      label="The level as text"
      text={text}
      isInvalid={!!mistake}
      fault={fault}
      onType={(typed) => desk.type("text", ["type", typed])}
    >
      {revertible && <Chip onClick={() => desk.edit(["revert"])}>Back to the board’s text</Chip>}
    </SourceText>
  );
}
