import { call } from "../core/core";

/** A link to this page. The query is left out, because the studio's server keeps its token there. */
export function shareLink(level: string, solution = ""): string {
  return `${location.href.replace(/[?#].*/, "")}#level/${call("share_write", level, solution)}`;
}
