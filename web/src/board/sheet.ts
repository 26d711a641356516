/** A ruleset's sprites as pictures. Which of them show a look is the library's to say. */
import { call } from "../core/core";
import { type Look, type Placed, quartersOf, type SheetText } from "../core/types";

export type Appearance = Pick<Look, "kind"> & Partial<Look>;

/** As LW_ATLAS_COLUMNS and LW_SPRITE_SIDE. */
export const ATLAS_COLUMNS = 12;
export const SPRITE_SIDE = 64;
const KEPT_SIZES = 4;

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

export class Sheet {
  readonly image = new Image();
  readonly loaded: Promise<void>;
  isLoaded = false;
  private readonly looks = new Map<string, Placed[]>();
  private readonly sizes = new Map<number, HTMLCanvasElement[]>();

  constructor(readonly text: SheetText) {
    this.image.src = `data:image/svg+xml,${encodeURIComponent(text.svg)}`;
    this.loaded = this.image.decode().then(() => {
      this.isLoaded = true;
    });
  }

  find(id: string): number {
    const { ids } = this.text;
    return ids.indexOf(ids.includes(id) ? id : "unknown");
  }

  spritesOf({ kind, variant, direction, mark }: Appearance, onFloor = false): Placed[] {
    const look = [
      kind,
      variant ?? "",
      direction ? quartersOf(direction) : -1,
      mark ?? -1,
      onFloor,
    ] as const;
    const sprites = this.looks.get(String(look)) ?? call("look_sprites", this.text.number, ...look);
    this.looks.set(String(look), sprites);
    return sprites;
  }

  /** A sprite at exactly `size` pixels, so that tiles are sharp and meet without seams. */
  stamp(sprite: number, size: number): HTMLCanvasElement {
    const stamps = this.sizes.get(size) ?? [];
    if (stamps[sprite]) return stamps[sprite];
    this.sizes.delete(size);
    this.sizes.set(size, stamps);
    for (const oldest of this.sizes.keys())
      if (this.sizes.size > KEPT_SIZES) this.sizes.delete(oldest);
    const stamp = Object.assign(document.createElement("canvas"), { width: size, height: size });
    const [left, top] = [sprite % ATLAS_COLUMNS, Math.floor(sprite / ATLAS_COLUMNS)];
    const { width, height } = this.image;
    const scale = size / SPRITE_SIDE;
    // Kept in memory: a canvas on the GPU may replay the drawing of the whole sheet.
    const context = stamp.getContext("2d", { willReadFrequently: true });
    context?.drawImage(this.image, -left * size, -top * size, width * scale, height * scale);
    if (this.isLoaded) stamps[sprite] = stamp;
    return stamp;
  }
}

const sheets = new Map<number, Sheet>();
export let builtInSheet: Sheet;

export function sheetOf(number: number): Sheet {
  const sheet = sheets.get(number) ?? new Sheet(call("sheet", number));
  sheets.set(sheet.text.number, sheet);
  return sheet;
}

/** Only our own sprites go into the document. A ruleset's stay inside images. */
export async function loadSheet(): Promise<void> {
  builtInSheet = sheetOf(-1);
  const parsed = new DOMParser().parseFromString(builtInSheet.text.svg, "image/svg+xml");
  const holder = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  holder.classList.add("sprite-sheet");
  holder.ariaHidden = "true";
  for (const symbol of parsed.querySelectorAll("symbol")) {
    symbol.id = `sprite-${symbol.id}`;
    holder.append(symbol);
  }
  document.body.append(holder);
  await builtInSheet.loaded;
}

/** The id of a look's own built-in sprite. */
export const spriteOf = (look: Appearance): string =>
  builtInSheet.text.ids[builtInSheet.spritesOf(look)[0]?.[0] ?? -1] ?? "unknown";
