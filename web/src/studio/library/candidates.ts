/** Generated levels wait in the browser's storage until they are kept or dismissed. */
import { store } from "../../ui/storage";
import type { Generated } from "../calls";
import { slugOf } from "../files/names";
import type { Workspace } from "../files/workspace";

export interface Candidate extends Generated {
  /** The file that it has become. */
  kept?: string;
}

/** They are read afresh for each change, so that two tabs add to each other's. */
export class Candidates {
  constructor(private readonly workspace: Workspace) {}

  get all(): Candidate[] {
    return JSON.parse(store.get(this.key) || "[]");
  }

  /** Returns whether it is new. */
  add({ name, difficulty, level }: Generated): boolean {
    if (this.find(level)) return false;
    this.set([...this.all, { name, difficulty, level }]);
    return true;
  }

  async keep({ name, level }: Candidate): Promise<void> {
    if (this.find(level)?.kept) return;
    const kept = await this.workspace.create(`${slugOf(name)}.level`, level);
    this.set(this.all.map((other) => (other.level === level ? { ...other, kept } : other)));
  }

  dismiss(unwanted: (candidate: Candidate) => unknown): void {
    this.set(this.all.filter((candidate) => !unwanted(candidate)));
  }

  private get key(): string {
    return `studio/candidates/${this.workspace.key}`;
  }

  private find(level: string): Candidate | undefined {
    return this.all.find((other) => other.level === level);
  }

  private set(all: Candidate[]): void {
    store.set(this.key, JSON.stringify(all));
  }
}
