import type { Args, CallName, Result } from "./calls";
import { valueOrThrow } from "./core";
import type { Answer, Request } from "./instance";
import type { News, Progress } from "./worker";
import { callWorker, type RunningCall } from "./workers";

export interface LaneOptions<Value> {
  /** Past this the call throws a CoreError that is `stopped`. */
  seconds?: number;
  onProgress?: (progress: Progress) => void;
  /** Is given what a request has found so far. */
  onEarly?: (value: Value) => void;
}

export type Starter = (request: Request, listen: (news: News) => void) => RunningCall;

/** How long a call waits for the worker of a cancelled one, before it takes another. */
const GRACE_MS = 25;

/**
 * Runs calls off the page's thread, one at a time, where the newest call wins. Handles from the
 * page's own thread mean nothing here.
 */
export class Lane {
  private running: RunningCall | undefined;
  private abandon: ((nothing: null) => void) | undefined;

  constructor(private readonly start: Starter = callWorker) {}

  /** Cancels the lane's earlier call. Resolves to null if it is cancelled in turn. */
  async run<Name extends CallName>(
    name: Name,
    args: Args<Name>,
    { seconds = 0, onProgress, onEarly }: LaneOptions<Result<Name>> = {},
  ): Promise<Result<Name> | null> {
    this.cancel();
    const answer = await new Promise<Answer | null>((settle) => {
      this.abandon = settle;
      const begin = () => {
        if (this.abandon !== settle) return;
        const call = this.start({ name, args, seconds }, ({ progress, early }) => {
          if (progress) onProgress?.(progress);
          if (early) onEarly?.(early as Result<Name>);
        });
        this.running = call;
        call.answer.then((answer) => {
          if (this.running === call) this.running = undefined;
          settle(answer);
        });
      };
      if (!this.running) return begin();
      Promise.race([this.running.answer, new Promise((go) => setTimeout(go, GRACE_MS))]).then(
        begin,
      );
    });
    return answer && valueOrThrow<Name>(answer);
  }

  cancel(): void {
    this.abandon?.(null);
    this.abandon = undefined;
    this.running?.cancel();
  }
}
