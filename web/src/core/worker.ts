import {
  type Answer,
  canPause,
  decode,
  type Host,
  type Instance,
  instantiate,
  parse,
  type Reply,
  type Request,
  stopped,
} from "./instance";
import type { Count } from "./types";

export interface Progress {
  stage: string;
  /** From 0 to 1; negative when unknown. */
  fraction: number;
  /** The winning loops of each length that has been counted. */
  by_length: Count[];
}

/** The library's questions, by name. */
export interface News {
  progress?: Progress;
  /** What the answer would be if the call ended here. */
  early?: unknown;
  wake?: true;
  exchange?: Uint8Array;
}

/** A worker that is `spent` is not worth keeping. */
export type FromWorker = News & { answer?: Answer; spent?: boolean };

/** Bytes answer an exchange. */
export type ToWorker = WebAssembly.Module | Request | Uint8Array | "cancel";

const WASI_CANCELLED = 11;
const MOST_IDLE_BYTES = 128 << 20;

const send = (message: FromWorker): void => postMessage(message);
let ready: Promise<Instance>;
let cancelled = false;
let resume: ((reply: Reply) => void) | undefined;

/** A message to itself lets others in first, and unlike a timer is not held back. */
const { port1, port2 } = new MessageChannel();

const host: Host = (question, _name, given) => {
  if (cancelled) return WASI_CANCELLED;
  if (question === "exchange") {
    send({ exchange: given });
    return new Promise((resolve) => {
      resume = resolve;
    });
  }
  send({ [question]: !given.length || parse(decode(given)) });
  if (!canPause) return undefined;
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(cancelled ? WASI_CANCELLED : undefined);
    port2.postMessage(0);
  });
};

async function answer(request: Request): Promise<void> {
  cancelled = false;
  try {
    const { callHosted, memory } = await ready;
    send({ answer: await callHosted(request), spent: memory.buffer.byteLength > MOST_IDLE_BYTES });
  } catch (error) {
    send({ answer: stopped("crashed", `the search failed: ${error}`), spent: true });
  }
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data instanceof WebAssembly.Module) {
    ready = instantiate(data, host);
  } else if (data instanceof Uint8Array) {
    resume?.(data);
  } else if (data === "cancel") {
    cancelled = true;
    resume?.(WASI_CANCELLED);
  } else {
    answer(data);
  }
});
