from harness import ProgramTest

HALL = "name: Hall\nloop: 1\nsolution: right\n\nmap:\n@..X\n"
STAIR = "name: Stair\nloop: 2\n\nmap:\n@.\n .e\n"


class PackTest(ProgramTest):
    def files(self, *words):
        chapters = self.ask("pack", *words)["chapters"]
        return [level["file"] for chapter in chapters for level in chapter["levels"]]

    def setUp(self):
        super().setUp()
        self.write("game/10.level", HALL)
        self.write("game/9.level", STAIR)

    def test_a_folder_is_its_pack_or_else_its_levels(self):
        self.assertEqual(self.files("game/"), ["9.level", "10.level"])
        self.assertEqual(self.ask("pack", "game")["title"], "game")
        self.assertEqual(self.files("game/9.level"), ["9.level"])
        self.write("game/one.pack", "pack: 1\nlevel: 10.level\n")
        self.assertEqual(self.files("game"), ["10.level"])
        self.write("game/two.pack", "pack: 1\nlevel: 9.level\n")
        self.assertIn("name one", self.run_program("pack", "game", status=2).stderr)

    def test_a_bundle_stands_alone_and_unpacks(self):
        self.run_program("pack", "game", "--out", "all.pack")
        self.run_program("check", "all.pack")
        self.run_program("run", "all.pack/10.level", "right")
        self.run_program("pack", "all.pack", "--out", "copy")
        self.assertEqual((self.folder / "copy/10.level").read_text(), HALL)
        self.assertEqual(self.ask("pack", "copy"), self.ask("pack", "game"))

    def test_nothing_is_written_when_one_file_is_in_the_way(self):
        mine = self.write("copy/10.level", "mine")
        self.run_program("pack", "game", "--out", "copy", status=2)
        self.assertEqual(list(mine.parent.iterdir()), [mine])
        self.assertEqual(mine.read_text(), "mine")

    def test_errors_name_the_file_at_fault(self):
        self.write("game/one.pack", "pack: 1\nlevel: bad.level\n")
        self.assertIn("bad.level", self.run_program("pack", "game", status=2).stderr)
        self.write("game/bad.level", "budgt: 3\n")
        self.assertIn("bad.level:1:1", self.run_program("pack", "game", status=2).stderr)

    def test_check_names_a_level_that_never_opens(self):
        self.write("game/one.pack", "pack: 1\nlevel: 9.level\nneeds: 10.level\nlevel: 10.level\n")
        for path in "game", "game/one.pack":
            self.assertIn("one.pack:2:1: '9.level' never opens",
                          self.run_program("check", path, status=2).stderr)

    def test_curate_writes_a_pack_and_its_coverage(self):
        report = self.ask("curate", "game", "--title", "Two", "--out", "best")
        self.assertEqual([level["name"] for level in report["levels"]], ["Hall", "Stair"])
        self.assertEqual(self.files("best"), ["10.level", "9.level"])
        self.assertIn("| Stair |", (self.folder / "best/coverage.md").read_text())
        self.run_program("curate", "game", "--out", "best", status=2)
        self.run_program("curate", "game", "--count", "3", status=1)
