"""Suggestions that a designer would take."""
from harness import ProgramTest

DETOUR = "mode: walk\nroutes: 1\nsolution: up up right right right down down\nmap:\n"
FORK = "loop: 2\nmap:\n@..#\n....\n..X.\n"


class SuggestTest(ProgramTest):
    def suggest(self, text, *options, status=0):
        self.write("a.level", text)
        return self.ask("suggest", "a.level", *options, status=status)

    def changes(self, report):
        return [change for found in report["suggestions"] for change in found["changes"]]

    def expect_mended(self, report):
        self.write("mended.level", report["suggestions"][0]["level"])
        self.run_program("check", "mended.level")

    def test_a_shortcut_is_shut_and_the_stated_route_is_kept_and_quoted(self):
        report = self.suggest(DETOUR + "......\n.##.#.\n@..X#.\n")
        self.assertEqual(report["shortcut"], 4)
        self.expect_mended(report)
        route = [[0, 2], [0, 1], [0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [3, 2]]
        for found in report["suggestions"]:
            self.assertEqual(found["best"]["cells"], route)

    def test_a_plainly_dead_level_is_told_why(self):
        report = self.suggest("mode: walk\nmap:\no..\n.@t\nlegend:\nt = target\n", status=1)
        self.assertIn("the crate at 0,0 can never", report["reason"])

    def test_a_wide_shortcut_is_shut_by_walls_that_add_up(self):
        report = self.suggest("mode: walk\nroutes: 1\nsolution: up up up right right right right down down down\n"
                              "map:\n.....#\n.###.#\n.....#\n@...X.\n......\n")
        self.assertEqual(len(report["suggestions"][0]["changes"]), 3)
        self.expect_mended(report)

    def test_a_stated_loop_does_not_bump_along_another_route(self):
        report = self.suggest("solution: right down\n" + FORK, "--top", 20)
        for found in report["suggestions"]:
            self.assertEqual(found["best"]["cells"], [[0, 0], [1, 0], [1, 1], [2, 1], [2, 2]])

    def test_the_hero_and_exit_move_only_if_nothing_else_works(self):
        free = self.changes(self.suggest(FORK, "--top", 20))
        self.assertFalse({"player", "exit"} & {change["text"] for change in free})
        forced = self.changes(self.suggest("locked: wall loop budget commands\n" + FORK))
        self.assertTrue(forced)
        self.assertLessEqual({change["text"].split()[0] for change in forced}, {"player", "exit"})

    def test_locked_cells_stay_by_key_or_by_option(self):
        for report in (self.suggest("locked: 0, 0 - 1,2\n" + FORK), self.suggest(FORK, "--lock", "0,0-1,2")):
            cells = [change[end] for change in self.changes(report) for end in ("from", "to") if change[end]]
            self.assertTrue(cells)
            self.assertTrue(all(x > 1 for x, _ in cells))
        for lock, reason in [("9,9", "the map is 4x3"), ("1", "1,1 3,2-5,4"), ("exti", "'exit'")]:
            self.assertIn(reason, self.run_program("suggest", "a.level", "--lock", lock, status=2).stderr)

    def test_symmetric_walls_stay_symmetric(self):
        report = self.suggest("loop: 3\nmap:\n@.....\n.#..#.\n......\n...X..\n", "--top", 20)
        maps = [found["level"].split("map:\n")[1] for found in report["suggestions"] if found["group"] == "map"]
        self.assertTrue(maps)
        for row in "".join(maps).split():
            self.assertEqual([cell == "#" for cell in row], [cell == "#" for cell in reversed(row)])

    def test_easier_keeps_most_of_a_rescue(self):
        report = self.suggest("mode: walk\nmap:\n@......#&#\n######.#A#\na......#X#\n",
                              "--easier", "--top", 20)
        for found in report["suggestions"]:
            self.assertGreaterEqual(found["shortest"], report["shortest"] * 2 / 3)

    def test_harder_changes_the_wins(self):
        report = self.suggest("loop: 3\nmap:\n@...#.\n.#....\n...X..\n", "--harder", "--with", "ice,spikes", "--top", 60)
        before = self.ask("solve", "a.level")["by_length"]
        for found in report["suggestions"]:
            self.write("b.level", found["level"])
            if self.ask("solve", "b.level")["by_length"] == before:
                self.run_program("run", "a.level", *found["best"]["commands"], status=1)

    def test_suggestions_are_numbered_as_shown(self):
        self.write("a.level", "loop: 4\nmap:\n@....\n..#..\n.e...\n...e.\n")
        lines = self.run_program("suggest", "a.level", "--depth", 1).stdout.splitlines()
        numbers = [int(line[:3]) for line in lines if line[3:5] == ". " and line[:3].strip().isdigit()]
        self.assertGreater(len(numbers), 5)
        self.assertEqual(numbers, list(range(1, len(numbers) + 1)))
