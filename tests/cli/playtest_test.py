from harness import ProgramTest

LOG = "playtest: 1\nlevel: square.level\n|name: Square\n|solution: right down\n|map:\n|@.\n|.X\n"


class Playtest(ProgramTest):
    def test_reports_rate_quitters_and_unintended_solutions(self) -> None:
        self.write("a.playtest", LOG + "try: 30 right\n")
        self.write("b.playtest", (LOG + "try: 75 down right\n").replace("\n", "\r\n"))
        self.assertEqual(self.run_program("playtest", "a.playtest", "b.playtest").stdout.splitlines(), [
            "square.level  Square",
            "  solved by 1 of 2 (50%) in a median of 1:15; tries: 2, hints: 0",
            "  1 gave up, and 1 played no further; last tries ended at 1,0",
            "  unintended, found by 1: down right"])

    def test_replays_on_todays_levels(self) -> None:
        self.write("a.playtest", LOG + "try: 75 down right\n")
        self.write("game/square.level", "map:\n@.\n#X\n#.\n")
        self.assertEqual(self.ask("playtest", "a.playtest", "--levels", "game")["levels"][0]["ways"][0]["cells"],
                         [[0, 0], [1, 0], [1, 1]])

    def test_a_broken_log_is_named_with_its_line(self) -> None:
        self.write("bad.playtest", LOG + "try: soon\n")
        self.assertIn("bad.playtest:8", self.run_program("playtest", "bad.playtest", status=2).stderr)
