import { CoreError } from "../../core/core";
import type { Fault } from "../../core/types";
import { ABSENT, type Stored } from "./saving";
import { type Listing, NoAnswer, type Shelf } from "./shelf";

const OK = 200;
const NOT_FOUND = 404;
const CONFLICT = 409;

type Query = Partial<Record<"name" | "version" | "to" | "trashed", string>>;

export interface FolderReply {
  /** As in HTTP. */
  status: number;
  /** Each request fills in its own part. */
  answer: Listing & Stored & { trashed: string; error: Fault };
}

/** Takes a request of cli/server/requests.h to the code that answers it. */
export type Carrier = (
  method: string,
  path: string,
  query: Query,
  body?: string,
) => Promise<FolderReply>;

/** To `loopwright studio`. */
export const overHttp =
  (token: string): Carrier =>
  async (method, path, query, body) => {
    const search = new URLSearchParams({ ...query, token });
    const response = await fetch(`${path}?${search}`, { method, body }).catch(() => null);
    const answer = await response?.json().catch(() => null);
    if (!response || !answer) {
      throw new NoAnswer(
        "`loopwright studio` has stopped. Start it again and open its new address",
      );
    }
    return { status: response.status, answer };
  };

/** A folder on disk. */
export class FolderShelf implements Shelf {
  constructor(
    private readonly carry: Carrier,
    private readonly label?: Omit<Listing, "files">,
  ) {}

  async list(): Promise<Listing> {
    return { ...(await this.ask("GET files", {})).answer, ...this.label };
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

  async draftMapping(name: string): Promise<string> {
    return (await this.ask("GET draft", { name })).answer.text;
  }

  /** `expected` is a refusal that is an answer and not a failure. */
  private async ask(request: string, query: Query, expected?: number, body?: string) {
    const [method = "", path] = request.split(" ");
    const reply = await this.carry(method, `/api/${path}`, query, body);
    if (reply.status === OK || reply.status === expected) return reply;
    throw new CoreError(reply.answer.error, false);
  }
}
