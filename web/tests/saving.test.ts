/** The studio's saving, on seeded random sequences of edits, failures and outside changes. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { type Journal, type Note, OpenFile } from "../src/studio/files/open-file";
import { ABSENT, type Stored } from "../src/studio/files/saving";
import { NoAnswer, type Shelf } from "../src/studio/files/shelf";

function randomBelow(seed: number): (limit: number) => number {
  let state = BigInt(seed);
  return (limit) => {
    state = BigInt.asUintN(64, state * 6364136223846793005n + 1442695040888963407n);
    return Number(state >> 33n) % limit;
  };
}

/** One file behind a server. As with a .tres, its version covers more than its text. */
class Disk {
  text: string | null;
  uid = 0;
  stamp = 0;
  readOnly = false;
  /** Every text that it has had. */
  readonly held = new Set<string>();
  private last = { request: "", version: "" };

  constructor(readonly spell: (text: string) => string) {
    this.text = this.put("first");
  }

  put(text: string | null): string | null {
    this.text = text && this.spell(text);
    this.held.add(`${this.text}`);
    this.stamp++;
    return this.text;
  }

  read(): Stored {
    return this.text === null ? ABSENT : { text: this.text, version: `${this.uid} ${this.text}` };
  }

  write(text: string, over: string): Stored | null {
    const request = `${over} ${text}`;
    const { version } = this.read();
    if (request === this.last.request && version === this.last.version) return this.read();
    if (version !== over) return null;
    if (this.readOnly) throw new Error("read-only");
    this.put(text);
    this.last = { request, version: this.read().version };
    return this.read();
  }
}

class TextFile extends OpenFile {
  text = "";

  replace(text: string): void {
    this.text = text;
    this.edited();
  }
}

/** A page with the file open. Its requests arrive and are answered only when the test says. */
class World {
  readonly notes = new Map<string, Note>();
  /** The halves of requests that are under way. False means that the connection fails. */
  readonly wire: ((gets: boolean) => void)[] = [];
  file: TextFile;
  /** Texts that the designer has had on screen, or has chosen to write over. */
  readonly seen = new Set<string>();
  private page = 0;

  constructor(readonly disk: Disk) {
    this.file = this.open(disk.read());
  }

  reload(): void {
    const [note] = this.notes.values();
    this.wire.splice(0)[0]?.(true);
    this.wire.length = 0;
    this.file.close();
    this.notes.clear();
    const stored = note ? { text: note.was ?? "", version: note.version } : this.disk.read();
    this.file = this.open(stored);
    if (note) this.file.resume(note);
  }

  async heal(): Promise<void> {
    this.disk.readOnly = false;
    for (let round = 0; round < 3; round++) {
      void this.file.sync(`${this.disk.stamp}`);
      for (await settle(); this.wire.length; await settle()) this.wire.shift()?.(true);
    }
  }

  private open(stored: Stored): TextFile {
    const page = ++this.page;
    const send = <Value>(act: () => Value) =>
      new Promise<Value>((resolve, reject) => {
        const lost = () => reject(new NoAnswer("no answer"));
        this.wire.push((arrives) => {
          if (!arrives) return lost();
          const outcome = (async () => act())();
          outcome.catch((error) => assert.equal(error.message, "read-only"));
          this.wire.push((heard) => (heard ? page === this.page && resolve(outcome) : lost()));
        });
      });
    const write = (text: string, over: string) => {
      const before = this.disk.text;
      const stored = this.disk.write(text, over);
      const replaced = before !== null && before !== this.disk.text;
      assert(!replaced || this.seen.has(before), `wrote over ${before}, which was never seen`);
      return stored;
    };
    const shelf = {
      read: () => send(() => this.disk.read()),
      write: (_: string, text: string, over: string) => send(() => write(text, over)),
    } as unknown as Shelf;
    const journal: Journal = {
      keep: (id, note) => !!this.notes.set(id, JSON.parse(JSON.stringify(note))),
      forget: (id) => this.notes.delete(id),
    };
    const file = new TextFile({ shelf, journal, id: `${page}`, name: "a", onReload() {} }, stored);
    file.text = stored.text;
    const see = () => this.seen.add(this.disk.spell(file.text));
    file.watchers.add(see);
    see();
    return file;
  }
}

