import json
import os
import pty
import re
import subprocess

from harness import PROGRAM, ProgramTest

LEVEL = "loop: 2\nbudget: 9\nmap:\n@..\n#..\n##e\n"


class RunTest(ProgramTest):
    def test_json_of_a_win_and_a_loss(self):
        won = self.ask("run", "-", "RIGHT,", "down", input=LEVEL)
        self.assertEqual([won[key] for key in ("outcome", "reason", "ticks", "player")], ["win", None, 4, [2, 2]])
        self.assertEqual([e["from"] for e in won["events"] if e["type"] == "death"], [[2, 2]])
        lost = self.ask("run", "-", "up", input=LEVEL, status=1)
        self.assertEqual([lost[key] for key in ("outcome", "reason", "ticks")], ["loss", "budget_exhausted", 9])

    def test_trace_has_colour_only_on_a_terminal(self):
        path = self.write("a.level", LEVEL)
        text = self.run_program("run", path, "right", "down").stdout
        self.assertIn("the enemy is killed by the hero at 2,2", text)
        self.assertIn("Won after 4 ticks", text)
        self.assertNotIn("\033", text)
        ours, theirs = pty.openpty()
        environment = {key: value for key, value in os.environ.items() if key != "NO_COLOR"}
        subprocess.run([PROGRAM, "run", path, "right", "down"], stdout=theirs, check=True, env=environment)
        self.assertIn(b"\033[", os.read(ours, 4096))
        os.close(ours), os.close(theirs)

    def test_bad_input_names_the_place_and_a_fix(self):
        self.write("a.level", "loop: 2\n budgt: 9\nmap:\n@e\n")
        self.assertEqual(self.run_program("run", "a.level", "up", status=2).stderr,
                         "a.level:2:2: unknown key 'budgt'; did you mean 'budget'?\n")
        self.assertEqual(self.ask("run", "a.level", "up", status=2)["error"]["code"], "unknown_name")

    def test_a_solution_that_no_longer_fits_fails_only_check(self):
        for header, why in [("loop: 1\nsolution: right right", "allows 1"),
                            ("commands: right right\nloop: 1\nsolution: up", "not among")]:
            self.write("a.level", header + "\nmap:\n@.e\n")
            self.assertEqual(self.ask("solve", "a.level", "--count")["by_length"], [1])
            self.assertIn(why, self.run_program("check", "a.level", status=1).stdout)
            self.assertIn("stated solution", self.run_program("suggest", "a.level", status=1).stdout)

    def test_bad_command_lines(self):
        self.write("a.level", LEVEL)
        for words, advice in [(["run", "a.level"], "at least one"), (["run", "a.level", "up", "up", "up"], "allows 2"),
                              (["run", "a.level", "wait"], "not among"), (["run", "a.level", "rihgt"], "'right'"),
                              (["run", "missing.level", "up"], "No such file"), (["run", ".", "up"], "directory"),
                              (["rnu"], "'run'"), (["run", "--jsno"], "'--json'"), (["run"], "too few"),
                              (["run", "a.level", "up", "--threads", "0"], "--threads"),
                              (["run", "a.level", "up", "--timeout", "soon"], "--timeout"),
                              (["run", "a.level", "up", "--memory", "-1"], "--memory")]:
            with self.subTest(words):
                self.assertIn(advice, self.run_program(*words, status=2).stderr)

    def test_file_names_stay_text(self):
        self.assertNotIn("\033", self.run_program("run", "\033[2J.level", "up", status=2).stderr)

    def test_every_command_has_help_with_examples(self):
        self.assertRegex(self.run_program("--version").stdout, r"^loopwright \d+\.\d+\.\d+\n$")
        listed = self.run_program("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
        for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
            self.assertIn(f"loopwright {name}", self.run_program(name, "--help").stdout.split("Examples:")[1])

    def test_an_endless_run_keeps_to_its_limits(self):
        rhythms = "".join(f"{glyph} = spikes pattern={'0' * period}1\n" for glyph, period in zip("pqrs", (210, 222, 226, 228)))
        self.write("a.level", f"ticks: 1000000000\nmap:\n@.#epqrs\nlegend:\n{rhythms}")
        self.assertIn("memory", self.run_program("run", "a.level", "up", "--json", "--memory", "4", status=3).stderr)
        self.assertIn("time", self.run_program("run", "a.level", "up", "--timeout", "50ms", status=3).stderr)

    def test_a_loop_that_circles_under_a_large_budget_ends_at_once(self):
        self.write("a.level", "budget: 999999999\ncommands: right left=2\nmap:\n@.#X\n")
        run = json.loads(self.run_program("run", "a.level", "right", "left", "--json", "--timeout", "5", status=1).stdout)
        self.assertEqual((run["reason"], run["ticks"], run["cost"], run["player"], run["circles"]),
                         ("budget_exhausted", 666666666, 999999999, [0, 0], True))
        told = self.run_program("run", "a.level", "right", "left", "--timeout", "5", status=1).stdout
        self.assertIn("after 666666666 ticks", told)
        self.assertIn("round in circles", told)
