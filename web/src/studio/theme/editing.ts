/** What the panels of the theme screen do to a pack. */
import { call } from "../../core/core";
import { pickFiles } from "../../ui/files";
import { folderOf } from "../files/names";
import type { PackFile } from "../files/pack-file";
import type { Workspace } from "../files/workspace";
import { attempt } from "../notices";
import type { Survey, ThemeKey, ThemeLine } from "./assets";

const PICTURES = { folder: "art/", endings: [".png", ".svg"] };
const SOUNDS = { folder: "sounds/", endings: [".wav", ".ogg", ".mp3"] };

export class ThemeEditor {
  readonly lines: ThemeLine[];

  constructor(
    readonly workspace: Workspace,
    readonly pack: PackFile,
    readonly survey: Survey,
  ) {
    this.lines = call("theme_lines", pack.text);
  }

  line(key: ThemeKey, subject = ""): ThemeLine | undefined {
    const subjects = subject === "player" ? [subject, "hero"] : [subject];
    return this.lines.find((line) => line.key === key && subjects.includes(line.subject));
  }

  faultOf(key: ThemeKey, subject = ""): string | undefined {
    const number = this.line(key, subject)?.line;
    return this.survey.faults.find(({ line }) => line === number)?.message;
  }

  /** "" goes back to ours. What is typed into one field undoes as one step. */
  type(key: ThemeKey, subject: string, value: string): void {
    attempt(() => this.pack.type(["setTheme", key, this.spelling(key, subject), value]));
  }

  set(key: ThemeKey, subject: string, value: string): void {
    attempt(() => this.pack.arrange(["setTheme", key, this.spelling(key, subject), value]));
  }

  /** Saves a file beside the pack. Resolves to its name as a line gives it. */
  async save(file: string, bytes: Uint8Array): Promise<string> {
    const path = await this.workspace.createAsset(this.pack.pathOf(file), bytes);
    return path.slice(folderOf(this.pack.name).length);
  }

  /** Asks for a file, and takes it only if the theme can use it. */
  async choose(key: ThemeKey, subject = ""): Promise<void> {
    const { folder, endings } = key === "sound" || key === "music" ? SOUNDS : PICTURES;
    const [picked] = await pickFiles(endings.join());
    if (!picked) return;
    await attempt(async () => {
      const name = picked.name.replace(/[^\p{L}\p{N}._-]+/gu, "-").replace(/^\.+/, "");
      if (!endings.some((ending) => name.toLowerCase().endsWith(ending))) {
        throw new Error(`${picked.name} is not a ${endings.join(" or ")} file`);
      }
      const bytes = new Uint8Array(await picked.arrayBuffer());
      const trial = `pack: 1\n${key}: ${key === "sprite" ? "player" : subject && "win"} ${name}`;
      const [fault] = call("theme_survey", trial, "", [[name, bytes]]).faults;
      if (fault) throw new Error(fault.message);
      this.set(key, subject, await this.save(folder + name, bytes));
    });
  }

  /** The files beside the pack that a line of this key could name. */
  filesFor(key: ThemeKey): string[] {
    const { endings } = key === "sound" || key === "music" ? SOUNDS : PICTURES;
    const folder = folderOf(this.pack.name);
    return this.workspace.assets
      .filter((path) => path.startsWith(folder))
      .filter((path) => endings.some((ending) => path.toLowerCase().endsWith(ending)))
      .map((path) => path.slice(folder.length));
  }

  private spelling(key: ThemeKey, subject: string): string {
    return this.line(key, subject)?.subject ?? subject;
  }
}
