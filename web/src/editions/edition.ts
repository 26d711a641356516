import type { FunctionComponent } from "preact";

/** What differs between the whole page and an exported game. "@edition" is one or the other. */
export interface Edition {
  /** The bundled pack to play. */
  loadPack(): Promise<string>;
  Studio: FunctionComponent | null;
}
