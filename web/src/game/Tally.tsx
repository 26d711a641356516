import type { JSX } from "preact";
import { Medal, medalsIn, SHORTEST } from "../play/Medal";
import { Icon } from "../ui/Icon";
import type { Standing } from "./calls";
import type { PackLevel } from "./pack";

/** How many of some levels are solved, on the main path and off it, and how many of their medals are won. */
export function Tally({
  levels,
  standing,
}: {
  levels: PackLevel[];
  standing: Standing;
}): JSX.Element {
  const records = levels.map(({ index }) => standing.levels[index]);
  const count = (optional: boolean): [solved: number, all: number] => {
    const path = levels.filter((level) => level.optional === optional);
    return [path.filter(({ index }) => standing.levels[index]?.shortest).length, path.length];
  };
  const [main, side] = [count(false), count(true)];
  const won = records.flatMap((record) => medalsIn(record?.medals ?? 0)).length;
  const offered = levels.flatMap(({ offers }) => medalsIn(offers)).length;
  return (
    <p class="tally">
      {main[1] > 0 && (
        <span>
          <Icon name="check" /> {main.join(" / ")} <span class="unseen">solved</span>
        </span>
      )}
      {side[1] > 0 && (
        <span title="Optional levels">
          <Icon name="fork" /> {side.join(" / ")} <span class="unseen">optional levels solved</span>
        </span>
      )}
      <span>
        <Medal medal={SHORTEST} won /> {won} / {offered} <span class="unseen">medals</span>
      </span>
    </p>
  );
}
