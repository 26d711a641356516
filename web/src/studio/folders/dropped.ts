/** Another tool's files that were opened or dropped together, read as if they lay in one folder. */
import { type Host, packWords } from "../../core/instance";
import { FolderShelf } from "../files/folder-shelf";
import { errno, factsOf, namesBelow, serve } from "./served";

const root = "dropped";

/** They are read beforehand, so this works where a call cannot pause. It cannot be written to. */
export async function shelfOfDropped(dropped: File[]): Promise<FolderShelf> {
  const files = new Map<string, [File, Uint8Array]>();
  for (const file of dropped)
    files.set(file.name, [file, new Uint8Array(await file.arrayBuffer())]);
  const answer: Host = (question, path) => {
    const names = namesBelow(root, path);
    const [file = null, bytes] = files.get(names?.join("/") ?? "") ?? [];
    if (!names || (names.length && !file)) return errno.absent;
    if (question === "stat") return factsOf(root, names, file);
    if (question === "list") return packWords([...files.keys()].flatMap((name) => [false, name]));
    return (question === "read" && bytes) || errno.denied;
  };
  return new FolderShelf(serve({ root, answer }));
}
