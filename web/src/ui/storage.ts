import { Watched } from "./watched";

/** Null where the browser's settings forbid it. */
export const storage = ((): Storage | null => {
  try {
    return localStorage;
  } catch {
    return null;
  }
})();

/** Returns whether it was stored. */
export function tryStoring(key: string, value: string): boolean {
  try {
    storage?.setItem(key, value);
    return storage !== null;
  } catch {
    return false;
  }
}

/** localStorage, which may be full or forbidden. What it refuses is held until the page closes. */
class Store extends Watched {
  private readonly unsaved = new Map<string, string>();
  /** Keys whose stored value is the only copy of something, and must not be written over. */
  private readonly sealed = new Set<string>();

  constructor() {
    super();
    addEventListener("storage", () => this.changed());
  }

  get failing(): boolean {
    return this.unsaved.size > 0;
  }

  get(key: string): string {
    return this.unsaved.get(key) ?? storage?.getItem(`loopwright/${key}`) ?? "";
  }

  has(key: string): boolean {
    return this.unsaved.has(key) || typeof storage?.getItem(`loopwright/${key}`) === "string";
  }

  /** What follows "FOLDER/" in the keys that are stored. */
  namesIn(folder: string): string[] {
    const prefix = `loopwright/${folder}/`;
    const keys = Object.keys(storage ?? {}).filter((key) => key.startsWith(prefix));
    return keys.map((key) => key.slice(prefix.length));
  }

  set(key: string, value: string): void {
    if (this.sealed.has(key) || !tryStoring(`loopwright/${key}`, value))
      this.unsaved.set(key, value);
    else this.unsaved.delete(key);
    this.changed();
  }

  /** Moves a value to another key. With no room for that, it stays stored where it is. */
  setAside(key: string, refuge: string): void {
    if (!tryStoring(`loopwright/${refuge}`, this.get(key))) this.sealed.add(key);
    this.set(key, "");
  }
}

export const store = new Store();
