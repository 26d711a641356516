/** Work on several workers at once, with the answers that one would give. */
import { canPause, packWords } from "./instance";
import { Lane, type Starter } from "./lane";
import type { Count } from "./types";
import type { News, Progress } from "./worker";
import { callWorker, type WorkerCall } from "./workers";

/** Each has a memory of its own, so many more would cost more than they gave. */
const MOST_WORKERS = 8;

export const WORKERS = Math.min(navigator.hardwareConcurrency || 1, MOST_WORKERS);

/** That of the slowest, with the wins of the lengths that all have finished. */
function pooled(each: Progress[]): Progress {
  const slowest = each.reduce((a, b) => (b.fraction < a.fraction ? b : a));
  const lengths = Math.min(...each.map(({ by_length }) => by_length.length));
  const winsAt = (length: number): Count =>
    each.reduce((sum, { by_length }) => sum + BigInt(by_length[length] ?? 0), 0n);
  return { ...slowest, by_length: Array.from({ length: lengths }, (_, i) => winsAt(i)) };
}

/**
 * Makes a call whose work the library may divide (see lw_peers). It starts on one worker, which
 * gives the answer and wakes the others if there is enough to do. This only carries their messages.
 */
export const callPeers: Starter = (request, listen) => {
  const peers = canPause ? WORKERS : 1;
  const began = performance.now();
  const calls: WorkerCall[] = [];
  const progress: Progress[] = [];
  const ended = new Set<number>();
  let given = new Map<number, Uint8Array>();
  let hasExchanged = false;

  const exchangeIfReady = () => {
    if (!given.size || !calls.every((_, place) => given.has(place) || ended.has(place))) return;
    const all = packWords(calls.map((_, place) => given.get(place)));
    for (const place of given.keys()) calls[place]?.reply(all);
    [given, hasExchanged] = [new Map(), true];
  };
  const hear = (place: number, news: News) => {
    if (news.wake) while (calls.length < peers) join();
    if (news.exchange) {
      given.set(place, news.exchange);
      exchangeIfReady();
    }
    if (news.early && !place) listen(news);
    if (!news.progress) return;
    progress[place] = news.progress;
    // Past an exchange the first has all that the others found, and speaks for them.
    if (hasExchanged)
      return void (place || listen({ progress: { ...news.progress, by_length: [] } }));
    const silent = { ...news.progress, by_length: [] };
    listen({ progress: pooled(calls.map((_, other) => progress[other] ?? silent)) });
  };
  const join = (): WorkerCall => {
    const place = calls.length;
    const spent = place ? (performance.now() - began) / 1000 : 0;
    const seconds = request.seconds && Math.max(request.seconds - spent, Number.MIN_VALUE);
    const call = callWorker({ ...request, seconds, peers, place }, (news) => hear(place, news));
    calls.push(call);
    call.answer.then(() => {
      ended.add(place);
      exchangeIfReady();
    });
    return call;
  };
  const cancel = () => {
    for (const call of calls) call.cancel();
  };
  return { answer: join().answer.finally(cancel), cancel };
};

/**
 * Runs tasks 0, 1 and so on side by side, and yields their results in that order. `wanted` says how
 * many there are, and may change as results come in.
 */
export async function* inOrder<Value>(
  task: (lane: Lane, index: number) => Promise<Value>,
  wanted: () => number,
  signal: AbortSignal,
): AsyncGenerator<Value> {
  const lanes = Array.from({ length: WORKERS }, () => new Lane());
  const free = [...lanes];
  const results: Promise<Value>[] = [];
  let over = signal.aborted;
  const stop = () => {
    over = true;
    for (const lane of lanes) lane.cancel();
  };
  const fill = () => {
    const lane = !over && results.length < wanted() && free.pop();
    if (!lane) return;
    const result = task(lane, results.length);
    results.push(result);
    const release = () => void (free.push(lane) && fill());
    result.then(release, release);
    fill();
  };
  signal.addEventListener("abort", stop);
  try {
    for (let index = 0; index < wanted(); index++) {
      fill();
      const value = await results[index];
      if (over) return;
      yield value as Value;
    }
  } finally {
    stop();
  }
}
