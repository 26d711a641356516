import type { Scene } from "./types";

/** The calls of web/wasm/calls.h. Other modules add theirs by augmenting this interface. */
export interface Calls {
  preview(level: string): Scene;
}

export type CallName = keyof Calls;
export type Args<Name extends CallName> = Parameters<Calls[Name]>;
export type Result<Name extends CallName> = ReturnType<Calls[Name]>;
