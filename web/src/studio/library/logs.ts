import { call } from "../../core/core";
import type { LogInfo } from "../../game/calls";
import { Watched } from "../../ui/watched";

export const LOG_EXTENSION = ".playtest";

export interface Log extends LogInfo {
  /** Of the file that it came in. */
  name: string;
  text: string;
}

/** The testers' logs that have been opened. They are kept only until the page closes. */
class Logs extends Watched {
  all: Log[] = [];

  /** Throws a CoreError for a broken log. One that is open already is not added again. */
  add(name: string, text: string): void {
    if (!text.trim()) throw new Error("it is empty");
    const log = { ...call("log_about", text), name, text };
    if (!this.all.some((other) => other.text === text)) this.all = [...this.all, log];
    this.changed();
  }

  remove(...unwanted: Log[]): void {
    this.all = this.all.filter((log) => !unwanted.includes(log));
    this.changed();
  }

  /** In order of arrival. A log with no id counts as a tester of its own. */
  get testers(): string[] {
    return [...new Set(this.all.map(testerOf))];
  }
}

export const testerOf = ({ tester, text }: Log): string => tester ?? text;

export const logs = new Logs();
