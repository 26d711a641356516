/** The page's workers. Each makes one call at a time, and waits here for the next. */
import { coreModule } from "./core";
import { type Answer, canPause, type Request, stopped } from "./instance";
import type { FromWorker, News, ToWorker } from "./worker";
import CoreWorker from "./worker?worker&inline";

export interface RunningCall {
  /** Settles once the work has ended, cancelled or not. */
  answer: Promise<Answer>;
  cancel(): void;
}

export interface WorkerCall extends RunningCall {
  reply(bytes: Uint8Array): void;
}

/**
 * A page from file:// shares no memory with its workers. A call that can pause hears of a cancel
 * when it next tells its progress. Any other can only have its worker ended, which costs more.
 */
const PATIENCE_MS = canPause ? 250 : 25;
const MOST_IDLE = 10;

const idle: Worker[] = [];

function spawn(): Worker {
  const worker = new CoreWorker();
  worker.postMessage(coreModule);
  return worker;
}

export function callWorker(request: Request, listen: (news: News) => void): WorkerCall {
  let worker: Worker | null = idle.pop() ?? spawn();
  let patience: number | undefined;
  let settle: (answer: Answer) => void;
  const post = (message: ToWorker) => worker?.postMessage(message);
  const finish = (answer: Answer, spent = true) => {
    if (!worker) return;
    clearTimeout(patience);
    worker.onmessage = worker.onerror = null;
    if (spent || idle.length === MOST_IDLE) worker.terminate();
    else idle.push(worker);
    worker = null;
    settle(answer);
  };
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) =>
    data.answer ? finish(data.answer, data.spent) : patience || listen(data);
  worker.onerror = () => finish(stopped("crashed", "the search could not start"));
  post(request);
  return {
    answer: new Promise((resolve) => {
      settle = resolve;
    }),
    reply: post,
    cancel() {
      post("cancel");
      patience ??= window.setTimeout(() => finish(stopped("cancelled", "cancelled")), PATIENCE_MS);
    },
  };
}
