import { call } from "../core/core";
import type { Cell, Direction } from "../core/types";
import type { Hint, View } from "./calls";
import { Session } from "./session";
import { playCommand, playSound } from "./sound";

const BEAT_MS = 250;
const REST_MS = 70;
const FAST_BEAT_MS = 80;
/** How far past the position the scrubber looks for the run's end. */
const LOOK_AHEAD = 500;

export class LoopSession extends Session {
  protected loop: number[] = [];
  /** Where the next command goes. */
  caret = 0;
  fast = false;
  /** The view after each tick of the first lap. */
  lap: View[] = [];
  private tried = false;
  private readonly undone: number[][] = [];
  private readonly history: number[][] = [];

  get commands(): number[] {
    return this.loop;
  }

  get takesSwipes(): boolean {
    return false;
  }

  get editing(): boolean {
    return this.view.tick === 0 && !this.running;
  }

  /** The slot that a hint has lit. */
  protected get hintedPlace(): number | undefined {
    return this.advice?.hint?.type === "put" ? this.advice.hint.place : undefined;
  }

  /** The loop with nothing chosen. */
  protected get blank(): number[] {
    return [];
  }

  get isBlank(): boolean {
    return this.loop.every((command, place) => command === this.blank[place]);
  }

  /** Why the loop cannot be run yet. */
  get lack(): string | undefined {
    return this.loop.length ? undefined : "The loop is empty. Add a command first.";
  }

  /** Commands that the engine will take, and how many of them show the player's own first lap. */
  protected get rehearsal(): [commands: string, ticks: number] {
    return [this.spelled, this.loop.length];
  }

  isFixed(place: number): boolean {
    return (this.level.slots[place] ?? -1) >= 0;
  }

  /** How many more of a command the loop may hold, or null for any number. */
  stockLeft(command: number, loop = this.loop): number | null {
    const stock = this.level.commands[command]?.stock ?? null;
    return stock === null ? null : stock - loop.filter((other) => other === command).length;
  }

  /** Where a chosen command lands: in a full loop, in place of the one before the caret. */
  get nextPlace(): number {
    const full = this.loop.length === this.level.loop;
    return this.hintedPlace ?? (full ? Math.max(this.caret - 1, 0) : this.caret);
  }

  protected load(commands: string): void {
    const loop = this.parse(commands);
    if (loop) this.show(loop);
  }

  watch(commands: string): void {
    const loop = this.parse(commands);
    if (!loop) return;
    this.edit(loop);
    this.toggleRun();
  }

  choose(command: number): void {
    if (this.hintedPlace === undefined) {
      this.put(command, this.nextPlace);
    } else {
      const loop = this.loop.toSpliced(this.hintedPlace, 1, command);
      // A hint vouches only for what comes before it, so a later copy makes room.
      const spare = loop.findLastIndex((other, place) => other === command && !this.isFixed(place));
      const isShort = (this.stockLeft(command, loop) ?? 0) < 0;
      this.add(command, isShort ? this.without(loop, spare) : loop);
    }
  }

  protected without(loop: number[], place: number): number[] {
    return loop.toSpliced(place, 1);
  }

  /** Makes `loop`, which has this command newly in it, the player's, if the stock allows. */
  protected add(command: number, loop: number[], caret?: number): void {
    if ((this.stockLeft(command, loop) ?? 0) < 0) {
      this.say(`There is no “${this.level.commands[command]?.name}” left.`);
    } else {
      playCommand(this.level, command);
      this.edit(loop, caret);
    }
  }

  go(direction: Direction): void {
    const move = this.level.commands.findIndex(({ name }) => name === direction);
    if (move >= 0) this.choose(move);
  }

  pick(cell: Cell): void {
    this.explain(cell);
  }

  /** Inserts, or in a full loop replaces. `from` is the place that it was dragged out of. */
  put(command: number, place: number, from = -1): void {
    const loop = this.loop.filter((_, i) => i !== from);
    const at = Math.min(place, loop.length);
    loop.splice(at, loop.length === this.level.loop ? 1 : 0, command);
    this.add(command, loop, from < 0 ? at + 1 : loop.length);
  }

  remove(place: number): void {
    if (this.loop[place] === undefined) return;
    playSound("remove");
    this.edit(this.without(this.loop, place), this.caret - Number(place < this.caret));
  }

  backspace(): void {
    this.remove(this.caret - 1);
  }

  clear(): void {
    if (!this.isBlank) this.edit(this.blank);
  }

  moveCaret(by: number): void {
    this.caret = Math.min(Math.max(this.caret + by, 0), this.loop.length);
    this.changed();
  }

  undo(): void {
    this.trade(this.history, this.undone);
  }

  redo(): void {
    this.trade(this.undone, this.history);
  }

  follow({ type, place, command }: Hint): void {
    if (type === "none") this.toggleRun();
    if (type === "put") this.choose(command);
    if (type === "cut") this.edit(this.loop.slice(0, place));
  }

  restart(): void {
    this.seek(0);
  }

  override seek(tick: number): void {
    if (tick <= 0 || this.begin()) super.seek(tick);
  }

  toggleRun(): void {
    if (this.running) {
      this.pause();
    } else if (this.begin()) {
      if (this.ended) this.restart();
      this.running = true;
      this.runOn();
    }
  }

  toggleFast(): void {
    this.fast = !this.fast;
    this.changed();
  }

  step(): void {
    this.pause();
    if (!this.ended && this.begin()) this.tick(BEAT_MS);
  }

  skipToEnd(): void {
    this.seek(this.view.tick + LOOK_AHEAD);
  }

  private begin(): boolean {
    if (this.lack) {
      this.say(this.lack);
      return false;
    }
    if (!this.tried) this.witness.onTry?.(this.spelled);
    this.tried = true;
    this.dropAdvice();
    return true;
  }

  private tick(beatMs: number): number {
    const { handle } = this.opened;
    const { tick, length } = this.view;
    return this.advance(() => {
      if (tick === 0 || tick === length) call("game_seek", handle, tick + LOOK_AHEAD);
      return call("game_seek", handle, tick + 1);
    }, beatMs);
  }

  private runOn(): void {
    const ms = this.tick(this.fast ? FAST_BEAT_MS : BEAT_MS);
    if (this.running) this.later(ms + (this.fast ? 0 : REST_MS), () => this.runOn());
  }

  private trade(from: number[][], to: number[][]): void {
    const loop = from.pop();
    if (!loop) return;
    to.push(this.loop);
    this.show(loop);
    this.keepDraft(loop);
  }

  protected edit(loop: number[], caret?: number): void {
    this.history.push(this.loop);
    this.undone.length = 0;
    this.show(loop, caret);
    this.keepDraft(loop);
  }

  protected show(loop: number[], caret = loop.length): void {
    const { handle } = this.opened;
    this.pause();
    this.dropAdvice();
    [this.loop, this.caret, this.tried, this.lap] = [loop, caret, false, []];
    this.advance(() => {
      const [commands, ticks] = this.rehearsal;
      let view = call("game_restart", handle, commands);
      while (view.tick < ticks && view.outcome === "unfinished") {
        view = call("game_seek", handle, view.tick + 1);
        this.lap.push(view);
      }
      return call("game_seek", handle, 0);
    }, 0);
  }
}
