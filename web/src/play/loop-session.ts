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
  private loop: number[] = [];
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
  private get hintedPlace(): number | undefined {
    return this.advice?.hint?.type === "put" ? this.advice.hint.place : undefined;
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
      playCommand(command);
      this.edit(this.loop.toSpliced(this.hintedPlace, 1, command));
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
    playCommand(command);
    this.edit(loop, from < 0 ? at + 1 : loop.length);
  }

  remove(place: number): void {
    if (this.loop[place] === undefined) return;
    playSound("remove");
    const loop = this.loop.filter((_, i) => i !== place);
    this.edit(loop, this.caret - Number(place < this.caret));
  }

  clear(): void {
    if (this.loop.length) this.edit([]);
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
    if (tick > 0) this.begin();
    super.seek(tick);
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
    if (!this.loop.length) {
      this.say("The loop is empty. Add a command first.");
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

  private edit(loop: number[], caret?: number): void {
    this.history.push(this.loop);
    this.undone.length = 0;
    this.show(loop, caret);
    this.keepDraft(loop);
  }

  private show(loop: number[], caret = loop.length): void {
    const { handle } = this.opened;
    this.pause();
    this.dropAdvice();
    [this.loop, this.caret, this.tried, this.lap] = [loop, caret, false, []];
    this.advance(() => {
      let view = call("game_restart", handle, this.spelled);
      while (view.tick < loop.length && view.outcome === "unfinished") {
        view = call("game_seek", handle, view.tick + 1);
        this.lap.push(view);
      }
      return call("game_seek", handle, 0);
    }, 0);
  }
}
