import os
import shlex
import shutil
import subprocess
import unittest

from harness import PROGRAM, PROJECT, ProgramTest

CATALOGUE = PROJECT / "tests" / "cli" / "generate_catalogue.txt"
CATALOGUED = [
    "--seed 1 --count 2 --loop 3",
    "--seed 2 --loop 5 --size 8x8",
    "--seed 3 --loop 4 --with portal,guard",
    "--seed 4 --loop 4 --with ice,gem,dash --budget tight",
    "--seed 5 --steps 12 --with rune,plate",
    "--seed 6 --requires 'a crate goes through a rune' --effort 1",
    "--seed 7 --loop 10 --gaps 4",
]
REQUEST = ["generate", "--seed", "9", "--count", "5", "--loop", "3", "--with", "spikes"]


class GenerateTest(ProgramTest):
    def files(self, folder):
        return {path.name: path.read_text() for path in (self.folder / folder).iterdir()}

    def test_fixed_seeds_give_the_catalogue(self):
        """After a deliberate change, set UPDATE_CATALOGUE=1 and review the difference."""
        text = "\n".join(f"; generate {words}\n" + self.run_program("generate", *shlex.split(words)).stdout
                         for words in CATALOGUED)
        if os.environ.get("UPDATE_CATALOGUE"):
            CATALOGUE.write_text(text)
        self.assertEqual(text, CATALOGUE.read_text())

    def test_it_writes_levels_that_pass_check_and_replaces_none(self):
        report = self.ask(*REQUEST, "--out", "a/pool")
        files = self.files("a/pool")
        self.assertEqual([files[name] for name in sorted(files)],
                         [level["level"] for level in report["levels"]])
        self.assertEqual(len(files), 5)
        self.run_program("check", "a/pool")
        mine = self.write("a/pool/seed9-005.level", "mine")
        self.run_program(*REQUEST, "--out", "a/pool", status=2)
        self.assertEqual(mine.read_text(), "mine")
        self.run_program(*REQUEST, "--out", "a/pool", "--force", "--threads", 1)
        self.assertEqual(self.files("a/pool"), files)

    def test_it_makes_crate_puzzles(self):
        report = self.ask("generate", "--mode", "walk", "--with", "stow", "--steps", 14,
                          "--size", "7x6", "--count", 2, "--effort", 1, "--out", "crates")
        self.run_program("check", "crates")
        for level in report["levels"]:
            rows = level["level"].split("map:")[1].split("legend:")[0]
            self.assertNotIn("X", rows)
            self.assertGreaterEqual(rows.count("o"), 2)

    def test_loops_seldom_open_with_a_bump(self):
        bumps = 0
        for level in self.ask("generate", "--seed", 5, "--count", 30, "--effort", 1)["levels"]:
            self.write("made.level", level["level"])
            events = self.ask("run", "made.level", *level["solution"].split())["events"]
            bumps += any(event["tick"] == 0 and event["type"] == "blocked" for event in events)
        self.assertLessEqual(bumps, 3)

    def test_a_sketch_is_completed_around_locked_floor(self):
        self.write("room.level", "loop: 3\nmap:\n.......\n.......\n.......\n@......\n")
        for level in self.ask("generate", "--sketch", "room.level", "--lock", "0,0-6,0 1,3",
                              "--count", 3)["levels"]:
            rows = level["level"].split("map:\n")[1].splitlines()
            self.assertEqual(rows[0], ".......")
            self.assertEqual(rows[3][:2], "@.")

    def test_bad_requests_are_explained(self):
        for words, reason in [(["--with", "portl"], "did you mean 'portal'"),
                              (["--size", "8"], "WIDTHxHEIGHT"), (["--loop", "1"], "trivial"),
                              (["--mode", "walk", "--loop", "4"], "no loop"),
                              (["--lock", "1,1"], "--sketch"), (["--count", "0"], "--count")]:
            self.assertIn(reason, self.run_program("generate", *words, status=2).stderr)

    def test_a_run_that_gives_up_keeps_what_it_finished(self):
        self.write("nook.level", "loop: 2\nmap:\n@..\n...\n")
        done = self.run_program("generate", "--sketch", "nook.level", "--count", 30, "--effort", 1,
                                "--out", "pool", status=3)
        self.assertIn("repeated an earlier one", done.stderr)
        self.run_program("check", "pool")

    def test_merge_refuses_the_wrong_shards(self):
        for name, words in [("1", ["--shard", "1/2"]), ("2", ["--shard", "2/2"]),
                            ("other", ["--shard", "2/2", "--effort", "1"])]:
            self.write(name, self.run_program(*REQUEST, *words).stdout)
        self.write("cut", (self.folder / "2").read_text().replace('"number":3', '"number":4'))
        for names in (["1"], ["1", "1", "2"], ["1", "other"], ["1", "cut"]):
            self.run_program("merge", *names, "--out", "pool", status=2)
        self.assertFalse((self.folder / "pool").exists())
        self.run_program("merge", "2", "1", "--out", "pool")

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_shards_under_gnu_parallel_merge_into_the_same_files(self):
        shards = subprocess.run(["parallel", "-q", PROGRAM, *REQUEST, "--shard", "{}/3", ":::", "1", "2", "3"],
                                capture_output=True, text=True, check=True, timeout=120)
        self.run_program("merge", "-", "--out", "merged", input=shards.stdout)
        self.run_program(*REQUEST, "--out", "whole")
        self.assertEqual(self.files("merged"), self.files("whole"))
