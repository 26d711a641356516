import type { Fault } from "./types";

export interface Answer {
  /** An lw_status. */
  status: number;
  value?: unknown;
  error?: Fault;
}

export interface Progress {
  stage: string;
  /** From 0 to 1; negative when unknown. */
  fraction: number;
}

export interface Request {
  name: string;
  args: readonly unknown[];
  seconds: number;
}

interface Exports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  malloc(size: number): number;
  free(address: number): void;
  open(): number;
  run(registry: number, request: number, size: number, seconds: number): number;
}

const WASI_UNSUPPORTED = 52;
const STOPPED = 3;

export function stopped(code: string, message: string): Answer {
  return { status: STOPPED, error: { code, line: null, column: null, message } };
}

/** Lists are spread, so that a call can take any number of levels. */
function encode({ name, args }: Request): Uint8Array[] {
  const encoder = new TextEncoder();
  return [name, ...args.flat(2)].map((arg) =>
    arg instanceof Uint8Array
      ? arg
      : encoder.encode(String(typeof arg === "boolean" ? Number(arg) : (arg ?? ""))),
  );
}

function keepLargeIntegers(_key: string, value: unknown, context?: { source?: string }): unknown {
  const source = context?.source ?? "";
  return /^\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? BigInt(source) : value;
}

/** Starts the library, and returns the function that makes one call to it. */
export async function instantiate(
  module: WebAssembly.Module,
  onProgress?: (progress: Progress) => void,
): Promise<(request: Request) => Answer> {
  const textAt = (address: number): string => {
    const bytes = new Uint8Array(wasm.memory.buffer, address >>> 0);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  };
  const clock = (_id: number, _precision: bigint, address: number): number => {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(wasm.memory.buffer).setBigUint64(address, nanoseconds, true);
    return 0;
  };
  const instance = await WebAssembly.instantiate(module, {
    page: {
      progress: (stage: number, fraction: number) =>
        onProgress?.({ stage: textAt(stage), fraction }),
    },
    // libc links in a few file calls, which the library never makes.
    wasi_snapshot_preview1: new Proxy(
      {},
      { get: (_, name) => (name === "clock_time_get" ? clock : () => WASI_UNSUPPORTED) },
    ),
  });
  const wasm = instance.exports as unknown as Exports;
  wasm._initialize();
  const registry = wasm.open();

  return (request) => {
    const words = encode(request);
    const size = words.reduce((sum, word) => sum + word.length + 5, 0);
    const address = wasm.malloc(size) >>> 0;
    if (!address) return stopped("memory", "out of memory");
    const bytes = new Uint8Array(wasm.memory.buffer, address, size).fill(0);
    let at = 0;
    for (const word of words) {
      new DataView(bytes.buffer).setUint32(address + at, word.length, true);
      bytes.set(word, at + 4);
      at += word.length + 5;
    }
    const answer = wasm.run(registry, address, size, request.seconds);
    wasm.free(address);
    if (!answer) return stopped("memory", "out of memory");
    const json = textAt(answer);
    wasm.free(answer);
    return JSON.parse(json, /[:,[]\d{16}/.test(json) ? keepLargeIntegers : undefined);
  };
}
