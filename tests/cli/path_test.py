"""`path`, and `solve` in walk mode."""
from harness import ProgramTest

LATCH = """mode: walk
map:
#########
#@.l.q.X#
#########
legend:
l = plate channel=a action=latch
q = platform channel=a start=lowered
"""
TWO_STORIES = "mode: walk\nmap:\n~@a\n#.X\n"
YARD = "type octile\nheight 3\nwidth 5\nmap\n.@.@.\n.@.@.\n...@.\n"


def behind_toggles(start, end):
    """More states between the start and the end of a row than can be searched."""
    plates = [chr(0x100 + i) for i in range(60)]
    legend = "".join(f"{glyph} = plate channel=c{i}\n" for i, glyph in enumerate(plates))
    return f"mode: walk\nmap:\n{''.join(plates)}\n{start}{' ' * 58}.{end}\nlegend:\n! = spikes pattern=1\n{legend}"


class PathTest(ProgramTest):
    def test_finds_and_draws_a_way(self):
        level = self.write("a.level", LATCH)
        found = self.ask("path", level, "--to", "4,1")
        self.assertEqual(found, {"steps": 3, "commands": ["right"] * 3, "cells": [[x, 1] for x in range(1, 5)]})
        self.assertEqual(self.ask("path", level, "--from", "4,1", "--to", "7, 1")["steps"], 3)
        self.assertEqual(self.ask("path", level, "--to", "1,1")["cells"], [[1, 1]])
        self.assertIn("3 steps from 1,1 to 4,1", self.run_program("path", level, "--to", "4,1").stdout)

    def test_says_which_plate_raises_which_platform(self):
        level = self.write("a.level", LATCH)
        refused = self.ask("path", level, "--to", "7,1", status=1)
        self.assertEqual((refused["steps"], refused["cause"], refused["blocked_at"]), (None, [3, 1], [5, 1]))
        self.assertRegex(self.run_program("path", level, "--to", "7,1", status=1).stdout,
                         "plate at 3,1 .* platform at 5,1 is then raised")

    def test_a_villager_heads_for_an_exit(self):
        level = self.write("a.level", "map:\n@#&..X.&\n")
        self.assertEqual(self.ask("path", level, "--villager", 1)["cells"], [[x, 0] for x in range(2, 6)])
        self.assertEqual(self.ask("path", level, "--villager", 2)["steps"], 2)
        self.assertEqual(self.ask("path", level, "--villager", 1, "--to", "4,0")["steps"], 2)
        self.assertIn("leaves", self.ask("path", level, "--villager", 1, "--to", "6,0", status=1)["reason"])

    def test_refuses_bad_requests(self):
        level = self.write("a.level", LATCH)
        for words, cause in [(["--to", "0,0"], "in the wall"), (["--to", "40,1"], "off the map"),
                             (["--to", "-1,1"], "off the map"), (["--to", "3"], "X,Y"), ([], "--to"),
                             (["--villager", "1"], "no villager")]:
            self.assertIn(cause, self.run_program("path", level, *words, status=2).stderr)

    def test_reads_moving_ai_files(self):
        yard = self.write("yard.map", YARD)
        rows = self.write("yard.scen", "version 1\n0\tyard.map\t5\t3\t0\t0\t2\t0\t4.8\n")
        self.assertEqual(self.ask("path", yard, "--scen", rows), {"steps": [6]})
        self.assertEqual(self.ask("path", yard, "--from", "0,0", "--to", "2,0")["steps"], 6)
        self.assertIn("cut 4,0 off", self.run_program("path", yard, "--from", "0,0", "--to", "4,0", status=1).stdout)
        self.assertEqual(self.ask("solve", yard)["steps"], 4)

    def test_tells_a_renamed_map_from_another(self):
        rows = self.write("yard.scen", "version 1\n0\tyard.map\t5\t3\t0\t0\t2\t0\t6.0\n")
        self.assertEqual(self.ask("path", self.write("copy.map", YARD), "--scen", rows), {"steps": [6]})
        for top in ("...@.", ".@@@."):
            other = self.write("other.map", YARD.replace(".@.@.", top, 1))
            self.assertIn("is for the map 'yard.map'", self.run_program("path", other, "--scen", rows, status=2).stderr)

    def test_limits_are_not_mistaken_for_no_way(self):
        level = self.write("a.level", behind_toggles("@", "!X"))
        for limit in (["--memory", "8M"], ["--timeout", "0.05"]):
            self.assertIn("error", self.ask("path", level, "--to", "61,1", *limit, status=3))
            self.assertIn("error", self.ask("solve", level, *limit, status=3))

    def test_a_platform_that_nobody_can_work_is_seen_at_once(self):
        for end in ("AX#@", "AX#@a", "AaX#@"):
            level = self.write("a.level", behind_toggles("&", end))
            self.assertEqual(self.ask("path", level, "--villager", 1, "--memory", "8M", status=1)["blocked_at"], [60, 1])
        level = self.write("a.level", behind_toggles("@", "AaX!"))
        self.assertIsNone(self.ask("path", level, "--to", "62,1", "--memory", "8M", status=1)["steps"])

    def test_a_platform_that_another_works_is_waited_for(self):
        level = self.write("a.level", "map:\n&AX#pa#@\nlegend:\np = patrol loop=wait,wait,right\n")
        self.assertEqual(self.ask("path", level, "--villager", 1, "--to", "2,0")["steps"], 4)


class WalkTest(ProgramTest):
    def test_solves_and_counts_stories(self):
        found = self.ask("solve", self.write("a.level", TWO_STORIES))
        self.assertEqual((found["steps"], found["routes"]), (2, 2))
        refused = self.ask("solve", self.write("b.level", LATCH), status=1)
        self.assertEqual((refused["steps"], refused["solution"], refused["routes"]), (None, None, 0))

    def test_stories_are_counted_on_a_switch_maze(self):
        level = self.write("a.level", behind_toggles("@", "X" + "\n#" * 70).replace("\n! = spikes pattern=1", ""))
        self.assertEqual(self.ask("solve", level)["routes"], 1)
        self.assertEqual(self.ask("analyze", level)["routes"], 1)

    def test_explores_what_dooms_a_level(self):
        level = self.write("a.level", LATCH.replace("#@.l.q.X#", "#l.@.q.X#"))
        found = self.ask("solve", level, "--explore")
        self.assertEqual((found["states"], found["doomed"]), (9, 4))
        self.assertEqual(found["dooming_moves"][0]["commands"], ["left", "left"])
        self.assertIn("4 of its 9 states (44%)", self.run_program("solve", level, "--explore").stdout)
