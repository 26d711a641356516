"""What docs/campaign.md promises."""
from harness import PROJECT, ProgramTest

CAMPAIGN = PROJECT / "levels" / "campaign"


def keys(text):
    head = text.split("\nmap:")[0]
    return dict(line.split(": ", 1) for line in head.splitlines() if ": " in line)


class CampaignTest(ProgramTest):
    def test_it_passes_check(self):
        self.run_program("check", CAMPAIGN)

    def test_the_program_holds_every_level_of_the_folder(self):
        built_in = self.ask("pack")
        files = {level["file"]: level["text"]
                 for chapter in built_in["chapters"] for level in chapter["levels"]}
        self.assertEqual(files, {path.name: path.read_text() for path in CAMPAIGN.glob("*.level")})
        self.assertGreaterEqual(len(files), 60)
        self.assertTrue(built_in["intro"] and built_in["ending"])
        self.assertTrue(all(chapter["text"] for chapter in built_in["chapters"]))

    def test_every_level_has_a_point_and_no_clutter(self):
        for path in CAMPAIGN.glob("*.level"):
            with self.subTest(path.name):
                stated = keys(path.read_text())
                self.assertLessEqual({"name", "hint", "point", "solution", "routes"}, set(stated))
                analysis = self.ask("analyze", path, "--threads", 1)
                self.assertLessEqual(int(stated["routes"]), 3)
                self.assertEqual(analysis["shortest"], len(stated["solution"].split()))
                self.assertEqual([piece for piece in analysis["pieces"]
                                  if piece["need"] in ("none", "unknown")], [])

    def test_it_covers_every_mechanic_as_the_docs_say(self):
        levels = self.ask("pack", "--coverage")["levels"]
        used = {name for level in levels for name in level["mechanics"]}
        basics = {"floor", "wall", "player", "up", "right", "down", "left"}
        kinds = {kind["name"] for kind in self.ask("kinds")["kinds"] if kind["category"] != "goal"}
        self.assertEqual(kinds - basics - used, set())
        self.assertGreater(sum(level["routes"] == 1 for level in levels), len(levels) * 0.8)
        self.assertEqual(len({level["chapter"] for level in levels if level["mode"] == "walk"}), 2)
        self.assertIn(self.run_program("pack", "--coverage").stdout,
                      (PROJECT / "docs" / "campaign.md").read_text())
