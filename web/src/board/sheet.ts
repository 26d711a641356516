/** A ruleset's sprites as pictures. Which of them show a look is the library's to say. */
import { call } from "../core/core";
import { type Look, type Placed, quartersOf, type SheetText } from "../core/types";

export type Appearance = Pick<Look, "kind"> & Partial<Look>;

/** As LW_ATLAS_COLUMNS and LW_SPRITE_SIDE. */
const ATLAS_COLUMNS = 12;
const SPRITE_SIDE = 64;
const KEPT_SIZES = 4;

export const cssColour = (colour: number): string => `#${colour.toString(16).padStart(6, "0")}`;

/** As an image, an SVG can reach nothing of the page's. */
export const svgAddress = (svg: string): string => `data:image/svg+xml,${encodeURIComponent(svg)}`;

export class Sheet {
  readonly image = new Image();
  readonly loaded: Promise<void>;
  isLoaded = false;
  private readonly looks = new Map<string, Placed[]>();
  private readonly addresses: string[] = [];
  private readonly sizes = new Map<number, HTMLCanvasElement[]>();

  constructor(readonly text: SheetText) {
    this.image.src = svgAddress(text.svg);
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

  addressOf(sprite: number): string {
    this.addresses[sprite] ??= svgAddress(call("sprite_svg", this.text.number, sprite));
    return this.addresses[sprite];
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
/** That of the built-in ruleset, in the game's theme. */
export let usualSheet: Sheet;

export function sheetOf(number: number): Sheet {
  const sheet = sheets.get(number) ?? new Sheet(call("sheet", number));
  sheets.set(sheet.text.number, sheet);
  return sheet;
}

export function loadSheet(): Promise<void> {
  usualSheet = sheetOf(-1);
  return usualSheet.loaded;
}

/** The id of a look's own sprite in the usual sheet. */
export const spriteOf = (look: Appearance): string =>
  usualSheet.text.ids[usualSheet.spritesOf(look)[0]?.[0] ?? -1] ?? "unknown";
