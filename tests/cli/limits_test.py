"""Options that do not apply, memory, and files that change under a command."""
import fcntl
import os
import random
import resource
import subprocess
import sys
import unittest
from pathlib import Path

from harness import PROGRAM, ProgramTest

LOOSE = "loop: 3\nmap:\n@..\n...\n..e\n"
WALK = "mode: walk\nmap:\n@..\n..X\n"
# Twenty-eight gems: more states than any memory holds.
ENDLESS = "mode: walk\ngoal: collect\nmap:\n@" + ".*" * 7 + "\n" + ("." * 15 + "\n" + ".*" * 7 + ".\n") * 3 + "legend:\n* = gem\n"
SANITIZED = b"__asan_init" in Path(PROGRAM).read_bytes()


class RefusalTest(ProgramTest):
    def test_options_that_do_not_apply_are_refused(self):
        self.write("loop.level", LOOSE)
        self.write("walk.level", WALK)
        for line, named in [
            ("solve walk.level --max-loop 3", "--max-loop"), ("solve walk.level --max-routes 3", "--max-routes"),
            ("solve walk.level --show 3", "--show"), ("solve walk.level --vector avx2", "--vector"),
            ("solve walk.level --count --explore", "--explore"), ("solve loop.level --max-stories 3", "--max-stories"),
            ("solve loop.level --count --max-routes 3", "--max-routes"), ("solve loop.level --all --show 1", "--show"),
            ("solve loop.level --json --show 1", "--show"), ("run loop.level up --boards --json", "--boards"),
            ("analyze loop.level --list 1 --json", "--list"), ("analyze loop.level --boards --json", "--boards"),
            ("suggest loop.level --force", "--force"), ("suggest loop.level --boards --json", "--boards"),
            ("suggest loop.level --depth 1 --beam 2", "--beam"), ("generate --force", "--force"),
            ("generate --loop 3 --steps 9", "--loop"), ("curate . --force", "--force"), ("pack --force", "--force"),
            ("pack --coverage --out -", "--coverage"), ("merge loop.level --force", "--force"),
            ("convert a.tres a.mapping --unfinished", "--unfinished"),
            ("render loop.level up --route --out a.svg", "--route"),
        ]:
            with self.subTest(line):
                self.assertIn(named, self.run_program(*line.split(), status=2).stderr.splitlines()[0])

    def test_the_options_of_every_command_are_always_taken(self):
        self.write("a.mapping", "")
        self.run_program("kinds", "--json", "--threads", 1, "--timeout", 9, "--memory", 64, "--mapping", "a.mapping")

    def test_a_count_of_a_walk_is_a_shortest_walk_and_no_more(self):
        level = self.write("walk.level", "mode: walk\nmap:\n@.\n.X\n")
        counted = self.ask("solve", level, "--count")
        self.assertEqual((counted["steps"], len(counted["solution"]), counted["routes"]), (2, 2, None))
        self.assertNotIn("stories", counted)
        self.assertEqual(self.ask("solve", level)["routes"], 1)

    def test_junit_advises_a_name_and_not_an_option_that_it_lacks(self):
        level = self.write("a.level", LOOSE)
        said = self.run_program("check", "--junit", level, level, status=2).stderr
        self.assertIn(".xml", said)
        self.assertNotIn("--force", said)
        self.assertEqual(level.read_text(), LOOSE)


class StopTest(ProgramTest):
    def ask_until_stopped_midway(self, *words):
        """With ever longer limits, until it has found something and not yet all."""
        for milliseconds in (10 << doubling for doubling in range(10)):
            report = self.ask(*words, "--threads", 1, "--timeout", f"{milliseconds}ms", status=3)
            if "error" not in report:
                return report
        self.fail("it never printed anything")

    def test_a_stopped_solve_tells_its_routes(self):
        level = self.write("a.level", "loop: 20\nmap:\n@......\n.#..#..\n......e\n..e.#..\n.#....e\n")
        said = self.run_program("solve", level, "--max-routes", 10**6, "--timeout", 1, status=3).stdout
        self.assertRegex(said, r"At least [\d,]+ routes(.|\n)*Route 1: ")

    def test_a_stopped_scenario_tells_the_rows_that_it_measured(self):
        dice = random.Random(2)
        rows = ["".join(dice.choices("...@", k=600)) if 0 < y < 599 else "." * 600 for y in range(600)]
        self.write("a.map", "type octile\nheight 600\nwidth 600\nmap\n" + "\n".join(rows) + "\n")
        self.write("a.scen", "version 1\n" + "".join(
            f"0\ta.map\t600\t600\t{dice.randrange(600)}\t0\t{dice.randrange(600)}\t599\t599\n" for _ in range(40000)))
        report = self.ask_until_stopped_midway("path", "a.map", "--scen", "a.scen")
        self.assertFalse(report["finished"])
        self.assertTrue(all(row["steps"] >= 599 for row in report["measured"]))

    def test_a_stopped_playtest_tells_the_levels_that_it_replayed(self):
        self.write("a.playtest", "playtest: 1\nlevel: a.level\n|map:\n|@.\n|.X\ntry: 75 down right\n")
        self.write("b.playtest", "playtest: 1\nlevel: b.level\n|map:\n" + ("|@" + "." * 998 + "X\n") + "try: 1 right\n" * 50000)
        report = self.ask_until_stopped_midway("playtest", "a.playtest", "b.playtest")
        self.assertEqual(report["levels"][0]["solved"], 1)


