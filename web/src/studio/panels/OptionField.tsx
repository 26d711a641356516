/** One control for each type of option that a kind can declare. */
import type { JSX } from "preact";
import { capital, wordsOf } from "../../ui/words";
import type { Kind, KindOption } from "../calls";
import { Chip, Choice, CommandIcon, Field, Group } from "../fields";
import { GlyphIcon } from "../icons";

interface OptionProps {
  option: KindOption;
  /** Those that a loop may hold. */
  commands: Kind[];
  value: string;
  onChange: (value: string) => void;
}

const DIRECTIONS = ["up", "right", "down", "left"];
const USUAL_CHANNELS = ["a", "b", "c", "d"];
const USUAL_COLOURS = ["red", "blue", "yellow", "green"];
const LARGEST_NUMBER = 1_000_000;

function Pattern({ option, value, onChange }: OptionProps): JSX.Element {
  const beats = [...value];
  return (
    <Group label={`${capital(option.name)}: a beat for each tick`} repeats>
      {beats.map((beat, i) => (
        <Chip
          key={i}
          on={beat === "1"}
          label={`Beat ${i + 1}`}
          onClick={() => onChange(beats.with(i, beat === "1" ? "0" : "1").join(""))}
        >
          {beat}
        </Chip>
      ))}
      <Chip
        label="Remove a beat"
        disabled={beats.length < 2}
        onClick={() => onChange(value.slice(0, -1))}
      >
        <GlyphIcon glyph="minus" />
      </Chip>
      <Chip label="Add a beat" onClick={() => onChange(`${value}0`)}>
        <GlyphIcon glyph="plus" />
      </Chip>
    </Group>
  );
}

function Loop({ option, commands: offered, value, onChange }: OptionProps): JSX.Element {
  const commands = wordsOf(value);
  const change = (changed: string[]) => onChange(changed.join(","));
  return (
    <>
      <Group label={capital(option.name)} class="pills well" repeats>
        {commands.map((name, i) => (
          <Chip
            key={i}
            label={`Remove step ${i + 1}, ${name}`}
            disabled={commands.length === 1 && option.default === null}
            onClick={() => change(commands.toSpliced(i, 1))}
          >
            <CommandIcon name={name} />
          </Chip>
        ))}
        {!commands.length && <span class="muted">None</span>}
      </Group>
      <Group label="Add a step" repeats>
        {offered.map(({ name }) => (
          <Chip key={name} label={`Add ${name}`} onClick={() => change([...commands, name])}>
            <CommandIcon name={name} />
          </Chip>
        ))}
      </Group>
    </>
  );
}

export function OptionField(props: OptionProps): JSX.Element {
  const { option, value, onChange } = props;
  const shared = { label: capital(option.name), value, onChange };
  const usual = option.type === "colour" ? USUAL_COLOURS : USUAL_CHANNELS;
  switch (option.type) {
    case "choice":
      return <Choice {...shared} choices={option.choices} />;
    case "direction":
      return (
        <Choice {...shared} choices={DIRECTIONS} picture={(name) => <CommandIcon name={name} />} />
      );
    case "pattern":
      return <Pattern {...props} />;
    case "loop":
      return <Loop {...props} />;
    case "number":
      return <Field {...shared} range={[0, LARGEST_NUMBER]} whenDone />;
    case "channel":
    case "colour":
      return (
        <div class="row">
          <Choice {...shared} choices={usual} />
          <Field {...shared} label="Or named" value={usual.includes(value) ? "" : value} whenDone />
        </div>
      );
    case "pair":
      return <Field {...shared} whenDone />;
  }
}
