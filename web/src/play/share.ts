import { call } from "../core/core";

export interface Invitation {
  link: string;
  /** Whether it opens for anyone with a click. If not, it has to be pasted into a game. */
  online: boolean;
}

const THIS_COMPUTER = /^(localhost|.*\.localhost|127\.[\d.]+|\[::1\])$/;

/**
 * A link to a copy of the page. A file's path is private and so is a query, where the studio's
 * server keeps its token, so neither goes into it. Throws if `page` is no address.
 */
export function invitationTo(level: string, solution: string, page = location.href): Invitation {
  const { protocol, hostname, origin, pathname } = new URL(
    /^[a-z]+:\D/i.test(page) ? page : `https://${page}`,
  );
  const served = protocol === "http:" || protocol === "https:";
  return {
    link: `${served ? origin + pathname : ""}#level/${call("share_write", level, solution)}`,
    online: served && !THIS_COMPUTER.test(hostname),
  };
}
