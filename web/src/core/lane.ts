import type { Args, CallName, Result } from "./calls";
import { coreModule, valueOrThrow } from "./core";
import { type Answer, type Progress, type Request, stopped } from "./instance";
import type { Reply } from "./worker";
import CoreWorker from "./worker?worker&inline";

export interface LaneOptions {
  /** Past this the call throws a CoreError that is `stopped`. */
  seconds?: number;
  onProgress?: (progress: Progress) => void;
}

interface Task {
  request: Request;
  onProgress: LaneOptions["onProgress"];
  settle: (answer: Answer | null) => void;
}

/** How long a cancelled call may take to finish before its worker is replaced, which costs more. */
const GRACE_MS = 25;

/**
 * Runs calls in a worker, one at a time, where the newest call wins. A page from file:// shares no
 * memory with its workers, so a long call can only be stopped by ending its worker. Handles from
 * the page's own thread mean nothing here.
 */
export class Lane {
  private worker: Worker | null = this.spawn();
  private wanted: Task | null = null;
  private running: Task | null = null;
  private grace: number | undefined;

  /** Cancels the lane's earlier call. Resolves to null if it is cancelled in turn. */
  async run<Name extends CallName>(
    name: Name,
    args: Args<Name>,
    { seconds = 0, onProgress }: LaneOptions = {},
  ): Promise<Result<Name> | null> {
    this.cancel();
    const answer = await new Promise<Answer | null>((settle) => {
      this.wanted = { request: { name, args, seconds }, onProgress, settle };
      this.startWanted();
    });
    return answer && valueOrThrow<Name>(answer);
  }

  cancel(): void {
    this.wanted?.settle(null);
    this.wanted = null;
    if (this.running) this.grace ??= window.setTimeout(() => this.finish(null, true), GRACE_MS);
  }

  /** Frees the worker. Another call starts a new one. */
  close(): void {
    this.cancel();
    this.finish(null, true);
  }

  private spawn(): Worker {
    const worker = new CoreWorker();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("answer" in data) this.finish(data.answer, data.broken);
      else if (this.running === this.wanted) this.running?.onProgress?.(data.progress);
    };
    worker.onerror = () => this.finish(stopped("crashed", "the search could not start"), true);
    worker.postMessage(coreModule);
    return worker;
  }

  private startWanted(): void {
    if (this.running || !this.wanted) return;
    this.running = this.wanted;
    this.worker ??= this.spawn();
    this.worker.postMessage(this.running.request);
  }

  private finish(answer: Answer | null, endWorker = false): void {
    clearTimeout(this.grace);
    this.grace = undefined;
    if (endWorker) {
      this.worker?.terminate();
      this.worker = null;
    }
    if (this.running === this.wanted) this.wanted = null;
    this.running?.settle(answer);
    this.running = null;
    this.startWanted();
  }
}
