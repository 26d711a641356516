import { CoreError } from "../../core/core";
import { ABSENT, type Stored } from "./saving";
import { type Listing, NoAnswer, type Shelf } from "./shelf";

const NOT_FOUND = 404;
const CONFLICT = 409;

/** The folder that `loopwright studio` serves. */
export class FolderShelf implements Shelf {
  constructor(private readonly token: string) {}

  async list(): Promise<Listing> {
    return (await this.ask("GET files", {})).answer;
  }

  async read(name: string): Promise<Stored> {
    const { status, answer } = await this.ask("GET file", { name }, NOT_FOUND);
    return status === NOT_FOUND ? ABSENT : answer;
  }

  async write(name: string, text: string, version: string): Promise<Stored | null> {
    const { status, answer } = await this.ask("PUT file", { name, version }, CONFLICT, text);
    return status === CONFLICT ? null : answer;
  }

  async move(name: string, to: string): Promise<void> {
    await this.ask("POST move", { name, to });
  }

  async remove(name: string): Promise<() => Promise<void>> {
    const { trashed } = (await this.ask("DELETE file", { name })).answer;
    return async () => void (await this.ask("POST restore", { name, trashed }));
  }

  /** `expected` is a refusal that is an answer and not a failure. */
  private async ask(request: string, query: object, expected?: number, body?: string) {
    const [method, path] = request.split(" ");
    const search = new URLSearchParams({ ...query, token: this.token });
    const response = await fetch(`/api/${path}?${search}`, { method, body }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!response || !answer) {
      throw new NoAnswer(
        "`loopwright studio` has stopped. Start it again and open its new address",
      );
    }
    if (!response.ok && response.status !== expected) throw new CoreError(answer.error, false);
    return { status: response.status, answer };
  }
}
