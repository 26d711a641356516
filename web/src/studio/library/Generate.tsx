import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Piece } from "../../board/Sprite";
import { messageOf } from "../../core/core";
import type { Lane } from "../../core/lane";
import { inOrder } from "../../core/parallel";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { store } from "../../ui/storage";
import { useWatched } from "../../ui/watched";
import { counted, toggled } from "../../ui/words";
import { Chip, Choice, CommandIcon, Field, Group, Tick, Working } from "../fields";
import type { Workspace } from "../files/workspace";
import { usualKinds } from "../kinds";
import { showFile } from "../navigation";
import { attempt } from "../notices";
import { Refusal } from "../task";
import { type Candidate, Candidates } from "./candidates";
import { LevelFace } from "./cards";

interface GenerateProps {
  workspace: Workspace;
  /** A level to build on, in place of an empty map. */
  sketch?: string;
  onClose: () => void;
}

const MOST_AT_ONCE = 100;
/** Tries in a row that bring nothing new, after which the wish is taken to be out of reach. */
const MOST_MISSES = 4;
const NOTHING_NEW = "no other level was found";
const SECONDS_EACH = 60;
const FIRST_WISH = {
  count: "4",
  mode: "loop",
  loop: "4",
  steps: "12",
  width: "9",
  height: "8",
  difficulty: "",
  seed: "",
};

function Needs({
  needs,
  onChange,
}: {
  needs: string[];
  onChange: (needs: string[]) => void;
}): JSX.Element {
  const { kinds, looks } = useMemo(usualKinds, []);
  const pieces = kinds.pieces.filter(({ plain, role }) => !plain && role !== "player");
  return (
    <Group
      label={`Every level must need${needs.length ? `: ${needs.join(", ")}` : "…"}`}
      class="pills large"
    >
      {[...pieces, ...kinds.of("command")].map(({ name }) => {
        const look = looks.get(name);
        return (
          <Chip
            key={name}
            label={name}
            on={needs.includes(name)}
            onClick={() => onChange(toggled(needs, name))}
          >
            {look ? <Piece look={look} /> : <CommandIcon name={name} />}
          </Chip>
        );
      })}
    </Group>
  );
}

function Result({ candidates, made }: { candidates: Candidates; made: Candidate }): JSX.Element {
  const { kept } = made;
  return (
    <li class="file-card">
      <div>
        <LevelFace text={made.level} fallbackTitle={made.name} />
        <small class="muted">difficulty {made.difficulty.toFixed(1)}</small>
        <Button
          tone={kept ? "primary" : undefined}
          onClick={() => (kept ? showFile(kept) : attempt(() => candidates.keep(made)))}
        >
          {kept ? "Open" : "Keep"}
        </Button>
      </div>
      {!kept && (
        <div class="card-buttons">
          <Button
            icon="close"
            tone="quiet"
            label={`Dismiss ${made.name}`}
            onClick={() => candidates.dismiss(({ level }) => level === made.level)}
          />
        </div>
      )}
    </li>
  );
}

