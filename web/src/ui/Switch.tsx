import type { JSX } from "preact";

export function Switch(props: { label: string; on: boolean; onToggle: () => void }): JSX.Element {
  return (
    <label class="switch">
      {props.label}
      <input type="checkbox" checked={props.on} onChange={props.onToggle} />
    </label>
  );
}
