import type { Opened } from "./calls";
import { LoopSession } from "./loop-session";
import type { Witness } from "./session";
import { playSound } from "./sound";

/** A free slot with nothing in it, as in a level's `slots`. */
const GAP = -1;

/** A loop with `slots`: commands stay where they are put, in any order, and all must be filled. */
export class SlotSession extends LoopSession {
  constructor(text: string, opened: Opened, witness: Witness) {
    super(text, opened, witness);
    this.show(this.blank);
  }

  protected override get blank(): number[] {
    return this.level.slots;
  }

  override get lack(): string | undefined {
    return this.loop.includes(GAP) ? "Fill every slot first." : undefined;
  }

  /** The gaps are filled with whatever is in stock, and the lap is shown up to the first. */
  protected override get rehearsal(): [commands: string, ticks: number] {
    const filled = [...this.loop];
    for (const [place, command] of filled.entries()) {
      if (command !== GAP) continue;
      filled[place] = this.level.commands.findIndex((_, i) => (this.stockLeft(i, filled) ?? 1) > 0);
    }
    const isLoop = !filled.includes(GAP) && this.isInStock(filled);
    return isLoop ? [this.spell(filled), [...this.loop, GAP].indexOf(GAP)] : ["", 0];
  }

  private get freePlaces(): number[] {
    return [...this.blank.keys()].filter((place) => !this.isFixed(place));
  }

  override get nextPlace(): number {
    return this.hintedPlace ?? this.caret;
  }

  /** A command dragged from another slot trades places with what is there. */
  override put(command: number, place: number, from = -1): void {
    if (this.refuses(place)) return;
    const loop = this.loop.with(place, command);
    if (from >= 0) loop[from] = this.loop[place] ?? GAP;
    const next = loop.indexOf(GAP, place);
    this.add(command, loop, next >= 0 ? next : loop.includes(GAP) ? loop.indexOf(GAP) : place);
  }

  /** Empties a slot, and makes it the next to be filled. */
  override remove(place: number): void {
    if (this.loop[place] === undefined || this.refuses(place)) return;
    if (this.loop[place] === GAP) {
      this.show(this.loop, place);
    } else {
      playSound("remove");
      this.edit(this.without(this.loop, place), place);
    }
  }

  override backspace(): void {
    const filled = this.freePlaces.filter((place) => this.loop[place] !== GAP);
    this.remove(filled.findLast((place) => place <= this.caret) ?? filled.at(-1) ?? -1);
  }

  override moveCaret(by: number): void {
    const places = this.freePlaces;
    this.caret = places[places.indexOf(this.caret) + by] ?? this.caret;
    this.changed();
  }

  protected override without(loop: number[], place: number): number[] {
    return loop.with(place, GAP);
  }

  protected override spell(commands: readonly number[]): string {
    return commands.map((command) => this.level.commands[command]?.name ?? "?").join(" ");
  }

  /** A draft may have gaps. It keeps those of its commands that the level still takes. */
  protected override load(commands: string): void {
    const names = commands.split(" ");
    const loop = this.blank.map((fixed, place) =>
      fixed === GAP ? this.level.commands.findIndex(({ name }) => name === names[place]) : fixed,
    );
    this.show(this.isInStock(loop) ? loop : this.blank);
  }

  protected override show(loop: number[], caret?: number): void {
    const first = loop.includes(GAP) ? loop.indexOf(GAP) : this.freePlaces.at(-1);
    super.show(loop, caret ?? first ?? 0);
  }

  private refuses(place: number): boolean {
    if (this.isFixed(place)) this.say(`Slot ${place + 1} is fixed.`);
    return this.isFixed(place);
  }

  private isInStock(loop: number[]): boolean {
    return loop.every((command) => (this.stockLeft(command, loop) ?? 0) >= 0);
  }
}
