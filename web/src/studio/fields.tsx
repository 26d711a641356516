/** The small controls that the panels are made of. */
import type { ComponentChildren, JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { CommandSprite } from "../board/Sprite";
import { call } from "../core/core";
import { capital } from "../ui/words";

interface FieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  placeholder?: string;
  /** Makes it a field of whole numbers. */
  range?: [least: number, most: number];
  lines?: number;
  autofocus?: boolean;
  suggestions?: string[];
  /** Reports a value only when it is finished, for one that means nothing half typed. */
  whenDone?: boolean;
}

/**
 * While it has the focus it shows what was typed, even if the level spells that otherwise, until
 * something else, such as undo, changes the value.
 */
export function Field(props: FieldProps): JSX.Element {
  const { label, value, onChange, placeholder, range, lines, autofocus, suggestions, whenDone } =
    props;
  const [typed, setTyped] = useState<{ text: string } | null>(null);
  /** The value that the typing came to. */
  const outcome = useMemo(() => value, [typed]);
  const list = useId();
  const read = (event: Event) => (event.currentTarget as HTMLInputElement).value;
  const overtaken = typed !== null && outcome !== value;
  useLayoutEffect(() => void (overtaken && setTyped(null)), [overtaken]);
  const shared = {
    value: typed?.text ?? value,
    placeholder,
    autofocus,
    onInput(event: Event) {
      setTyped({ text: read(event) });
      if (!whenDone) onChange(read(event));
    },
    onChange(event: Event) {
      if (!whenDone) return;
      onChange(read(event));
      setTyped(null);
    },
    onBlur: () => setTyped(null),
  };
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: one of the two is always there
    <label class="field">
      <span>{label}</span>
      {lines ? (
        <textarea {...shared} rows={lines} />
      ) : (
        <input
          {...shared}
          {...(range && { type: "number", min: range[0], max: range[1] })}
          list={suggestions && list}
        />
      )}
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </label>
  );
}

interface GroupProps {
  label: string;
  class?: string;
  /** Quick presses of its buttons each count. */
  repeats?: boolean;
  children: ComponentChildren;
}

export function Group({
  label,
  class: extra = "pills",
  repeats,
  children,
}: GroupProps): JSX.Element {
  return (
    <fieldset class="field" data-repeats={repeats}>
      <legend>{label}</legend>
      <div class={extra}>{children}</div>
    </fieldset>
  );
}

interface ChipProps extends JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  on?: boolean;
  /** The name of one that shows only a picture. */
  label?: string;
}

/** A small button, which with `on` is a toggle. */
export function Chip({ on, label, ...rest }: ChipProps): JSX.Element {
  return (
    <button
      type="button"
      class="pill"
      aria-pressed={on}
      aria-label={label}
      title={label}
      {...rest}
    />
  );
}

interface ChoiceProps<Value> {
  label: string;
  choices: readonly Value[];
  value: string;
  onChange: (value: Value) => void;
  /** A picture to stand for a choice. */
  picture?: (choice: Value) => ComponentChildren;
}

export function Choice<Value extends string>(props: ChoiceProps<Value>): JSX.Element {
  const { label, choices, value, onChange, picture } = props;
  return (
    <Group label={label} class="pills joined">
      {choices.map((choice) => (
        <Chip
          key={choice}
          on={choice === value}
          label={picture && choice}
          onClick={() => onChange(choice)}
        >
          {picture?.(choice) ?? capital(choice)}
        </Chip>
      ))}
    </Group>
  );
}

export function Tick(props: {
  label: string;
  on: boolean;
  onChange: (on: boolean) => void;
}): JSX.Element {
  return (
    <label class="tick">
      <input type="checkbox" checked={props.on} onChange={() => props.onChange(!props.on)} />
      {props.label}
    </label>
  );
}

export function CommandIcon({ name }: { name: string }): JSX.Element {
  const [kind = name, colour] = name.split("@");
  return <CommandSprite kind={kind} mark={colour ? call("colour_mark", colour) : null} />;
}

const MOST_COMMANDS = 40;

export function CommandList({ commands }: { commands: string[] }): JSX.Element {
  return (
    <span
      class="command-list"
      role="img"
      aria-label={commands.join(" ")}
      title={commands.join(" ")}
    >
      {commands.slice(0, MOST_COMMANDS).map((name, i) => (
        <CommandIcon key={i} name={name} />
      ))}
      {commands.length > MOST_COMMANDS && <small>+{commands.length - MOST_COMMANDS}</small>}
    </span>
  );
}

export function Section({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="section">
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function Working({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <p class="working muted">
      <span class="spinner" />
      {children}
    </p>
  );
}
