import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { svgAddress } from "../../board/sheet";
import { call } from "../../core/core";
import { Button } from "../../ui/Button";
import { download } from "../../ui/files";
import { Group } from "../fields";
import { attempt } from "../notices";
import type { Survey } from "./assets";
import type { ThemeEditor } from "./editing";
import { FileField } from "./FileField";

const GROUPS = ["Actors", "Tiles and items", "Commands and goals", "Marks and effects"];

function groupOf(id: string, { kinds }: Survey): string | undefined {
  const [stem] = id.split(/[-_]/);
  const kind = kinds.find(({ name }) => name === id) ?? kinds.find(({ name }) => name === stem);
  if (stem === "command" || stem === "goal") return GROUPS[2];
  return GROUPS[!kind ? 3 : kind.category === "actor" ? 0 : 1];
}

/** Spikes are drawn only as "spikes-up" and the like, and "spikes" is a badge that never shows. */
const isShown = (id: string, ours: string): boolean =>
  ours.includes(`id="${id}"`) || !ours.includes(`id="${id}-`);

/** A drawing program opens shapes more readily than a symbol that is used once. */
function editable(svg: string): string {
  const [, attributes, shapes] =
    /<defs>\n<symbol([^>]*)>(.*?)<\/symbol>\n<\/defs>/s.exec(svg) ?? [];
  return !shapes || shapes.includes("<symbol")
    ? svg
    : `${svg.slice(0, svg.indexOf(" viewBox"))}${attributes}>\n${shapes}\n</svg>\n`;
}

const bytesOf = (text: string): Uint8Array => new TextEncoder().encode(text);

function Chosen({ editor, id }: { editor: ThemeEditor; id: string }): JSX.Element {
  const [, svg = ""] = editor.survey.sprites.find(([other]) => other === id) ?? [];
  const copy = async () =>
    editor.set("sprite", id, await editor.save(`art/${id}.svg`, bytesOf(editable(svg))));
  return (
    <div class="chosen-sprite">
      <img src={svgAddress(svg)} alt="" />
      <FileField
        editor={editor}
        label={id}
        of={["sprite", id]}
        placeholder="tiles.png x=16 y=0 size=16"
      />
      <div class="page-actions">
        <Button disabled={!!editor.line("sprite", id)} onClick={() => attempt(copy)}>
          Copy into the pack
        </Button>
        <Button
          icon="download"
          label={`Download ${id}`}
          onClick={() => download(`${id}.svg`, editable(svg), "image/svg+xml")}
        />
      </div>
    </div>
  );
}

export function SpritesPanel({ editor }: { editor: ThemeEditor }): JSX.Element {
  const [chosen, setChosen] = useState("player");
  const { survey } = editor;
  const ours = useMemo(() => call("our_sprites"), []);
  const sprites = survey.sprites.filter(([id]) => isShown(id, ours));
  const copyAll = async () =>
    editor.set("sheet", "", await editor.save("art/sprites.svg", bytesOf(ours)));
  return (
    <>
      <Chosen editor={editor} id={chosen} />
      <FileField editor={editor} label="Or all sprites in one SVG" of={["sheet", ""]}>
        <Button disabled={!!editor.line("sheet")} onClick={() => attempt(copyAll)}>
          Copy ours
        </Button>
      </FileField>
      {GROUPS.map((group) => (
        <Group key={group} label={group} class="sprite-grid">
          {sprites
            .filter(([id]) => groupOf(id, survey) === group)
            .map(([id, svg]) => (
              <button
                key={id}
                type="button"
                aria-pressed={id === chosen}
                data-own={!!editor.line("sprite", id)}
                data-broken={!!editor.faultOf("sprite", id)}
                onClick={() => setChosen(id)}
              >
                <img src={svgAddress(svg)} alt="" />
                <small>{id}</small>
              </button>
            ))}
        </Group>
      ))}
    </>
  );
}
