import { call } from "../core/core";

/** A link to a copy of the page. The query is left out, because the studio's server keeps its token there. */
export function shareLink(level: string, solution = "", page = location.href): string {
  return `${page.replace(/[?#].*/, "")}#level/${call("share_write", level, solution)}`;
}
