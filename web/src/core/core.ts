/** The library on the page's own thread, for calls that answer at once. See Lane for the rest. */
import packedCore from "packed:core";
import type { Args, CallName, Result } from "./calls";
import { type Answer, type Instance, instantiate, STOPPED } from "./instance";
import type { Fault } from "./types";
import { unpack } from "./unpack";

const QUICK_SECONDS = 3;

export class CoreError extends Error {
  constructor(
    readonly fault: Fault,
    /** A limit came first. Otherwise the input was bad. */
    readonly stopped: boolean,
  ) {
    super(fault.line ? `line ${fault.line}: ${fault.message}` : fault.message);
  }
}

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function valueOrThrow<Name extends CallName>(answer: Answer): Result<Name> {
  if (answer.error) throw new CoreError(answer.error, answer.status === STOPPED);
  return answer.value as Result<Name>;
}

export let coreModule: WebAssembly.Module;
let core: Instance;

export async function loadCore(): Promise<void> {
  coreModule = await WebAssembly.compile(await unpack(packedCore).arrayBuffer());
  core = await instantiate(coreModule);
}

/** Throws a CoreError. */
export function call<Name extends CallName>(name: Name, ...args: Args<Name>): Result<Name> {
  return valueOrThrow<Name>(core.call({ name, args, seconds: QUICK_SECONDS }));
}
