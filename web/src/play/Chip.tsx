import type { JSX } from "preact";
import { CommandSprite } from "../board/Sprite";
import { type Direction, quartersOf } from "../core/types";
import { Icon } from "../ui/Icon";
import type { Command, LevelInfo } from "./calls";

interface ChipProps {
  level: LevelInfo;
  command: Command;
  /** Where it points on the map. */
  aim?: Direction | null;
}

/** Equal costs need no badges: the gauges show what a lap costs. */
const showsCosts = ({ commands }: LevelInfo): boolean => commands.some(({ cost }) => cost !== 1);

const isTurned = ({ command, aim }: ChipProps): boolean => !!aim && aim !== command.kind;

export function chipLabel(props: ChipProps): string {
  const { level, command, aim } = props;
  const parts = [
    command.name,
    isTurned(props) && `goes ${aim}`,
    showsCosts(level) && `costs ${command.cost}`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** The face of a command: its icon, its cost, and where it points if that is not obvious. */
export function Chip(props: ChipProps): JSX.Element {
  const { level, command, aim } = props;
  return (
    <>
      <CommandSprite kind={command.kind} mark={command.mark} />
      {showsCosts(level) && <span class="chip-cost" data-text={command.cost} />}
      {aim && isTurned(props) && (
        <span class="chip-aim" style={{ rotate: `${90 * quartersOf(aim)}deg` }}>
          <Icon path="M12 20V5M6 11l6-6 6 6" />
        </span>
      )}
    </>
  );
}
