import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Placed } from "../core/types";
import { type Appearance, type Sheet, sheetOf, usualSheet } from "./sheet";

/** The `ground.sheet` of the level that icons within are about. */
export const SheetNumber = createContext<number | null>(null);

function useSheet(): Sheet {
  const number = useContext(SheetNumber);
  return number === null ? usualSheet : sheetOf(number);
}

function draw(sheet: Sheet, [sprite, x, y, size, degrees]: Placed): JSX.Element {
  const square = { x: x - size / 2, y: y - size / 2, width: size, height: size };
  return (
    <image href={sheet.addressOf(sprite)} transform={`rotate(${degrees} ${x} ${y})`} {...square} />
  );
}

/** A sprite as a decorative icon, 1em square unless styled. */
export function Sprite({ id, quarters = 0 }: { id: string; quarters?: number }): JSX.Element {
  const sheet = useSheet();
  return (
    <svg
      class="sprite"
      viewBox="0 0 1 1"
      aria-hidden="true"
      style={{ rotate: `${quarters * 90}deg` }}
    >
      {draw(sheet, [sheet.find(id), 0.5, 0.5, 1, 0, 0, 1])}
    </svg>
  );
}

/** A piece as the board would draw it. */
export function Piece({ look, onFloor }: { look: Appearance; onFloor?: boolean }): JSX.Element {
  const sheet = useSheet();
  return (
    <svg class="sprite" viewBox="0 0 1 1" aria-hidden="true">
      {sheet.spritesOf(look, onFloor).map((placed) => draw(sheet, placed))}
    </svg>
  );
}

/** A command's icon, with the mark of any paint that it needs. */
export function CommandSprite({ kind, mark }: { kind: string; mark: number | null }): JSX.Element {
  return mark === null ? (
    <Sprite id={`command-${kind}`} />
  ) : (
    <Piece look={{ kind: "command", variant: kind, direction: null, mark }} />
  );
}
