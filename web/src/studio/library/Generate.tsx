import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Piece } from "../../board/Sprite";
import { messageOf } from "../../core/core";
import { Button } from "../../ui/Button";
import { Dialog } from "../../ui/Dialog";
import { sentence, toggled } from "../../ui/words";
import type { Generated } from "../calls";
import { Chip, Choice, CommandIcon, Field, Group, Tick, Working } from "../fields";
import { slugOf, type Workspace } from "../files/workspace";
import { kindsOf, pieceKinds, usualLook } from "../kinds";
import { showFile } from "../navigation";
import { attempt } from "../notices";
import { useLane } from "../search";
import { LevelFace } from "./LevelCard";

interface GenerateProps {
  workspace: Workspace;
  /** A level to build on, in place of an empty map. */
  sketch?: string;
  onClose: () => void;
}

const BATCH = 4;
const SECONDS_EACH = 60;
const FIRST_WISH = {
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
  const pieces = pieceKinds().filter(({ plain, role }) => !plain && role !== "player");
  return (
    <Group
      label={`Every level must need${needs.length ? `: ${needs.join(", ")}` : "…"}`}
      class="pills large"
    >
      {[...pieces, ...kindsOf("command")].map(({ name, category }) => (
        <Chip
          key={name}
          label={name}
          on={needs.includes(name)}
          onClick={() => onChange(toggled(needs, name))}
        >
          {category === "command" ? <CommandIcon name={name} /> : <Piece look={usualLook(name)} />}
        </Chip>
      ))}
    </Group>
  );
}

function Result({ workspace, made }: { workspace: Workspace; made: Generated }): JSX.Element {
  const [kept, setKept] = useState<string | null>(null);
  const keep = async () =>
    setKept(await workspace.create(`${slugOf(made.name)}.level`, made.level));
  return (
    <li class="file-card">
      <div>
        <LevelFace text={made.level} fallbackTitle={made.name} />
        <small class="muted">difficulty {made.difficulty.toFixed(1)}</small>
        <Button
          tone={kept ? "primary" : undefined}
          onClick={() => (kept ? showFile(kept) : attempt(keep))}
        >
          {kept ? "Open" : "Keep"}
        </Button>
      </div>
    </li>
  );
}

export function Generate({ workspace, sketch = "", onClose }: GenerateProps): JSX.Element {
  const lane = useLane();
  const [wish, setWish] = useState(FIRST_WISH);
  const [budgeted, setBudgeted] = useState(false);
  const [needs, setNeeds] = useState<string[]>([]);
  const [made, setMade] = useState<Generated[]>([]);
  const [state, setState] = useState<{ busy?: boolean; seed?: number; error?: string }>({});
  const walk = wish.mode === "walk";

  const run = async () => {
    const seed = wish.seed ? Number(wish.seed) : Math.floor(Math.random() * 1e6);
    const options = [
      `seed=${seed}`,
      `count=${BATCH}`,
      walk ? `steps=${wish.steps}` : `loop=${wish.loop}`,
      sketch ? `sketch=${sketch}` : `size=${wish.width}x${wish.height}`,
      needs.length ? `with=${needs.join(",")}` : "",
      Number(wish.difficulty) ? `difficulty=${wish.difficulty}` : "",
      budgeted ? "budget=tight" : "",
    ];
    setMade([]);
    setState({ busy: true, seed });
    try {
      for (let i = 0; i < BATCH; i++) {
        const shard = `shard=${i + 1}/${BATCH}`;
        const answer = await lane().run("generate", ["", ...options, shard], {
          seconds: SECONDS_EACH,
        });
        if (!answer) break;
        if (answer.stopped) throw new Error(answer.stopped);
        setMade((before) => [...before, ...answer.report.generated.levels]);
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
        Each level has exactly one way to win, and no clutter.
      </p>
      <div class="row wraps">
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
        <Button tone="primary" onClick={state.busy ? () => lane().cancel() : run}>
          {state.busy ? "Stop" : `Make ${BATCH} levels`}
        </Button>
        {state.busy && <Working>Making level {made.length + 1}…</Working>}
      </div>
      {state.error && (
        <p role="alert" class="bad">
          {sentence(state.error)}
        </p>
      )}
      <ul class="file-cards" aria-label="Generated levels">
        {made.map((level, i) => (
          <Result key={`${i} ${level.level}`} workspace={workspace} made={level} />
        ))}
      </ul>
    </Dialog>
  );
}
