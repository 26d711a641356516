import { withActors } from "../board/scene";
import type { Motion } from "../board/stage";
import { named } from "../board/theme";
import { CoreError, call, messageOf } from "../core/core";
import { Lane } from "../core/lane";
import type { Cell, Direction, GameEvent, Scene } from "../core/types";
import { setting } from "../ui/settings";
import { Watched } from "../ui/watched";
import type { Asked, Hint, LevelInfo, Opened, Par, View } from "./calls";
import type { Explainable } from "./legend";
import { playCommand, playEvent, playSound } from "./sound";

/** What a player does, for progress and playtest logs. */
export interface Witness {
  onTry?(commands: string): void;
  onHint?(): void;
  onLeave?(): void;
  onDraft?(commands: string): void;
  /** Called again if the marks to beat are found only after the win. */
  onWin?(commands: string, par: Par): void;
}

export const SEARCH_SECONDS = 20;
let lanes: { par: Lane; hint: Lane; owner?: Session } | undefined;

/** A level being played: what the two modes share. */
export abstract class Session extends Watched {
  readonly level: LevelInfo;
  view: View;
  motion: Motion | null = null;
  /** Ticks are passing by themselves. */
  running = false;
  par: Par = { length: -1, cost: -1 };
  /** A hint, or a passing remark. */
  advice: { text?: string; hint?: Hint; pieces?: Asked[] } | null = null;
  /** Set when the engine could not go on. */
  failure: string | null = null;
  private timer: number | undefined;
  private hintsAsked = 0;
  private plan = "";
  private lastWin = "";
  private draft = "";
  private routineOf: { hash: string; events: GameEvent[] } | undefined;
  private closed = false;

  constructor(
    readonly text: string,
    readonly opened: Opened,
    protected readonly witness: Witness,
  ) {
    super();
    this.level = opened.level;
    this.view = call("game_restart", opened.handle, "");
    lanes ??= { par: new Lane(), hint: new Lane() };
    lanes.owner = this;
    lanes.par.run("par", [text], { seconds: SEARCH_SECONDS }).then(
      (par) => this.learn(par),
      () => {}, // A level too large to solve is played without medals.
    );
  }

  /** The loop, or the walk so far. */
  abstract get commands(): number[];
  /** If not, a drag on the board moves the view. */
  abstract get takesSwipes(): boolean;
  abstract choose(command: number): void;
  /** An arrow key or a swipe. */
  abstract go(direction: Direction): void;
  /** A click or a tap on the board. */
  abstract pick(cell: Cell): void;
  protected abstract load(commands: string): void;
  /** Plays out commands by name, as a save or a link has them. */
  abstract watch(commands: string): void;
  abstract undo(): void;
  abstract redo(): void;
  abstract restart(): void;
  abstract follow(hint: Hint): void;

  get scene(): Scene {
    // A villager's look tells of its last turn, and its plan of its next.
    const planners = this.view.plans.filter(({ cells }) => cells.length).map(({ actor }) => actor);
    const actors = this.view.actors.map((look, actor) =>
      look?.variant === "stuck" && planners.includes(actor) ? { ...look, variant: null } : look,
    );
    return withActors({ ...this.view, ground: this.opened.ground }, actors);
  }

  get explainable(): Explainable {
    return { ...this.level, legend: this.opened.legend };
  }

  /** What the pieces would do by themselves from here. */
  get routine(): GameEvent[] {
    if (this.routineOf?.hash !== this.view.hash) {
      this.routineOf = { hash: this.view.hash, events: [] };
      try {
        this.routineOf.events = call("game_routine", this.opened.handle);
      } catch (error) {
        if (!(error instanceof CoreError)) throw error; // A level too busy for it goes without.
      }
    }
    return this.routineOf.events;
  }

  get ended(): boolean {
    return this.view.outcome !== "unfinished";
  }

  get spelled(): string {
    return this.spell(this.commands);
  }

  /** Goes on from commands that were left unfinished, unless they are this session's own. */
  takeUp(draft: string): void {
    if (draft === this.draft) return;
    this.draft = draft;
    this.load(draft);
  }

