/** Solves the levels of a list in turn, in one worker, for the counts on their cards. */
import { Lane } from "../../core/lane";
import { isTight, routesText } from "../findings";
import { failureOf } from "../search";

export interface Standing {
  tone: "good" | "warn" | "bad" | "muted";
  text: string;
}

const SECONDS_EACH = 2;

let lane: Lane | undefined;
let queue: Promise<unknown> = Promise.resolve();

async function judge(text: string): Promise<Standing> {
  lane ??= new Lane();
  const glance = await lane.run("glance", [text, 0], { seconds: SECONDS_EACH });
  if (!glance?.found) return { tone: "bad", text: "cannot be won" };
  return {
    tone: isTight(glance) ? "good" : "warn",
    text: routesText(glance.routes, glance.by_story),
  };
}

const excuse = (error: unknown): Standing =>
  failureOf(error).stopped
    ? { tone: "muted", text: "slow to solve" }
    : { tone: "bad", text: "not playable" };

/** A level whose card is gone by its turn is skipped. */
export function survey(text: string, wanted: AbortSignal): Promise<Standing | null> {
  const standing = queue.then(() => (wanted.aborted ? null : judge(text))).catch(excuse);
  queue = standing;
  return standing;
}
