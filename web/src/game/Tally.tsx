import type { JSX } from "preact";
import { Medal, medalsIn, SHORTEST } from "../play/Medal";
import { Icon } from "../ui/Icon";
import type { Standing } from "./calls";
import type { PackLevel } from "./pack";

/** How many of some levels are solved, and how many of their medals are won. */
export function Tally({
  levels,
  standing,
}: {
  levels: PackLevel[];
  standing: Standing;
}): JSX.Element {
  const records = levels.map(({ index }) => standing.levels[index]);
  const solved = records.filter((record) => record?.shortest).length;
  const won = records.flatMap((record) => medalsIn(record?.medals ?? 0)).length;
  const offered = levels.flatMap(({ offers }) => medalsIn(offers)).length;
  return (
    <p class="tally">
      <span>
        <Icon name="check" /> {solved} / {levels.length} <span class="unseen">solved</span>
      </span>
      <span>
        <Medal medal={SHORTEST} won /> {won} / {offered} <span class="unseen">medals</span>
      </span>
    </p>
  );
}
