import { call } from "../core/core";

export interface Invitation {
  link: string;
  /** Why it has to be pasted into a game; null if it opens for anyone with a click. */
  obstacle: "offline" | "framed" | null;
}

const THIS_COMPUTER = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;
/** Sites that show a game in a frame, which is not told what follows "#" in their address. */
const FRAMING_SITES = /(^|\.)(itch\.io|newgrounds\.com|gamejolt\.com)$/;

/**
 * A link to a copy of the page. A file's path is private and so is a query, where the studio's
 * server keeps its token, so neither goes into it. Throws if `page` is no address.
 */
export function invitationTo(level: string, solution: string, page = location.href): Invitation {
  const { protocol, hostname, origin, pathname } = new URL(
    /^[a-z]+:\D/i.test(page) ? page : `https://${page}`,
  );
  const served = protocol === "http:" || protocol === "https:";
  const online = served && !THIS_COMPUTER.test(hostname);
  const code = call("share_write", solution ? level : call("share_unsolved", level), solution);
  return {
    link: `${served ? origin + pathname : ""}#level/${code}`,
    obstacle: !online ? "offline" : FRAMING_SITES.test(hostname) ? "framed" : null,
  };
}