export function Generate({ workspace, sketch = "", onClose }: GenerateProps): JSX.Element {
  const candidates = useMemo(() => new Candidates(workspace), [workspace]);
  useWatched(store);
  const [wish, setWish] = useState(FIRST_WISH);
  const [budgeted, setBudgeted] = useState(false);
  const [needs, setNeeds] = useState<string[]>([]);
  const [state, setState] = useState<{ doing?: string; seed?: number; error?: string }>({});
  const running = useRef<AbortController | null>(null);
  const walk = wish.mode === "walk";
  const count = Math.min(Math.max(Math.floor(Number(wish.count)) || 1, 1), MOST_AT_ONCE);

  const stop = () => running.current?.abort();
  useEffect(
    () => () => {
      running.current?.abort();
      candidates.dismiss(({ kept }) => kept);
    },
    [],
  );

  /** Level `number` of those for a seed, or why it was not found. */
  const make = async (lane: Lane, seed: number, number: number): Promise<Candidate | string> => {
    const options = [
      `seed=${seed}`,
      `count=${count}`,
      `shard=${number + 1}/${count}`,
      walk ? `steps=${wish.steps}` : `loop=${wish.loop}`,
      sketch ? `sketch=${sketch}` : `size=${wish.width}x${wish.height}`,
      needs.length ? `with=${needs.join(",")}` : "",
      Number(wish.difficulty) ? `difficulty=${wish.difficulty}` : "",
      budgeted ? "budget=tight" : "",
    ];
    const answer = await lane.run("generate", ["", ...options], { seconds: SECONDS_EACH });
    return answer?.stopped ?? answer?.report.generated.levels[0] ?? NOTHING_NEW;
  };

  const run = async () => {
    const seed = wish.seed ? Number(wish.seed) : Math.floor(Math.random() * 1e6);
    running.current = new AbortController();
    const { signal } = running.current;
    // Asking again with one seed meets the levels that are waiting first.
    let [tried, made, misses, repeats] = [0, 0, 0, candidates.all.length];
    const tryOnce = (lane: Lane, number: number) =>
      make(lane, seed + Math.floor(number / count), number % count);
    const tellOf = (done: number) =>
      setState({ seed, doing: `Making level ${done + 1} of ${count}…` });
    try {
      tellOf(made);
      // A try that brings nothing is made up for from the seeds that follow.
      for await (const outcome of inOrder(tryOnce, () => tried + count - made, signal)) {
        tried++;
        const failed = typeof outcome === "string";
        if (!failed && candidates.add(outcome)) [made, misses] = [made + 1, 0];
        else if ((failed || --repeats < 0) && ++misses === MOST_MISSES) {
          throw new Error(`${made} of ${count} could be made: ${failed ? outcome : NOTHING_NEW}`);
        }
        if (made < count) tellOf(made);
      }
      setState({ seed });
    } catch (error) {
      setState({ seed, error: messageOf(error) });
    }
  };
  const field = (key: keyof typeof wish) => ({
    value: wish[key],
    onChange: (value: string) => setWish({ ...wish, [key]: value }),
  });

  return (
    <Dialog
      title={sketch ? "Complete this level" : "Generate levels"}
      class="wide"
      onClose={onClose}
    >
      <p class="muted">
        {sketch && "Pieces are added to its empty floor, in a copy. "}
        Each level has exactly one winning {walk ? "story" : "route"}, and no clutter.
      </p>
      <div class="row wraps">
        <Field label="How many" range={[1, MOST_AT_ONCE]} {...field("count")} />
        {!sketch && <Choice label="Mode" choices={["loop", "walk"]} {...field("mode")} />}
        {!sketch && walk && <Field label="Fewest steps" range={[1, 60]} {...field("steps")} />}
        {!sketch && !walk && <Field label="Loop length" range={[1, 20]} {...field("loop")} />}
        {!sketch && <Field label="Width" range={[5, 24]} {...field("width")} />}
        {!sketch && <Field label="Height" range={[5, 24]} {...field("height")} />}
        <Field label="Difficulty" range={[1, 10]} {...field("difficulty")} placeholder="any" />
        <Field
          label="Seed"
          range={[0, 1e9]}
          {...field("seed")}
          placeholder={`${state.seed ?? "any"}`}
        />
      </div>
      <Needs needs={needs} onChange={setNeeds} />
      <Tick
        label="Give each the least budget that its solution needs"
        on={budgeted}
        onChange={setBudgeted}
      />
      <div class="row">
        <Button tone="primary" onClick={() => void (state.doing ? stop() : run())}>
          {state.doing ? "Stop" : `Make ${counted(count, "level")}`}
        </Button>
        {state.doing && <Working>{state.doing}</Working>}
        {!state.doing && candidates.all.some(({ kept }) => !kept) && (
          <Button tone="quiet" onClick={() => candidates.dismiss(({ kept }) => !kept)}>
            Dismiss the rest
          </Button>
        )}
      </div>
      <Refusal reason={state.error} />
      <ul class="file-cards" aria-label="Generated levels">
        {candidates.all.map((made) => (
          <Result key={made.level} candidates={candidates} made={made} />
        ))}
      </ul>
    </Dialog>
  );
}
