/** The keys above the map. */
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Sprite } from "../../board/Sprite";
import { call } from "../../core/core";
import type { Handle } from "../../core/types";
import { capital, toggled, wordsOf } from "../../ui/words";
import type { Desk } from "../desk";
import { Chip, Choice, CommandIcon, Field, Group, Section } from "../fields";

type Offer = { name: string; cost: number };

const LONGEST_LOOP = 20;
const LARGEST_LIMIT = 1_000_000_000;
const LARGEST_SIDE = 256;

/** Nothing, while the text of either key is wrong. */
function paletteOf(editor: Handle): Offer[] {
  try {
    return call("palette", editor);
  } catch {
    return [];
  }
}

function Commands({ desk }: { desk: Desk }): JSX.Element {
  const [mode, commands] = [desk.file.value("mode"), desk.file.value("commands")];
  const palette = useMemo(
    () => paletteOf(desk.file.view.editor),
    [mode, commands, desk.file.kinds],
  );
  const write = (offers: Offer[]) => {
    const words = offers.map(({ name, cost }) => (cost === 1 ? name : `${name}=${cost}`));
    desk.setKeys({ commands: words.join(" ") });
  };
  const conditional = palette.filter(({ name }) => name.includes("@"));
  const listed = [
    ...desk.file.kinds.of("command"),
    ...conditional.map(({ name }) => ({
      name,
      summary: "Runs on that paint, and otherwise waits.",
    })),
  ];
  const addConditional = (text: string) =>
    write([...palette, ...wordsOf(text).map((name) => ({ name, cost: 1 }))]);
  return (
    <>
      <Group label="The player’s commands, and what each costs" class="offers">
        {listed.map(({ name, summary }) => {
          const offer = palette.find((other) => other.name === name);
          const reprice = (cost: number) =>
            write(palette.map((other) => (other === offer ? { name, cost } : other)));
          return (
            <div key={name}>
              <Chip
                on={!!offer}
                label={name}
                title={`${capital(name)}: ${summary}`}
                disabled={offer && palette.length === 1}
                onClick={() => write(toggled(palette, offer ?? { name, cost: 1 }))}
              >
                <CommandIcon name={name} />
              </Chip>
              {offer && (
                <input
                  type="number"
                  min={0}
                  aria-label={`Cost of ${name}`}
                  value={offer.cost}
                  onInput={({ currentTarget: { value, validity } }) =>
                    value && validity.valid && reprice(Number(value))
                  }
                />
              )}
            </div>
          );
        })}
      </Group>
      {desk.file.kinds.of("tile").some(({ name }) => name === "paint") && (
        <Field
          label="Add a command that runs only on paint"
          value=""
          placeholder="such as cw@red"
          suggestions={desk.file.kinds.of("command").map(({ name }) => `${name}@red`)}
          whenDone
          onChange={addConditional}
        />
      )}
    </>
  );
}

/** Slots say how long the loop is, so they take the place of `loop`. */
function Shape({ desk }: { desk: Desk }): JSX.Element {
  const { file } = desk;
  return (
    <div class="row">
      <Field
        label="Slots, with ? for a gap"
        value={file.value("slots")}
        placeholder="such as ? right ? cw"
        whenDone
        onChange={(slots) =>
          desk.setKeys(
            slots.trim()
              ? { slots, loop: "" }
              : { slots: "", loop: `${wordsOf(file.value("slots")).length || file.value("loop")}` },
          )
        }
      />
      <Field
        label="Stock of each command"
        value={file.value("stock")}
        placeholder="such as up=2 cw=1"
        whenDone
        onChange={(stock) => desk.setKeys({ stock })}
      />
    </div>
  );
}

function Goals({ desk }: { desk: Desk }): JSX.Element {
  const goals = wordsOf(desk.file.value("goal").toLowerCase());
  return (
    <Group label={goals.length ? "Goals" : "Goals: for now, those that the map suggests"}>
      {desk.file.kinds.of("goal").map(({ name, summary }) => (
        <Chip
          key={name}
          on={goals.includes(name)}
          title={summary}
          onClick={() => desk.setKeys({ goal: toggled(goals, name).join(" ") })}
        >
          <Sprite id={`goal-${name}`} /> {capital(name)}
        </Chip>
      ))}
    </Group>
  );
}

function Size({ desk }: { desk: Desk }): JSX.Element {
  const { width, height } = desk.file.view.scene.ground;
  const side = (label: string, value: number, resize: (side: number) => void) => (
    <Field
      label={label}
      value={`${value}`}
      range={[1, LARGEST_SIDE]}
      whenDone
      onChange={(text) => Number(text) >= 1 && resize(Math.min(Number(text), LARGEST_SIDE))}
    />
  );
  return (
    <div class="row">
      {side("Width", width, (wanted) => desk.edit(["resize", 0, 0, wanted, height]))}
      {side("Height", height, (wanted) => desk.edit(["resize", 0, 0, width, wanted]))}
      <Chip title="Drop the void around the map" onClick={() => desk.edit(["trim"])}>
        Trim
      </Chip>
    </div>
  );
}

export function LevelPanel({ desk }: { desk: Desk }): JSX.Element {
  const { file } = desk;
  const key = (name: string) => ({
    value: file.values(name).join("\n"),
    onChange: (value: string) => desk.type(name, ["key", name, value]),
  });
  const limit = (name: string, least: number) => ({
    ...key(name),
    value: file.value(name).replace(/^none$/i, ""),
    placeholder: "none",
    range: [least, LARGEST_LIMIT] as [number, number],
  });
  return (
    <>
      <Section title="About">
        <div class="row">
          <Field label="Name" {...key("name")} />
          <Field label="Author" {...key("author")} />
        </div>
        <Field label="Hint for the player" {...key("hint")} />
      </Section>
      <Section title="Rules">
        <Choice
          label="Mode"
          choices={["loop", "walk"]}
          value={file.walks ? "walk" : "loop"}
          onChange={(mode) => desk.setKeys({ mode })}
        />
        <div class="row">
          {!file.walks && !file.value("slots") && (
            <Field
              label="Longest loop"
              {...key("loop")}
              placeholder="4"
              range={[1, LONGEST_LOOP]}
            />
          )}
          <Field label="Budget" {...limit("budget", 0)} />
          <Field label="Tick limit" {...limit("ticks", 1)} />
        </div>
        <Commands desk={desk} />
        {(!file.walks || file.value("slots") || file.value("stock")) && <Shape desk={desk} />}
        {file.kinds.of("goal").length > 0 && <Goals desk={desk} />}
      </Section>
      {!file.view.oversized && (
        <Section title="Map">
          {" "}
          <Size desk={desk} />{" "}
        </Section>
      )}
      <Section title="Intent">
        <Field label="The point: what the player finds out" {...key("point")} />
        <Field label="Intended solutions, one a line" {...key("solution")} lines={2} />
        <div class="row">
          <Field
            label={`Most ${file.walks ? "stories" : "routes"} allowed`}
            {...limit("routes", 1)}
            placeholder="any"
          />
          <Field
            label="Every win requires"
            {...key("requires")}
            value={file.values("requires").join(", ")}
          />
        </div>
        <Field
          label="Locked cells, kinds and limits"
          {...key("locked")}
          placeholder="such as 1,1 crate loop"
        />
      </Section>
    </>
  );
}
