#!/usr/bin/env python3
"""usage: bench/difficulty/author_order.py PROGRAM RATER FOLDER CACHE [tuning|held-out]

How well the computed difficulty follows the order in which authors put their levels, beside the length of the shortest
solution: Spearman's correlation within Microban, each PuzzleScript game and the jam game of FOLDER. RATER is the
target rate_walks. Solutions are kept in the folder CACHE.

The model may be tuned on one half only: Microban's odd levels, and the games whose file name has an even SHA-256.
"""
import hashlib
import json
import random
import re
import signal
import statistics
import subprocess
import sys
from pathlib import Path

GAME_SECONDS, MICROBAN_SECONDS = 0.25, 2.0
MOST_UNSOLVED_IN_A_ROW = 4
FEWEST_LEVELS = 5
RESAMPLES = 2000
FIGURES = ("length", "score", "reasoning", "guesswork")

Rating = dict[str, float]


def is_for_tuning(game: Path) -> bool:
    return hashlib.sha256(game.name.encode()).digest()[-1] % 2 == 0


def solve(program: str, file: Path, level: int, seconds: float) -> subprocess.CompletedProcess[str]:
    return subprocess.run([program, "solve", file, "--json", "--count", "--threads", "1", "--level", str(level)],
                          capture_output=True, text=True, preexec_fn=lambda: signal.setitimer(signal.ITIMER_PROF, seconds))


def shortest_walks(program: str, file: Path, seconds: float, cache: Path) -> dict[int, list[str]]:
    kept = cache / f"{file.name}.json"
    if not kept.exists():
        count = re.search(r"has (\d+)", solve(program, file, 10000, seconds).stdout)
        walks, unsolved = {}, 0
        for level in range(1, int(count[1]) + 1 if count else 0):
            done = solve(program, file, level, seconds)
            if done.returncode == 0:
                walks[level] = json.loads(done.stdout)["solution"]
            unsolved = 0 if done.returncode == 0 else unsolved + 1
            if unsolved == MOST_UNSOLVED_IN_A_ROW:
                break
        kept.write_text(json.dumps(walks))
    return {int(level): walk for level, walk in json.loads(kept.read_text()).items() if walk}


def rate(rater: str, file: Path, walks: dict[int, list[str]]) -> list[Rating]:
    lines = "".join(f"{level} {' '.join(walk)}\n" for level, walk in walks.items())
    done = subprocess.run([rater, file], input=lines, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def rate_loop(program: str, level: int, file: Path) -> Rating:
    report = json.loads(subprocess.run([program, "analyze", file, "--quick", "--json", "--threads", "1"], stdout=subprocess.PIPE).stdout)
    return {"level": level, "length": report["shortest"], **report["difficulty"]}


def ranks(values: list[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + ordered.count(value) / 2 for value in values]


def spearman(ratings: list[Rating], figure: str) -> float:
    """A figure that never changes tells nothing of the order."""
    values = [rating[figure] for rating in ratings]
    return statistics.correlation(ranks([rating["level"] for rating in ratings]), ranks(values)) if len(set(values)) > 1 else 0


def print_row(name: str, games: list[list[Rating]], resamples: list[list[list[Rating]]]) -> None:
    known: dict[tuple[int, str], float] = {}

    def mean(sample: list[list[Rating]], figure: str) -> float:
        for game in sample:
            if (id(game), figure) not in known:
                known[id(game), figure] = spearman(game, figure)
        return statistics.fmean(known[id(game), figure] for game in sample)

    gains = sorted(mean(sample, "score") - mean(sample, "length") for sample in resamples)
    levels = [rating for game in games for rating in game]
    print(f"{name}: {len(levels)} levels, {sum(rating['gave_up'] for rating in levels):.0f} given up on, "
          f"{1000 * statistics.median(rating['seconds'] for rating in levels):.1f} ms at the median, "
          f"{max(rating['seconds'] for rating in levels):.2f} s at most")
    print("  " + ", ".join(f"{figure} {mean(games, figure):.3f}" for figure in FIGURES))
    print(f"  score less length, 95% of resamples: {gains[len(gains) // 40]:+.3f} to {gains[-len(gains) // 40]:+.3f}")


def main(program: str, rater: str, folder: str, cache: str, half: str = "held-out") -> None:
    tuning = {"tuning": True, "held-out": False}[half]
    Path(cache).mkdir(parents=True, exist_ok=True)
    draw = random.Random(0)

    microban = Path(folder, "levels/crates/microban.xsb")
    walks = shortest_walks(program, microban, MICROBAN_SECONDS, Path(cache))
    levels = rate(rater, microban, {level: walk for level, walk in walks.items() if level % 2 == tuning})
    print_row(f"Microban, {half} half", [levels], [[draw.choices(levels, k=len(levels))] for _ in range(RESAMPLES)])

    games = []
    for game in sorted(Path(folder, "puzzlescript/games").iterdir()):
        if is_for_tuning(game) == tuning and len(walks := shortest_walks(program, game, GAME_SECONDS, Path(cache))) >= FEWEST_LEVELS:
            games.append(rate(rater, game, walks))
    print_row(f"PuzzleScript, mean of {len(games)} {half} games", games, [draw.choices(games, k=len(games)) for _ in range(RESAMPLES)])
    gains = [spearman(game, "score") - spearman(game, "length") for game in games]
    print(f"  score does better in {sum(gain > 1e-9 for gain in gains)} games, and worse in {sum(gain < -1e-9 for gain in gains)}")

    loops = [rate_loop(program, level, file) for level, file in enumerate(sorted(Path(folder, "levels/jam").glob("*.level")))]
    print(f"Forgotten Paths, {len(loops)} loops: " + ", ".join(f"{figure} {spearman(loops, figure):.3f}" for figure in FIGURES))


if __name__ == "__main__":
    main(*sys.argv[1:])
