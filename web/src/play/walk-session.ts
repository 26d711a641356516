import { CoreError, call } from "../core/core";
import type { Cell, Direction } from "../core/types";
import type { Hint } from "./calls";
import { Session } from "./session";

const BEAT_MS = 140;
const REPLAY_BEAT_MS = 220;

export class WalkSession extends Session {
  /** Where a click is taking the hero. */
  target: Cell | null = null;
  /** Taps ask what is there, and do not walk. */
  asking = false;
  /** A real-time game's clock waits for the next move. */
  held = false;
  /** Steps have been taken since the last try was reported. */
  private unreported = false;

  get commands(): number[] {
    return this.view.commands.slice(0, this.view.tick);
  }

  get takesSwipes(): boolean {
    return !this.asking;
  }

  protected load(commands: string): void {
    const walk = this.parse(commands);
    if (walk) super.seek(walk.length);
    this.held = true;
  }

  watch(commands: string): void {
    const walk = this.parse(commands);
    if (walk) this.walk(walk, REPLAY_BEAT_MS);
  }

  choose(command: number): void {
    this.pause();
    this.play(command, BEAT_MS);
  }

  /** Goes a way on the map, whichever move does that as the hero is turned. */
  go(direction: Direction): void {
    const { aims } = this.view.standing;
    const isMove = (name: string) => ["up", "right", "down", "left"].includes(name);
    const move = this.level.commands.findIndex(
      ({ name }, i) => aims[i] === direction && isMove(name),
    );
    if (move >= 0) this.choose(move);
  }

  pick(cell: Cell): void {
    this.pause();
    if (this.asking || this.ended) this.explain(cell);
    else this.walkTo(cell);
  }

  private walkTo(cell: Cell): void {
    try {
      const { commands, reason, obstacle } = call("game_path", this.opened.handle, ...cell);
      this.target = cell;
      if (commands.length) this.walk(commands, BEAT_MS);
      else this.explain(obstacle ?? cell, reason);
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.say("That is too far to plan. Try somewhere nearer.");
    }
  }

  toggleAsking(): void {
    this.asking = !this.asking;
    this.dropAdvice();
    this.changed();
  }

  /** For the clock of a real-time game. A rule's message stays until the next move. */
  passTime(): void {
    if (this.held || this.running || this.asking || this.failure) return;
    const { message } = this.view;
    this.advance(() => {
      const view = call("game_pass_time", this.opened.handle);
      return view && { ...view, message: view.message ?? message };
    }, 0);
    if (!this.ended) return;
    this.held = true;
    this.report();
    this.keepWalk();
  }

  undo(): void {
    this.seek(call("game_undo", this.opened.handle).tick);
  }

  redo(): void {
    this.seek(this.view.tick + 1);
  }

  restart(): void {
    this.report();
    this.seek(0);
    this.held = false;
    this.changed();
  }

  follow({ type, place, command }: Hint): void {
    if (type === "put") this.choose(command);
    if (type === "cut") this.seek(place);
  }

  override seek(tick: number): void {
    this.held = true;
    this.dropAdvice();
    super.seek(tick);
    this.keepWalk();
  }

  override leave(): void {
    this.report();
    super.leave();
  }

  /** A lost walk is kept up to its last safe step, and a won one starts afresh. */
  private keepWalk(): void {
    const safe = this.ended ? this.commands.slice(0, -1) : this.commands;
    this.keepDraft(this.view.outcome === "win" ? [] : safe);
  }

  private report(): void {
    if (this.unreported && this.view.tick) this.witness.onTry?.(this.spelled);
    this.unreported = false;
  }

  private play(command: number, beatMs: number): number {
    if (this.ended) return 0;
    this.dropAdvice();
    this.unreported = true;
    this.asking = this.held = false;
    const ms = this.advance(() => call("game_play", this.opened.handle, command), beatMs);
    if (this.ended) this.report();
    this.keepWalk();
    return ms;
  }

  private walk(commands: readonly number[], beatMs: number, at = 0): void {
    const command = commands[at];
    this.running = command !== undefined;
    if (command === undefined) {
      this.target = null;
      this.changed();
      return;
    }
    const ms = this.play(command, beatMs);
    if (this.running) this.later(ms, () => this.walk(commands, beatMs, at + 1));
  }
}