const phases = new Set<string>();

async function live(seed: number, contested: boolean): Promise<void> {
  const below = randomBelow(seed);
  const disk = new Disk(seed % 2 ? (text) => text : (text) => text.toUpperCase());
  const world = new World(disk);
  /** The last edit, until the designer gives it up. */
  let mine: string | null = null;
  let count = 0;
  const pick = (texts: Iterable<string>) => {
    const all = [...texts].filter((text) => text && text !== "null");
    return all[below(all.length)] ?? "";
  };
  const edit = (text: string) => {
    mine = text;
    world.file.replace(text);
  };
  const choose = (side: "mine" | "theirs") => {
    const { phase } = world.file;
    if (phase.is !== "conflict" || (side === "theirs" && phase.theirs === ABSENT)) return;
    world.seen.add(phase.theirs.text);
    if (side === "theirs") mine = null;
    void world.file.choose(side);
  };
  const deliver = () => world.wire.shift()?.(true);
  const usual = [
    () => edit(`mine ${++count}`),
    () => edit(pick(world.seen)),
    () => void world.file.save(),
    () => void world.file.sync(`${disk.stamp}`),
    deliver,
    deliver,
    deliver,
    deliver,
    () => world.wire.shift()?.(false),
    () => Object.assign(disk, { readOnly: !disk.readOnly && !below(2) }),
    () => below(2) || !disk.text || world.reload(),
    // A new uid under a write in doubt cannot be told from another editor's change.
    () =>
      "sent" in world.file.phase || Object.assign(disk, { uid: ++count, stamp: disk.stamp + 1 }),
  ];
  const outside = [
    () => disk.put([`theirs ${++count}`, pick(disk.held), null][below(3)] ?? null),
    () => choose(below(2) ? "mine" : "theirs"),
  ];
  const happenings = contested ? [...usual, ...outside] : usual;
  const check = () => {
    const { text, phase, unsaved } = world.file;
    phases.add(phase.is);
    assert(contested || phase.is !== "conflict", "a conflict with nobody");
    assert.deepEqual(
      [...world.notes.values()].map((note) => note.text),
      unsaved ? [text] : [],
    );
    if (mine !== null && !(unsaved && text === mine)) {
      assert(disk.held.has(disk.spell(mine)), `${mine} is lost`);
    }
  };
  for (let step = 0; step < 60; step++) {
    happenings[below(happenings.length)]?.();
    await settle();
    check();
  }
  await world.heal();
  const { phase } = world.file;
  if (phase.is === "conflict") assert.deepEqual(phase.theirs, disk.read());
  choose("mine");
  await world.heal();
  check();
  assert.equal(world.file.phase.is, "saved");
  assert.equal(disk.text, disk.spell(world.file.text));
  if (!contested && mine) assert.equal(disk.text, disk.spell(mine));
  world.file.close();
}

async function lives(contested: boolean): Promise<void> {
  for (let seed = 1; seed <= 1000; seed++) {
    await live(seed, contested).catch((error) => {
      throw new Error(`seed ${seed}: ${error.message}`);
    });
  }
}

// The pause before a save never ends here: the sequences say when to save.
globalThis.setTimeout = (() => 0) as unknown as typeof setTimeout;

test("with no other editor, every edit ends up saved, and nothing conflicts", () => lives(false));

test("with another editor, neither side's work is lost unasked", async () => {
  await lives(true);
  assert.deepEqual([...phases].sort(), [
    "conflict",
    "due",
    "failed",
    "saved",
    "unreadable",
    "writing",
  ]);
});
