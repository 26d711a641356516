#!/usr/bin/env python3
"""usage: bench/puzzlescript.py PROGRAM FOLDER [STRIDE]

Counts the levels of FOLDER/games (or of every STRIDEth game) that are solved on one thread within 250 ms of
processor time each, and replays every solution in the official engine, through FOLDER/oracle.js.
"""
import json
import os
import re
import signal
import subprocess
import sys
from collections import Counter
from multiprocessing import Pool
from pathlib import Path

SECONDS = 0.25
ANSWERS = {0: "solved", 1: "proved unwinnable", 2: "given no verdict", 3: "given up", -signal.SIGPROF: "not finished"}


def solve(program: str, game: Path, *options: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, "solve", game, "--json", "--threads", "1", *options], capture_output=True, text=True,
                          preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, SECONDS))


def solve_game(program: str, game: Path) -> tuple[Counter[tuple[str, str]], list[tuple[int, list[str]]]]:
    tally: Counter[tuple[str, str]] = Counter()
    wins = []
    count = re.search(r"the game has (\d+)", solve(program, game, "--level", "10000").stdout)
    for level in range(1, int(count[1]) + 1 if count else 0):
        for option in ("--count", "--any"):
            done = solve(program, game, "--level", str(level), option)
            if done.returncode not in ANSWERS:
                raise RuntimeError(f"{game}, level {level}, {option}: status {done.returncode}")
            tally[option, ANSWERS[done.returncode]] += 1
            if done.returncode == 0:
                wins.append((level, json.loads(done.stdout)["solution"]))
    return tally, wins


def main(program: str, folder: str, stride: str = "1") -> int:
    games = sorted(Path(folder, "games").iterdir())[::int(stride)]
    with Pool() as pool:
        results = pool.starmap(solve_game, [(program, game) for game in games], chunksize=1)
    print(f"{sum(1 for tally, _ in results if tally)} of {len(games)} games are read")
    for (option, answer), count in sorted(sum((tally for tally, _ in results), Counter()).items()):
        print(f"{option:8}{count:6} {answer}", flush=True)
    wins = json.dumps([(str(game), wins) for game, (_, wins) in zip(games, results) if wins])
    return subprocess.run(["node", Path(__file__).with_name("official_replay.cjs"), os.path.abspath(folder)], input=wins, text=True).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
