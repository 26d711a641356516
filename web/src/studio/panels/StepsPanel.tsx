/** Steps through a run, and shows which of the game's rules fired where. */
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { call, messageOf } from "../../core/core";
import type { Cell, GameEvent } from "../../core/types";
import type { Opened, View } from "../../play/calls";
import { Button } from "../../ui/Button";
import { capital, counted, sentence, wordsOf } from "../../ui/words";
import type { NamedRule } from "../calls";
import type { Desk, Spotlight } from "../desk";
import { Chip, CommandIcon, Field, Group, Section } from "../fields";
import type { Findings } from "../findings";
import { Refusal } from "../task";

interface Firing {
  rule: NamedRule;
  cells: Cell[];
}

const MOST_CELLS_NAMED = 6;

/** In the order that each rule first fired. */
function firingsOf(events: GameEvent[], rules: NamedRule[]): Firing[] {
  const firings = new Map<NamedRule, Map<string, Cell>>();
  for (const { type, value = 0, from } of events) {
    const rule = type === "rule" && rules[value];
    if (rule && from) firings.set(rule, (firings.get(rule) ?? new Map()).set(String(from), from));
  }
  return [...firings].map(([rule, cells]) => ({ rule, cells: [...cells.values()] }));
}

/** Tries something that the level or the commands may not allow. */
function tried<Value>(make: () => Value): { value?: Value; refusal?: string } {
  try {
    return { value: make() };
  } catch (error) {
    return { refusal: messageOf(error) };
  }
}

function useMoment(text: string, commands: string, tick: number) {
  const game = useMemo(() => tried(() => call("game_open", text)), [text]);
  const handle = game.value?.handle;
  useLayoutEffect(() => () => void (handle && call("game_close", handle)), [game]);
  const run = useMemo(
    () => (handle ? tried(() => call("game_restart", handle, commands)) : {}),
    [game, commands],
  );
  const moment = useMemo(
    () => (handle && run.value ? tried(() => call("game_seek", handle, tick)) : {}),
    [run, tick],
  );
  const refusal = game.refusal ?? run.refusal ?? moment.refusal;
  return { opened: game.value, view: moment.value, refusal };
}

function captionOf({ level }: Opened, { tick, commands, outcome, why }: View): string {
  if (!tick) return "The start";
  const command = level.commands[commands[(tick - 1) % commands.length] ?? 0]?.name;
  const end = outcome === "unfinished" ? "" : outcome === "win" ? " · won" : ` · ${why}`;
  return `Tick ${tick}: ${command}${end}`;
}

function placesOf(cells: Cell[]): string {
  const rest = cells.length - MOST_CELLS_NAMED;
  return `at ${cells.slice(0, MOST_CELLS_NAMED).join(" · ")}${rest > 0 ? ` and ${rest} more` : ""}`;
}

interface Props {
  desk: Desk;
  findings: Findings;
  showLine: (line: number) => void;
}

export function StepsPanel({ desk, findings, showLine }: Props): JSX.Element {
  const { text, kinds, walks } = desk.file;
  const found = findings.quick.value?.ways[0]?.commands.join(" ");
  const commands = desk.stepping.commands ?? (desk.file.value("solution") || found || "");
  const { opened, view, refusal } = useMoment(text, commands, desk.stepping.tick);
  const [pointed, point] = useState<NamedRule | null>(null);
  const tick = view?.tick ?? 0;
  const firings = useMemo(() => firingsOf(view?.events ?? [], kinds.rules ?? []), [view]);

  useLayoutEffect(() => {
    if (!opened || !view) return;
    const marked = firings.filter(({ rule }) => (pointed ? rule === pointed : rule.matters));
    const spotlight: Spotlight = {
      scene: { ground: opened.ground, frame: view.frame, actors: view.actors },
      badges: marked.flatMap((firing) =>
        firing.cells.map((cell) => ({ cell, badge: String(firings.indexOf(firing) + 1) })),
      ),
      caption: captionOf(opened, view),
    };
    desk.light(spotlight);
    return () => desk.light(null);
  }, [view, pointed]);

  const go = (to: number, run = commands) => {
    point(null);
    desk.update({ stepping: { commands: run, tick: to } });
  };
  const isOver = view?.outcome !== "unfinished";
  const atEnd = isOver || !commands || (walks && tick === view?.length);
  const press = (name: string) =>
    go(tick + 1, [...wordsOf(commands).slice(0, tick), name].join(" "));
  return (
    <>
      <Section title="Step through a run">
        <Field
          label={walks ? "Walk" : "Loop"}
          value={commands}
          onChange={(typed) => go(tick, typed)}
        />
        <Refusal reason={refusal} />
        <div class="page-actions">
          <Button icon="restart" label="To the start" disabled={!tick} onClick={() => go(0)} />
          <Button repeats disabled={!tick} onClick={() => go(tick - 1)}>
            Back
          </Button>
          <Button repeats tone="primary" disabled={atEnd} onClick={() => go(tick + 1)}>
            Step
          </Button>
          {found && found !== commands && <Button onClick={() => go(0, found)}>Take a win</Button>}
        </div>
        {walks && (
          <Group label="Or go on from here with" repeats>
            {opened?.level.commands.map(({ name }) => (
              <Chip key={name} label={name} disabled={isOver} onClick={() => press(name)}>
                <CommandIcon name={name} />
              </Chip>
            ))}
          </Group>
        )}
      </Section>
      {tick > 0 && (
        <Section title={`${capital(counted(firings.length, "rule"))} fired in tick ${tick}`}>
          <ol class="cards firings" aria-label="Rules that fired">
            {firings.map(({ rule, cells }, i) => (
              <li
                key={rule.line}
                class="card"
                onPointerEnter={() => point(rule)}
                onPointerLeave={() => point(null)}
                onFocusIn={() => point(rule)}
                onFocusOut={() => point(null)}
              >
                <b class="firing-number">{i + 1}</b>
                <div class="card-text">
                  <code>{rule.text}</code>
                  <small class="muted">
                    {sentence(`${rule.name}, ${placesOf(cells)}`)}
                    {!rule.matters && " Only for show."}
                  </small>
                </div>
                <Chip onClick={() => showLine(rule.line)}>Line {rule.line}</Chip>
              </li>
            ))}
          </ol>
        </Section>
      )}
    </>
  );
}
