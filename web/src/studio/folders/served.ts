/** The library's folder code, run in the page. Its system calls are those of wasm/folder/posix.c. */
import { coreModule, valueOrThrow } from "../../core/core";
import { type Host, instantiate, packWords } from "../../core/instance";
import type { Handle } from "../../core/types";
import type { Carrier, FolderReply } from "../files/folder-shelf";

declare module "../../core/calls" {
  interface Calls {
    folder_open(root: string): Handle;
    /** The method, path, name, version, `to`, `trashed` and body of a request. */
    folder_ask(folder: Handle, ...request: string[]): FolderReply;
  }
}

/** WASI's numbers. */
export const errno = {
  denied: 2,
  exists: 20,
  tooLarge: 22,
  invalid: 28,
  failed: 29,
  absent: 44,
  full: 51,
  changed: 72,
} as const;

export interface Disk {
  /** The one folder that there is, at the top. */
  readonly root: string;
  readonly answer: Host;
  /** A request begins. What was seen in an earlier one may have changed. */
  forget?(): void;
}

/** The names on the way down from the root, or null for a path that leads anywhere else. */
export function namesBelow(root: string, path: string): string[] | null {
  const names: string[] = [];
  for (const name of path.split("/")) {
    if (name === "..") names.pop();
    else if (name && name !== ".") names.push(name);
  }
  return path.startsWith("/") && names.shift() === root ? names : null;
}

/** The answer to "stat", for a file or else a folder. */
export const factsOf = (root: string, names: string[], file: File | null): Uint8Array =>
  packWords([!file, file?.size, file?.lastModified, `/${[root, ...names].join("/")}`]);

/** Answers requests one at a time, as the server does. */
export function serve(disk: Disk): Carrier {
  const open = async () => {
    const host: Host = (question, ...rest) =>
      question === "progress" ? undefined : disk.answer(question, ...rest);
    const { callHosted } = await instantiate(coreModule, host);
    const answer = await callHosted({ name: "folder_open", args: [`/${disk.root}`], seconds: 0 });
    return { callHosted, folder: valueOrThrow<"folder_open">(answer) };
  };
  let opened: Awaited<ReturnType<typeof open>> | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  const ask: Carrier = async (method, path, { name, version, to, trashed }, body) => {
    disk.forget?.();
    const instance = opened ?? (await open());
    // One that throws is not used again.
    opened = undefined;
    const args = [instance.folder, method, path, name, version, to, trashed, body];
    const answer = await instance.callHosted({ name: "folder_ask", args, seconds: 0 });
    opened = instance;
    return valueOrThrow<"folder_ask">(answer);
  };
  return (...request) => {
    const reply = queue.then(() => ask(...request));
    queue = reply.catch(() => {});
    return reply;
  };
}
