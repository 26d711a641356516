"""What docs/campaign.md promises."""
from collections import defaultdict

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

    def test_every_level_states_its_point_and_a_shortest_solution(self):
        for path in CAMPAIGN.glob("*.level"):
            with self.subTest(path.name):
                stated = keys(path.read_text())
                self.assertLessEqual({"name", "hint", "point", "solution", "routes", "requires"},
                                     set(stated))
                self.assertLessEqual(int(stated["routes"]), 3)
                solved = self.ask("solve", path, "--threads", 1)
                shortest = solved["steps"] if "steps" in solved else len(solved["shortest"]["loop"])
                self.assertEqual(shortest, len(stated["solution"].split()))

    def test_every_mechanic_has_a_run_of_levels_and_returns(self):
        chapters = defaultdict(list)
        for level in self.ask("pack", "--coverage")["levels"]:
            for mechanic in level["mechanics"]:
                chapters[mechanic].append(level["chapter"])
        self.assertGreater(len(chapters), 10)
        for mechanic, places in chapters.items():
            with self.subTest(mechanic):
                self.assertGreaterEqual(len(places), 3)
                self.assertGreater(places[-1], places[0])