@unittest.skipIf(SANITIZED, "AddressSanitizer has a heap of its own, and cannot start under ulimit")
class MemoryTest(ProgramTest):
    def peak_mib(self, *words):
        """Through a small parent, since a child's peak starts from its parent's size."""
        measure = ("import resource, subprocess, sys; done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL);"
                   "print(done.returncode, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss >> 10)")
        done = subprocess.run([sys.executable, "-c", measure, PROGRAM, *words], cwd=self.folder, text=True,
                              capture_output=True)
        status, peak = map(int, done.stdout.split())
        self.assertIn(status, (0, 3), done.stderr)
        self.assertEqual("the limit is 16 MiB" in done.stderr, status == 3, done.stderr)
        return peak

    def test_files_drafts_and_levels_count(self):
        row = "".join(random.Random(1).choices("...#", k=2000))
        self.write("big.level", "mode: walk\nmap:\n@.X\n" + (row + "\n") * 1999)
        self.write("middling.level", "mode: walk\nmap:\n@.X\n" + (row[:1000] + "\n") * 999)
        self.run_program("convert", "middling.level", "middling.tmj")
        for line in ["convert big.level a.tmx", "convert big.level a.tres", "render big.level --out a.png",
                     "suggest big.level", "convert middling.tmj a.level"]:
            with self.subTest(line):
                self.assertLess(self.peak_mib(*line.split(), "--memory", "16"), 26)

    def under_ulimit(self, mebibytes, *words):
        limit = lambda: resource.setrlimit(resource.RLIMIT_AS, (mebibytes << 20,) * 2)
        return self.run_program(*words, status=3, preexec_fn=limit).stderr

    def test_running_out_under_ulimit_does_not_blame_the_limit(self):
        said = self.under_ulimit(60, "solve", self.write("a.level", ENDLESS), "--explore", "--threads", 1)
        self.assertIn("ulimit", said)
        self.assertNotIn("1536", said)

    def test_threads_that_cannot_start_are_a_stop_and_not_a_no(self):
        for number in range(64):
            self.write(f"{number}.level", LOOSE)
        self.assertIn("ulimit", self.under_ulimit(60, "check", ".", "--threads", 64))


class WriteTest(ProgramTest):
    def edit_while_running(self, edit, *words):
        """The mapping is a pipe, so the command waits there, just after it has read a.tmx."""
        self.write("a.level", LOOSE)
        self.run_program("convert", "a.level", "a.tmx")
        os.mkfifo(self.folder / "slow.mapping")
        running = subprocess.Popen([PROGRAM, *words, "--mapping", "slow.mapping"], cwd=self.folder, text=True,
                                   stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
        self.addCleanup(running.kill)
        with open(self.folder / "slow.mapping", "w"):
            edit(self.folder / "a.tmx")
            (self.folder / "slow.mapping").unlink()
            self.write("slow.mapping", "")
        return running.communicate(timeout=60)[1], running.returncode

    def test_a_file_that_changed_since_it_was_read_is_kept(self):
        for words in (["suggest", "a.tmx", "--apply", "1"], ["convert", "a.tmx", "./a.tmx", "--force"]):
            with self.subTest(words):
                self.setUp()
                said, status = self.edit_while_running(lambda path: path.write_text(path.read_text() + "<!-- mine -->\n"), *words)
                self.assertEqual(status, 2, said)
                self.assertIn("changed since it was read", said)
                self.assertTrue((self.folder / "a.tmx").read_text().endswith("<!-- mine -->\n"))

    def test_a_file_that_was_deleted_is_not_brought_back(self):
        said, status = self.edit_while_running(lambda path: path.unlink(), "suggest", "a.tmx", "--apply", "1")
        self.assertEqual((status, (self.folder / "a.tmx").exists()), (2, False), said)

    def test_a_file_that_was_only_touched_is_replaced(self):
        said, status = self.edit_while_running(lambda path: path.touch(), "suggest", "a.tmx", "--apply", "1")
        self.assertEqual(status, 0, said)

    def test_the_next_write_clears_what_a_killed_one_left(self):
        self.write("a.level", LOOSE)
        self.write(".loopwright-4242-0", "half a level")
        self.write(".loopwright-notes", "not ours")
        with open(self.write(".loopwright-4243-0", "still being written")) as live:
            fcntl.flock(live, fcntl.LOCK_EX)
            self.run_program("convert", "a.level", "b.level")
        self.assertEqual(sorted(path.name for path in self.folder.iterdir()),
                         [".loopwright-4243-0", ".loopwright-notes", "a.level", "b.level"])
