/** Which shelf the studio works on. It outlasts a visit to the game, with its undo and unsaved work. */
import { messageOf } from "../core/core";
import { Watched } from "../ui/watched";
import { BrowserShelf } from "./files/browser-shelf";
import { FolderShelf, overHttp } from "./files/folder-shelf";
import { Librarian } from "./files/librarian";
import type { Shelf } from "./files/shelf";
import { Workspace } from "./files/workspace";
import { isAllowed, type PickedFolder, remember, remembered, shelfOf } from "./folders/picking";
import { showLibrary } from "./navigation";
import { tell } from "./notices";
import { WELCOME } from "./starters";

const POLL_MS = 1000;
/** A large folder is looked over less often, so that this takes no more than a share of the time. */
const REST_PER_POLL = 4;
const LONGEST_REST_MS = 5000;
const WELCOME_NAME = "the-courtyard.level";

export interface Session {
  workspace: Workspace;
  librarian: Librarian;
}

const token = location.protocol === "http:" && new URLSearchParams(location.search).get("token");

/** By `loopwright studio`, whose folder is the only one that it works on. */
export const isServed = !!token;

const isAtRisk = ({ opened }: Workspace): boolean =>
  opened.some((file) => file.unsaved && (file.stuck || !file.journalled));

class Sessions extends Watched {
  /** Null while it starts, or if it cannot. */
  current: Session | null = null;
  /** The folder that is open, or that waits for the designer's leave. */
  folder: PickedFolder | null = null;
  needsLeave = false;
  failure: string | null = null;
  private begun = false;
  private turn: Promise<unknown> = Promise.resolve();

  async begin(): Promise<void> {
    if (this.begun) return;
    this.begun = true;
    addEventListener("beforeunload", (event) => {
      if (this.current && isAtRisk(this.current.workspace)) event.preventDefault();
    });
    await this.start(isServed ? null : await remembered());
  }

  /** To a folder, or with null to the browser's storage. Throws if work would be lost by it. */
  change(folder: PickedFolder | null): Promise<void> {
    const changed = this.turn.then(async () => {
      if (this.current) await this.leave(this.current.workspace);
      remember(folder);
      await this.start(folder);
    });
    this.turn = changed.catch(() => {});
    return changed;
  }

  /** Edits that cannot be saved stay noted, and are taken up when their shelf is next opened. */
  private async leave(workspace: Workspace): Promise<void> {
    for (const file of workspace.opened) await file.save();
    const held = workspace.opened.find((file) => file.unsaved && !file.journalled);
    if (held) throw new Error(`${held.name} is not saved. Download it first`);
    if (!workspace.opened.some(({ unsaved }) => unsaved)) workspace.closeAll();
    this.current = null;
    this.changed();
    showLibrary();
  }

  private async start(folder: PickedFolder | null): Promise<void> {
    [this.folder, this.failure, this.needsLeave] = [folder, null, false];
    try {
      this.needsLeave = !!folder && !(await isAllowed(folder));
      if (!this.needsLeave) this.current = await this.open(this.shelf);
    } catch (error) {
      this.failure = messageOf(error);
    }
    this.changed();
  }

  private get shelf(): Shelf {
    if (token) return new FolderShelf(overHttp(token));
    return this.folder ? shelfOf(this.folder) : new BrowserShelf();
  }

  private async open(shelf: Shelf): Promise<Session> {
    const workspace = new Workspace(shelf, tell);
    await workspace.start();
    if (!workspace.names.length && !workspace.unread.length)
      workspace.sketch(WELCOME_NAME, WELCOME);
    const poll = async () => {
      if (this.current?.workspace !== workspace) return;
      const began = performance.now();
      if (!document.hidden) await workspace.poll();
      const rest = REST_PER_POLL * (performance.now() - began);
      setTimeout(poll, Math.min(Math.max(rest, POLL_MS), LONGEST_REST_MS));
    };
    setTimeout(poll, POLL_MS);
    return { workspace, librarian: new Librarian(workspace) };
  }
}

export const sessions = new Sessions();
