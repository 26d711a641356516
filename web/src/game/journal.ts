/** What the browser keeps of one game: progress, and the playtest log. */
import { CoreError, call } from "../core/core";
import { store } from "../ui/storage";
import { deeds } from "./calls";

export const isLog = (text: string): boolean => /^\s*playtest\s*:/im.test(text.slice(0, 1000));

/** Always read afresh and written back whole, so that two tabs add to each other's work. */
export class Journal {
  /** Text that could not be read, as from a newer version. It is set aside, never written over. */
  readonly unreadable: string[] = [];

  /** `pack` is the text of the game's pack, or "" for levels that come one at a time. */
  constructor(
    readonly game: string,
    readonly pack = "",
  ) {
    this.setAsideUnless("progress", () => call("save_merge", game, this.progress, "", ""));
    this.setAsideUnless("log", () => call("log_add", this.log, "probe", "\n", deeds.leave, 0, ""));
  }

  get progress(): string {
    return store.get(`progress/${this.game}`);
  }

  set progress(text: string) {
    store.set(`progress/${this.game}`, text);
  }

  get log(): string {
    return store.get(`log/${this.game}`);
  }

  set log(text: string) {
    store.set(`log/${this.game}`, text);
  }

  private setAsideUnless(part: "progress" | "log", read: () => unknown): void {
    try {
      read();
    } catch (error) {
      if (!(error instanceof CoreError)) throw error;
      store.setAside(`${part}/${this.game}`, `unreadable-${part}/${this.game}/${Date.now()}`);
      this.unreadable.push(
        `Your saved ${part} could not be read (${error.message}), and was set aside.`,
      );
    }
  }
}
