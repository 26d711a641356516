/** Solves the levels of a list, a few at a time, for the counts on their cards. */
import { Lane } from "../../core/lane";
import { WORKERS } from "../../core/parallel";
import { isTight, routesText } from "../findings";
import { failureOf } from "../search";

export interface Standing {
  tone: "good" | "warn" | "bad" | "muted";
  text: string;
}

const SECONDS_EACH = 2;

const free = Array.from({ length: WORKERS }, () => new Lane());
const waiting: ((lane: Lane) => void)[] = [];

async function judge(lane: Lane, text: string): Promise<Standing | null> {
  const glance = await lane.run("glance", [text, 0], { seconds: SECONDS_EACH });
  if (!glance) return null;
  if (!glance.found) return { tone: "bad", text: "cannot be won" };
  const tone = isTight(glance) ? "good" : "warn";
  return { tone, text: routesText(glance.routes, glance.by_story) };
}

const excuse = (error: unknown): Standing =>
  failureOf(error).stopped
    ? { tone: "muted", text: "slow to solve" }
    : { tone: "bad", text: "not playable" };

/** A level whose card is gone is given up. */
export async function survey(text: string, wanted: AbortSignal): Promise<Standing | null> {
  const lane = free.pop() ?? (await new Promise<Lane>((take) => waiting.push(take)));
  const cancel = () => lane.cancel();
  wanted.addEventListener("abort", cancel);
  const standing = wanted.aborted ? null : await judge(lane, text).catch(excuse);
  wanted.removeEventListener("abort", cancel);
  const next = waiting.shift();
  if (next) next(lane);
  else free.push(lane);
  return standing;
}