  /** The player is going, perhaps with the whole page. */
  leave(): void {
    this.witness.onLeave?.();
  }

  close(): void {
    this.leave();
    this.closed = true;
    clearTimeout(this.timer);
    if (lanes?.owner === this) lanes.par.cancel();
    lanes?.hint.cancel();
    call("game_close", this.opened.handle);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.running = false;
    this.changed();
  }

  seek(tick: number): void {
    this.pause();
    this.advance(() => call("game_seek", this.opened.handle, tick), 0);
  }

  /** The designer's own words come first, unless the walk is doomed; then one step at a time. */
  async askHint(): Promise<void> {
    this.pause();
    this.witness.onHint?.();
    const words = this.hintsAsked++ === 0 && this.level.hint;
    this.say(words || "Thinking…");
    if (words && (this.level.mode === "loop" || !this.spelled)) return;
    try {
      const advice = await lanes?.hint.run("hint", [this.text, this.spelled, this.plan], {
        seconds: SEARCH_SECONDS,
      });
      if (!advice) return;
      this.plan = advice.plan;
      if (words && advice.hint && advice.hint.type !== "cut") return;
      if (words) this.hintsAsked = 0;
      this.say(named(advice.text), advice.hint);
    } catch (error) {
      if (!words) this.say(`No hint was found: ${messageOf(error)}.`);
    }
  }

  /** Plain ground goes without saying, unless it is all that is there. */
  protected explain(cell: Cell, text?: string): void {
    const stack = call("game_ask", this.opened.handle, ...cell);
    const pieces = stack.filter(({ look }, i) => look.kind !== "floor" || (i === 0 && !text));
    this.advice = pieces.length || text ? { text: text && named(text), pieces } : null;
    this.changed();
  }

  /** Null, with a word to the player, if the level does not take them: it may have changed. */
  protected parse(commands: string): number[] | null {
    try {
      return call("game_restart", this.opened.handle, commands).commands;
    } catch (error) {
      this.say(`Those commands do not fit this level: ${messageOf(error)}.`);
      return null;
    }
  }

  protected keepDraft(commands: readonly number[]): void {
    this.draft = this.spell(commands);
    this.witness.onDraft?.(this.draft);
  }

  protected say(text: string, hint?: Hint): void {
    this.advice = { text, hint };
    this.changed();
  }

  /** Any change to the player's commands makes a hint stale. */
  protected dropAdvice(): void {
    lanes?.hint.cancel();
    this.advice = null;
  }

  protected spell(commands: readonly number[]): string {
    return commands.map((command) => this.level.commands[command]?.name).join(" ");
  }

  protected later(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(action, ms);
  }

  /** Shows the view that `step` gives, animated unless `beatMs` is 0. Returns the time that takes. */
  protected advance(step: () => View | undefined, beatMs: number): number {
    const last = this.view;
    try {
      this.view = step() ?? last;
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      this.failure = error.message;
    }
    const { tick, events, commands, outcome, timing } = this.view;
    const ms = beatMs * timing.beats ** 0.7;
    const frameAt = (beat: number) =>
      this.closed
        ? this.view.frame
        : call("game_frame", this.opened.handle, Math.round(1000 * beat));
    const played = beatMs > 0 && tick === last.tick + 1;
    this.motion =
      played && !setting("calm") ? { events, timing, ms, frameAt, onEvent: playEvent } : null;
    if (played) playCommand(this.level, commands[(tick - 1) % commands.length] ?? 0);
    if (played && !this.motion) events.forEach(playEvent);
    if (played && outcome === "stuck") playSound("loss");
    if (this.ended || this.failure) this.running = false;
    if (outcome === "win" && last.outcome !== "win") {
      this.lastWin = this.spelled;
      this.witness.onWin?.(this.lastWin, this.par);
    }
    this.changed();
    return ms;
  }

  private learn(par: Par | null): void {
    if (!par || this.closed) return;
    this.par = par;
    if (this.lastWin) this.witness.onWin?.(this.lastWin, par);
    this.changed();
  }
}
