import { call } from "../../core/core";
import { Watched } from "../../ui/watched";

export const LOG_EXTENSION = ".playtest";

/** The testers' logs that have been opened. They are kept only until the page closes. */
class Logs extends Watched {
  texts: string[] = [];

  /** Throws a CoreError for a broken log. The same one twice is one tester. */
  add(text: string): void {
    if (!text.trim()) throw new Error("it is empty");
    call("log_about", text);
    this.texts = [...new Set([...this.texts, text])];
    this.changed();
  }

  clear(): void {
    this.texts = [];
    this.changed();
  }
}

export const logs = new Logs();
