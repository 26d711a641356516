#!/usr/bin/env python3
"""usage: bench/features.py [SEED]

Times the tools on small and large random levels: the searches through the command line, the page and Godot, and the rest
through the command line. Nothing was tuned to these levels, and another SEED gives others.
"""
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = ROOT / "build/loopwright"
SECONDS = 5
FOLDER_SIZE = 1000

# A request to the service, and the same as a task of Godot's solver.
SEARCHES = {"solve count": "COUNT", "solve": "SOLVE", "check": "CHECK", "analyze": "ANALYZE",
            "suggest": "TIGHTEN", "suggest harder": "HARDEN"}

COMMANDS = [
    "run large-loop.level right down",
    "path large-walk.level --to 1,1 --from 125,125",
    "solve large-walk.level --any",
    "solve small-walk.level --explore",
    "generate --count 10",
    "generate --count 4 --loop 9 --with crate,spikes",
    "generate --count 4 --mode walk --steps 30 --with key",
    "generate --count 4 --loop 8 --gaps 4",
    "generate --like game.txt --level 2",
    "check game.txt",
    "analyze game.txt",
    "suggest game.txt --level 2",
    "check pool",
    "curate pool --count 24",
    "pack pool --coverage",
    "export pool --unchecked --out pool.html",
    "render pool --out pool.png",
    *(f"render small-loop.level {what}" for what in ["--heat --out small.png", "--out small.gif", "--paper --out small.pdf"]),
    *(f"render large-walk.level --route --out large.{form}" for form in ["svg", "png", "gif"]),
    *(command for form in ["tres", "tmx", "tmj"]
      for command in [f"convert large-walk.level large.{form}", f"convert large.{form} from-{form}.level"]),
]


def level(chance: random.Random, side: int, keys: str, scattered: str, placed: str) -> str:
    """Each cell has one of the `scattered` glyphs, and each of the `placed` ones has a cell."""
    cells = chance.choices(scattered, k=side * side)
    for glyph, at in zip(placed, chance.sample(range(len(cells)), len(placed))):
        cells[at] = glyph
    return f"{keys}\n\nmap:\n" + "".join("".join(cells[at:at + side]) + "\n" for at in range(0, len(cells), side))


def run(folder: Path, *words: str) -> tuple[int, float]:
    began = time.perf_counter()
    done = subprocess.run([PROGRAM, *words, "--timeout", str(SECONDS)], cwd=folder, capture_output=True, text=True)
    if done.returncode not in (0, 1, 3):
        sys.exit(f"{' '.join(words)}: {done.stderr}")
    return done.returncode, time.perf_counter() - began


def write_inputs(folder: Path, chance: random.Random) -> list[Path]:
    """Returns the levels to search, each of which can be won."""
    recipes = {
        "small-loop": (7, "loop: 5", "....#", "@ee!~"),
        "large-loop": (32, "loop: 9", "." * 40 + "####!>v_", "@X"),
        "shaped-loop": (10, "slots: ? ? right ? ? ? cw ? ? ?\nstock: up=2", "......#", "@eee11!"),
        "small-walk": (8, "mode: walk", "....#", "@$$XkKo_"),
        "large-walk": (128, "mode: walk", "." * 40 + "#" * 10 + "_>", "@$$$XkK11"),
    }
    paths = [folder / f"{name}.level" for name in recipes]
    for path, recipe in zip(paths, recipes.values()):
        while not path.exists() or run(folder, "solve", path.name, "--count")[0]:
            path.write_text(level(chance, *recipe))
    (folder / "game.txt").write_text((ROOT / "levels/starters/laser-and-mirrors.txt").read_text())
    (folder / "pool").mkdir()
    for number in range(FOLDER_SIZE):
        (folder / f"pool/{number}.level").write_text(level(chance, 6, "loop: 4", ".....#", "@e" + chance.choice("!~_o")))
    return paths


def ask_front_end(folder: Path, searches: list[dict], *command: str | Path) -> list[tuple[int, float] | None]:
    """It is given a file of searches, and prints the status and the seconds of each on a line."""
    (folder / "searches.json").write_text(json.dumps(searches))
    printed = subprocess.run([*command, folder / "searches.json"], stdout=subprocess.PIPE, text=True, check=True).stdout
    return [(int(status), float(seconds)) for status, seconds in map(str.split, printed.splitlines())] or [None] * len(searches)


def figure(timed: tuple[int, float] | None) -> str:
    if not timed:
        return "not run"
    return f"over {SECONDS} s" if timed[1] >= SECONDS else f"{timed[1] * 1000:,.0f} ms"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        paths = write_inputs(folder, random.Random(int(sys.argv[1]) if sys.argv[1:] else 1))
        searches = [{"path": str(path), "words": words.split(), "seconds": SECONDS,
                     "task": "WALK" if task == "COUNT" and "walk" in path.stem else task}
                    for path in paths for words, task in SEARCHES.items()]
        columns = [
            [run(folder, each["words"][0], each["path"], *(f"--{word}" for word in each["words"][1:])) for each in searches],
            ask_front_end(folder, searches, ROOT / "web/tests/run", "bench/searches.ts"),
            ask_front_end(folder, searches, ROOT / "bench/godot/run", "searches.gd"),
        ]
        print("| level | search | command line | page | Godot |")
        for search, *times in zip(searches, *columns):
            if len({timed[0] for timed in times if timed} - {3}) > 1:
                sys.exit(f"the front ends disagree on {search}: {times}")
            print("|", " | ".join([Path(search["path"]).stem, " ".join(search["words"]), *map(figure, times)]), "|")
        print("\n| command | time |")
        for command in COMMANDS:
            print(f"| `{command}` | {figure(run(folder, *command.split()))} |", flush=True)


main()
