import type { Fault } from "./types";

export interface Answer {
  /** An lw_status. */
  status: number;
  value?: unknown;
  error?: Fault;
}

export interface Request {
  name: string;
  args: readonly unknown[];
  seconds: number;
  /** How many workers make this call, and which of them this is. See lw_peers. */
  peers?: number;
  place?: number;
}

/** Bytes, nothing, or an errno. */
export type Reply = Uint8Array | undefined | number;

/** Answers web_ask. It may give a promise only where `canPause`. */
export type Host = (
  question: string,
  name: string,
  given: Uint8Array<ArrayBuffer>,
) => Reply | Promise<Reply>;

export interface Instance {
  /** For an instance with no host. */
  call(request: Request): Answer;
  /** One at a time. */
  callHosted(request: Request): Promise<Answer>;
  /** It never shrinks. */
  readonly memory: WebAssembly.Memory;
}

type Native = (...numbers: number[]) => number;

type Exports = Record<"_initialize" | "malloc" | "free" | "open" | "run", Native> & {
  memory: WebAssembly.Memory;
};

/** JavaScript Promise Integration, which TypeScript's own types lack. */
const { Suspending, promising } = WebAssembly as unknown as {
  Suspending?: new (ask: unknown) => WebAssembly.ImportValue;
  promising(run: Native): (...numbers: number[]) => Promise<number>;
};

/** Whether a call can wait for the page. */
export const canPause = !!Suspending;

const WASI_NO_MEMORY = 48;
const WASI_UNSUPPORTED = 52;
export const STOPPED = 3;

export function stopped(code: string, message: string): Answer {
  return { status: STOPPED, error: { code, line: null, column: null, message } };
}

export const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** As web_next_word reads them. */
export function packWords(args: readonly unknown[]): Uint8Array {
  const words = args.map((arg) =>
    arg instanceof Uint8Array
      ? arg
      : encode(String(typeof arg === "boolean" ? Number(arg) : (arg ?? ""))),
  );
  const bytes = new Uint8Array(words.reduce((sum, word) => sum + word.length + 5, 0));
  const view = new DataView(bytes.buffer);
  let at = 0;
  for (const word of words) {
    view.setUint32(at, word.length, true);
    bytes.set(word, at + 4);
    at += word.length + 5;
  }
  return bytes;
}

function keepLargeIntegers(_key: string, value: unknown, context?: { source?: string }): unknown {
  const source = context?.source ?? "";
  return /^\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value;
}

export const parse = <Value>(json: string): Value =>
  JSON.parse(json, /[:,[]\d{16}/.test(json) ? keepLargeIntegers : undefined);

/** Starts the library, with a memory of its own. */
export async function instantiate(module: WebAssembly.Module, host?: Host): Promise<Instance> {
  const from = (address: number) => new Uint8Array(wasm.memory.buffer, address >>> 0);
  const textAt = (address: number): string =>
    decode(from(address).subarray(0, from(address).indexOf(0)));
  /** 0 when out of memory. */
  const copyIn = (bytes: Uint8Array): number => {
    const address = wasm.malloc(bytes.length + 1);
    if (address) {
      from(address).set(bytes);
      from(address)[bytes.length] = 0;
    }
    return address;
  };

  const ask = (...[question = 0, name = 0, given = 0, size, at = 0, sizeAt = 0]: number[]) => {
    const hand = (reply: Reply): number => {
      if (typeof reply !== "object") return reply ?? 0;
      const address = copyIn(reply);
      const view = new DataView(wasm.memory.buffer);
      view.setUint32(at >>> 0, address, true);
      view.setUint32(sizeAt >>> 0, reply.length, true);
      return address ? 0 : WASI_NO_MEMORY;
    };
    const reply = host?.(textAt(question), textAt(name), from(given).slice(0, size));
    return reply instanceof Promise ? reply.then(hand) : hand(reply);
  };
  const pauses = host && Suspending;
  const instance = await WebAssembly.instantiate(module, {
    page: { ask: pauses ? new pauses(ask) : ask, now: () => performance.now() },
    // libc links in a few file calls, which the library never makes.
    wasi_snapshot_preview1: new Proxy({}, { get: () => () => WASI_UNSUPPORTED }),
  });
  const wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  const registry = wasm.open();
  const runHosted = pauses ? promising(wasm.run) : wasm.run;

  /** Lists are spread, so that a call can take any number of levels. */
  const start = <Result>(run: (...numbers: number[]) => Result, request: Request) => {
    const { name, args, seconds, peers = 1, place = 0 } = request;
    const words = packWords([name, ...args.flat(2)]);
    const address = copyIn(words);
    return address && run(registry, address, words.length, seconds, peers, place);
  };
  const finish = (address: number): Answer => {
    if (!address) return stopped("memory", "out of memory");
    const json = textAt(address);
    wasm.free(address);
    return parse(json);
  };
  return {
    call: (request) => finish(start(wasm.run, request)),
    callHosted: async (request) =>
      finish(await start<number | Promise<number>>(runHosted, request)),
    memory: wasm.memory,
  };
}
