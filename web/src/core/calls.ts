import type { Count, Placed, Scene, SheetText } from "./types";

export interface Answered<Report> {
  /** An lw_status. */
  status: number;
  report: Report;
  /** Why the search gave up, if it did. */
  stopped: string | null;
}

/**
 * A request to the service of include/loopwright/service.h. Each option is "flag" or "name=value",
 * as on the command line; empty ones are passed over.
 */
export type Request<Report> = (level: string, ...options: string[]) => Answered<Report>;

/** The calls of web/wasm/calls.h. Other modules add theirs by augmenting this interface. */
export interface Calls {
  preview(level: string): Scene;
  /** Sheet -1 is the built-in ruleset's. */
  sheet(sheet: number): SheetText;
  sprite_svg(sheet: number, sprite: number): string;
  look_sprites(
    sheet: number,
    kind: string,
    variant: string,
    quarters: number,
    mark: number,
    onFloor: boolean,
  ): Placed[];
  solve: Request<{ wins: Count; by_length: Count[]; steps?: number | null }>;
}

export type CallName = keyof Calls;
export type Args<Name extends CallName> = Parameters<Calls[Name]>;
export type Result<Name extends CallName> = ReturnType<Calls[Name]>;
