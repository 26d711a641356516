"""`solve` in loop mode, its shards, and `merge`."""
import json
import shutil
import signal
import subprocess
import time
import unittest

from harness import PROGRAM, PROJECT, ProgramTest

CORNER = "name: Corner\nloop: 2\ncommands: right down\n\nmap:\n@.\n.X\n"
SEALED = "map:\n@#X\n"
CELLAR = PROJECT / "bench" / "levels" / "cellar.level"


class SolveTest(ProgramTest):
    def test_reports_counts_best_wins_and_routes(self):
        answer = self.ask("solve", self.write("a.level", CORNER))
        self.assertEqual((answer["wins"], answer["by_length"], answer["routes"]), (2, [0, 2], 2))
        self.assertEqual(answer["shortest"], {"loop": ["right", "down"], "ticks": 2, "cost": 1})
        self.assertEqual([route["cells"] for route in answer["route_list"]],
                         [[[0, 0], [1, 0], [1, 1]], [[0, 0], [0, 1], [1, 1]]])

    def test_answers_a_designer_in_words(self):
        text = self.run_program("solve", "-", input=CORNER).stdout
        self.assertIn("Corner: 2 routes.\n2 of the 6 loops of up to 2 commands win.", text)
        self.assertIn("Route 2: down right", text)

    def test_a_level_that_cannot_be_won_answers_no(self):
        answer = self.ask("solve", self.write("a.level", SEALED), status=1)
        self.assertEqual((answer["wins"], answer["routes"], answer["shortest"]), (0, 0, None))

    def test_routes_past_the_cap_are_null(self):
        answer = self.ask("solve", self.write("a.level", CORNER), "--max-routes", 1)
        self.assertEqual((answer["routes"], len(answer["route_list"]), answer["wins"]), (None, 1, 2))

    def test_all_lists_each_win_once_in_order(self):
        level = self.write("a.level", CORNER)
        self.assertEqual(self.run_program("solve", level, "--all").stdout, "right down\ndown right\n")
        lines = self.run_program("solve", CELLAR, "--max-loop", 7, "--all", "--json").stdout
        loops = {tuple(json.loads(line)["loop"]) for line in lines.splitlines()}
        self.assertEqual(len(loops), self.ask("solve", CELLAR, "--max-loop", 7, "--count")["wins"])

    def test_output_is_the_same_for_any_threads_and_vectors(self):
        outputs = {self.run_program("solve", CELLAR, "--max-loop", 9, "--json", *flags).stdout
                   for flags in (["--threads", 1, "--vector", "portable"], ["--threads", 5])}
        self.assertEqual(len(outputs), 1)

    def test_limits_keep_the_finished_lengths(self):
        for limit in (["--timeout", "200ms"], ["--memory", "3M", "--timeout", 1]):
            answer = self.ask("solve", CELLAR, "--max-loop", 20, "--count", *limit, status=3)
            self.assertEqual((answer["finished"], answer["wins"]), (False, None))
            self.assertEqual(answer["by_length"][:6], [0, 0, 0, 0, 0, 24])

    def test_ctrl_c_stops_it(self):
        with subprocess.Popen([PROGRAM, "solve", CELLAR, "--max-loop", "20", "--count"], text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.PIPE) as solving:
            time.sleep(0.5)
            solving.send_signal(signal.SIGINT)
            text, complaint = solving.communicate(timeout=5)
        self.assertEqual(solving.returncode, 3)
        self.assertIn("Stopped with lengths 1 to", text)
        self.assertIn("cancelled", complaint)

    def test_misuse_is_explained(self):
        level = self.write("a.level", CORNER)
        for flags, advice in [(["--max-loop", 21], "from 1 to 20"), (["--all", "--count"], "choose"),
                              (["--shard", "1/2"], "add --count"), (["--vector", "x"], "portable"),
                              (["--count", "--shard", "0/2"], "I/N"), (["--explore"], "walk mode")]:
            self.assertIn(advice, self.run_program("solve", level, *flags, status=2).stderr)


class MergeTest(ProgramTest):
    def shard(self, part, level=CELLAR, max_loop=9):
        return self.run_program("solve", level, "--count", "--max-loop", max_loop,
                                "--shard", part).stdout

    def refusal(self, *parts):
        files = [self.write(f"{i}.json", part) for i, part in enumerate(parts)]
        return self.run_program("merge", *files, status=2).stderr

    def test_shards_add_up_in_any_order_and_any_files(self):
        first = self.write("a.json", self.shard("3/3") + self.shard("1/3"))
        second = self.write("b.json", "\ufeff" + self.shard("2/3").replace("\n", "\r\n"))
        for flags in ([], ["--json"]):
            whole = self.run_program("solve", CELLAR, "--count", "--max-loop", 9, *flags)
            self.assertEqual(self.run_program("merge", second, first, *flags).stdout, whole.stdout)

    def test_a_shard_without_wins_succeeds_and_the_merge_says_no(self):
        part = self.shard("1/1", self.write("a.level", SEALED))
        self.assertEqual(self.ask("merge", "-", input=part, status=1)["wins"], 0)

    def test_refuses_all_but_a_whole_set(self):
        one, two = self.shard("1/2"), self.shard("2/2")
        self.assertIn("1 of 2 shards is missing: 2", self.refusal(one))
        self.assertIn("shard 1/2 is repeated", self.refusal(one, two, one))
        self.assertIn("'of' differs", self.refusal(one, self.shard("2/3")))
        self.assertIn("'max_loop' differs", self.refusal(one, self.shard("2/2", max_loop=8)))
        edited = self.write("b.level", CELLAR.read_text().replace("#e.", "#.e"))
        self.assertIn("'level' differs", self.refusal(one, self.shard("2/2", edited)))
        self.assertIn("not a whole shard", self.refusal(one, two[:-9]))
        self.assertIn("empty", self.refusal(one, ""))
        self.assertIn("damaged", self.refusal(one, two.replace('"counted":[0', '"counted":[-1')))
        stopped = self.run_program("solve", CELLAR, "--count", "--max-loop", 20, "--shard", "2/2",
                                   "--timeout", "20ms", "--json", status=3).stdout
        self.assertIn("run that shard again", self.refusal(one, stopped))

    def test_reads_the_first_version_of_the_format(self):
        part = ('{"shard":{"command":"solve","version":"1.0.0","index":1,"of":1,'
                '"level":"00000000000000aa","commands":2,"max_loop":2},"counted":[0,2]}')
        self.assertEqual(self.ask("merge", "-", input=part)["by_length"], [0, 2])

    @unittest.skipUnless(shutil.which("parallel"), "needs GNU parallel")
    def test_works_with_gnu_parallel(self):
        parts = subprocess.run(["parallel", "--halt", "now,fail=1", "--quote", PROGRAM, "solve", CELLAR,
                                "--count", "--max-loop", "10", "--threads", "1", "--shard", "{}/4",
                                ":::", *"1234"], capture_output=True, text=True, check=True)
        self.assertEqual(self.ask("merge", "-", input=parts.stdout),
                         self.ask("solve", CELLAR, "--count", "--max-loop", 10))
