/** The options of the selected cell or, with none, of the piece in hand. */
import type { JSX } from "preact";
import { Piece } from "../../board/Sprite";
import type { Cell, Rect } from "../../core/types";
import { Button } from "../../ui/Button";
import { capital } from "../../ui/words";
import { type Actions, buttonOf } from "../actions";
import type { KindOption, PieceInfo } from "../calls";
import type { Desk } from "../desk";
import { Chip, Group } from "../fields";
import { GlyphButton } from "../icons";
import { type Kinds, loneLook } from "../kinds";
import { OptionField } from "./OptionField";

interface PieceProps {
  kinds: Kinds;
  piece: PieceInfo;
  /** Which piece this is, such as "in hand". */
  note: string;
  shows?: (option: KindOption) => boolean;
  onChange: (option: string, value: string) => void;
}

function PieceCard({ kinds, piece, note, shows = () => true, onChange }: PieceProps): JSX.Element {
  const kind = kinds.named(piece.kind);
  return (
    <div class="piece-card">
      <header>
        <Piece look={loneLook(piece.scene)} onFloor={piece.layer === 0} />
        <h2>{capital(kind.name)}</h2>
        <span class="muted">{note}</span>
      </header>
      <p class="muted">{kind.summary}</p>
      {kind.options.filter(shows).map((option) => (
        <OptionField
          key={option.name}
          option={option}
          commands={kinds.of("command")}
          value={piece.options[option.name] ?? ""}
          onChange={(value) => onChange(option.name, value)}
        />
      ))}
    </div>
  );
}

function CellCards({ desk, cell }: { desk: Desk; cell: Cell }): JSX.Element {
  const { pieces } = desk.file.at(cell);
  // Scenery under something else has nothing to say.
  const shown = pieces.filter(({ kind }, i) => i === 0 || !desk.file.kinds.isScenery(kind));
  return (
    <>
      {shown.map((piece) => (
        <PieceCard
          key={`${cell} ${piece.layer}`}
          piece={piece}
          kinds={desk.file.kinds}
          note={`at ${cell[0]},${cell[1] - desk.file.view.top}`}
          onChange={(option, value) => desk.edit(["option", cell, piece.layer, option, value])}
        />
      ))}
    </>
  );
}

function SelectionCard({ desk, actions, area }: InspectorProps & { area: Rect }): JSX.Element {
  const { x, y, width, height } = area;
  return (
    <div class="piece-card">
      <Group label={`Selection, ${width} × ${height}`}>
        <GlyphButton glyph="copy" label="Copy" shortcut="Ctrl+C" onClick={() => desk.copy()} />
        <GlyphButton
          glyph="paste"
          label="Paste"
          shortcut="Ctrl+V"
          disabled={!desk.canPaste}
          onClick={() => desk.paste()}
        />
        <Button icon="lock" {...buttonOf(actions.lock)} />
        <Button icon="trash" {...buttonOf(actions.remove)} />
        <Button icon="close" {...buttonOf(actions.none)} />
      </Group>
      <Group label="The map here" class="pills halves" repeats>
        <Chip onClick={() => desk.edit(["insert", true, x])}>Add column</Chip>
        <Chip onClick={() => desk.edit(["remove", true, x])}>Cut column</Chip>
        <Chip onClick={() => desk.edit(["insert", false, y])}>Add row</Chip>
        <Chip onClick={() => desk.edit(["remove", false, y])}>Cut row</Chip>
        {width * height > 1 && (
          <Chip onClick={() => desk.edit(["resize", x, y, width, height])}>Crop to this</Chip>
        )}
      </Group>
    </div>
  );
}

interface InspectorProps {
  desk: Desk;
  actions: Actions;
}

export function Inspector({ desk, actions }: InspectorProps): JSX.Element {
  const area = desk.selection;
  const brush = desk.brush();
  return (
    <section class="inspector" aria-label="Inspector">
      {area?.width === 1 && area.height === 1 && <CellCards desk={desk} cell={[area.x, area.y]} />}
      {area ? (
        <SelectionCard desk={desk} actions={actions} area={area} />
      ) : (
        <PieceCard
          piece={brush}
          kinds={desk.file.kinds}
          note="in hand"
          shows={({ type }) => type !== "pair"}
          onChange={(option, value) => desk.setBrushOption(option, value)}
        />
      )}
    </section>
  );
}
