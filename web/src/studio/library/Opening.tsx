/** Sets whether a level of a pack is optional, and what opens it. */
import type { JSX } from "preact";
import type { PackContents } from "../../game/calls";
import { Dialog } from "../../ui/Dialog";
import { Field, Group, Tick } from "../fields";
import { levelsOf, type PackFile } from "../files/pack-file";
import { attempt } from "../notices";
import { Refusal } from "../task";

interface OpeningProps {
  pack: PackFile;
  outline: PackContents;
  level: number;
  onClose: () => void;
}

const EVERY_NEED = -1;

export function Opening({ pack, outline, level, onClose }: OpeningProps): JSX.Element {
  const levels = levelsOf(outline);
  const { file = "", optional = false, needs = [], enough = null, opens } = levels[level] ?? {};
  const setNeeds = (list: number[], least: number | null) =>
    attempt(() => {
      const fewer = least !== null && (least < list.length || least === 0);
      pack.arrange(["setNeeds", level, fewer ? least : EVERY_NEED, list.map(String)]);
    });
  const toggle = (other: number, on: boolean) =>
    setNeeds(on ? [...needs, other] : needs.filter((need) => need !== other), enough || null);
  return (
    <Dialog title={`What opens ${file}`} onClose={onClose}>
      <Tick
        label="Optional: the ending does not wait for it"
        on={optional}
        onChange={(on) => attempt(() => pack.arrange(["setOptional", level, Number(on)]))}
      />
      <Tick
        label="Open from the start"
        on={enough === 0}
        onChange={(on) => setNeeds([], on ? 0 : null)}
      />
      <Group label="Needs these solved first" class="need-list">
        {levels.map(
          (other, index) =>
            index !== level && (
              <Tick
                key={other.file}
                label={`${index + 1}. ${other.file}`}
                on={needs.includes(index)}
                onChange={(on) => toggle(index, on)}
              />
            ),
        )}
      </Group>
      {needs.length > 1 && (
        <Field
          label="How many of them are enough"
          value={`${enough ?? needs.length}`}
          range={[1, needs.length]}
          whenDone
          onChange={(typed) => setNeeds(needs, Number(typed) >= 1 ? Number(typed) : null)}
        />
      )}
      <p role="status">{opens || "Opens in its turn"}.</p>
      <Refusal reason={pack.orderFault} />
    </Dialog>
  );
}
