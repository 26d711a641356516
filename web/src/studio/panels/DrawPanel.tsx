import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Piece } from "../../board/Sprite";
import { capital } from "../../ui/words";
import { type Actions, buttonOf, tools } from "../actions";
import type { Kind } from "../calls";
import type { Desk } from "../desk";
import { Group } from "../fields";
import { GlyphButton } from "../icons";
import { loneLook } from "../kinds";
import { Inspector } from "./Inspector";

const NUMBER_KEYS = 9;

function Swatch({ desk, kind }: { desk: Desk; kind: Kind }): JSX.Element {
  const look = useMemo(() => loneLook(desk.brush(kind).scene), [desk.brushText(kind), kind]);
  const number = desk.file.kinds.pieces.indexOf(kind) + 1;
  return (
    <button
      type="button"
      class="swatch"
      aria-label={kind.name}
      aria-pressed={desk.kind === kind}
      title={`${capital(kind.name)}${number <= NUMBER_KEYS ? ` (${number})` : ""}${kind.summary && `: ${kind.summary}`}`}
      onClick={() => desk.take(kind)}
    >
      <Piece look={look} onFloor={kind.layer_index === 0} />
    </button>
  );
}

export function DrawPanel({ desk, actions }: { desk: Desk; actions: Actions }): JSX.Element {
  return (
    <div class={desk.selection ? "draw-panel selecting" : "draw-panel"}>
      <div class="tools" role="toolbar" aria-label="Tools" data-repeats>
        {tools.map(({ name, label, key }) => (
          <GlyphButton
            key={name}
            glyph={name}
            label={label}
            shortcut={key}
            aria-pressed={desk.tool === name}
            onClick={() => desk.update({ tool: name })}
          />
        ))}
        <GlyphButton glyph="rotate" tone="quiet" {...buttonOf(actions.rotate)} />
        <GlyphButton glyph="mirror" tone="quiet" {...buttonOf(actions.mirror)} />
        <GlyphButton glyph="flip" tone="quiet" {...buttonOf(actions.flip)} />
      </div>
      <div class="swatch-groups">
        {desk.file.kinds.layers.map(({ name, kinds }) => (
          <Group
            key={name}
            label={capital(/layer \d+$/.exec(name)?.[0] ?? `${name} layer`)}
            class="swatches"
          >
            {kinds.map((kind) => (
              <Swatch key={kind.name} desk={desk} kind={kind} />
            ))}
          </Group>
        ))}
      </div>
      <Inspector desk={desk} actions={actions} />
    </div>
  );
}
