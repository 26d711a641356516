import { Watched } from "./watched";

/** localStorage, which may be full or forbidden. What it refuses is held until the page closes. */
class Store extends Watched {
  private readonly unsaved = new Map<string, string>();

  constructor() {
    super();
    addEventListener("storage", () => this.changed());
  }

  get failing(): boolean {
    return this.unsaved.size > 0;
  }

  get(key: string): string {
    try {
      return this.unsaved.get(key) ?? localStorage.getItem(`loopwright/${key}`) ?? "";
    } catch {
      return "";
    }
  }

  set(key: string, value: string): void {
    try {
      localStorage.setItem(`loopwright/${key}`, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
    this.changed();
  }
}

export const store = new Store();
