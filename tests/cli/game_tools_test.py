"""The design tools on PuzzleScript games and Sokoban collections, as whole files."""
import re

from harness import ProgramTest

GAME = """title Ferry
noaction
{prelude}
OBJECTS

Background .
black

Flag f
yellow

Water w
blue

Player p
white

Wall #
grey

Crate c
brown

LEGEND

SOUNDS

COLLISIONLAYERS

Background
Flag, Water
Player, Wall, Crate

RULES

[ > Player | Crate ] -> [ > Player | > Crate ]
[ > Player | Water ] -> cancel
late [ Crate Water ] -> [ ] (loopwright sink)
{rule}

WINCONDITIONS

some Player on Flag

LEVELS

#####
#p.f#
#####

#######
#..w..#
#pcw.f#
#.cw..#
#.....#
#######

#######
#pcw.f#
#######
"""
CRATES = "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n"


class GameToolsTest(ProgramTest):
    def game(self, prelude="", rule=""):
        return self.write("game.txt", GAME.format(prelude=prelude, rule=rule))

    def test_tells_which_levels_need_each_rule(self):
        game = self.game()
        rules = {rule["name"]: rule for rule in self.ask("analyze", game)["rules"]}
        self.assertEqual(rules["sink"]["uses"], ["unused", "bypassed", "needed"])
        self.assertEqual([rule["first_needed"] for rule in rules.values()], [3, None, 3])
        self.assertRegex(self.run_program("analyze", game).stdout, r"sink +\.o# +level 3")
        sink = self.ask("analyze", game, "--level", 2)["rules"][2]
        story = self.run_program("run", game, "--level", 2, *sink["example"]["commands"]).stdout
        self.assertNotIn("sink", story)

    def test_a_suggestion_shuts_a_cheese_in_the_game_itself(self):
        text = GAME.format(prelude="", rule="").replace("#######\n#..w", "(loopwright requires: sink)\n#######\n#..w")
        game = self.write("game.txt", text)
        self.assertEqual(self.ask("check", game, status=1)["failed"], 1)
        self.run_program("suggest", game, "--level", 2, "--apply", 1)
        self.assertEqual(self.ask("check", game)["passed"], 3)
        self.assertEqual(game.read_text().split("LEVELS")[0], text.split("LEVELS")[0])

    def test_generates_into_the_game_under_its_own_keys(self):
        for prelude, length in ("", "--steps=8"), ("(loopwright\nmode: loop\nbudget: 30\ncommands: up right down=2 cw)", "--loop=3"):
            game = self.game(prelude)
            before = game.read_text()
            self.run_program("generate", "--like", game, "--level", 3, length, "--size=7x6", "--count=2", "--effort=1", "-o", game)
            self.assertIn(before.split("LEVELS")[1], game.read_text())
            self.assertEqual(self.ask("check", f"{game}#4", f"{game}#5")["passed"], 2)

    def test_adds_nothing_to_a_file_that_is_no_game(self):
        notes = self.write("notes.txt", "shopping\n")
        self.run_program("generate", "--like", self.game(), "--level", 3, "-o", notes, status=2)
        self.assertEqual(notes.read_text(), "shopping\n")

    def test_curates_by_the_games_own_objects(self):
        levels = self.ask("curate", self.game())["levels"]
        self.assertEqual([level["introduces"] for level in levels], [["flag"], ["water", "crate"], []])

    def test_a_contact_sheet_has_the_games_own_sprites(self):
        self.run_program("render", self.game(), "--level", 2, "--out", "one.svg")
        self.run_program("render", self.game(), "--out", "all.svg")
        one, all = (set(re.findall(r'<symbol.*?</symbol>', (self.folder / name).read_text(), re.DOTALL))
                    for name in ("one.svg", "all.svg"))
        self.assertTrue(one and one <= all)

    def test_a_bundle_holds_the_rules_once(self):
        self.run_program("pack", self.game(), "--out", "game.pack")
        self.assertEqual((self.folder / "game.pack").read_text().count("COLLISIONLAYERS"), 1)
        self.assertEqual(self.ask("pack", "game.pack"), self.ask("pack", "game.txt"))
        broken = self.write("b.pack", "pack: 1\nlevel: a.level\n|map:\nlevel: b.level\nsame: 2\n")
        self.assertIn("'same' takes", self.run_program("pack", broken, status=2).stderr)

    def test_chance_gets_its_message_and_no_verdict(self):
        game = self.game("(loopwright solution: right right)", "[ stationary Player ] -> [ randomDir Player ]")
        one = f"{game}#1"
        for words in (["solve", one], ["check", one], ["analyze", one], ["suggest", one], ["curate", game],
                      ["generate", "--like", one], ["export", game, "-o", "a.html"]):
            self.assertIn("chance on line", self.run_program(*words, status=2).stderr, words)
        self.assertEqual({level["result"] for level in self.ask("analyze", game)["levels"]}, {"invalid"})
        self.assertIn("chance on line", self.run_program("pack", game, "--coverage").stdout)

    def test_converts_whole_collections_and_single_levels(self):
        self.run_program("convert", self.write("a.xsb", CRATES), "b.sok")
        self.run_program("convert", "a.xsb", "b.sok", status=2)
        self.run_program("convert", "a.xsb", "--level", 1, "b.sok", "--force")
        self.assertEqual([self.ask("solve", f"b.sok#{n}")["steps"] for n in (1, 2, 3)], [1, 2, 1])
        self.run_program("convert", self.game(), "--level", 3, "one.txt")
        self.assertEqual(self.ask("solve", "one.txt")["steps"], 4)
        self.run_program("convert", "one.txt", "game.txt#1", "--force")
        self.assertEqual(self.ask("solve", "game.txt#1")["steps"], 4)
        self.run_program("convert", "one.txt", "one.tmx", status=2)

    def test_puts_sokoban_levels_into_a_game(self):
        text = GAME.format(prelude="", rule="").replace("some Player", "some Crate").replace("Flag", "Target")
        self.run_program("convert", self.write("a.xsb", CRATES), self.write("game.txt", text), "--force")
        self.assertEqual([self.ask("solve", f"game.txt#{n}")["steps"] for n in (4, 5)], [1, 2])

    def test_a_fixed_object_is_used_when_a_rule_names_it(self):
        text = GAME.format(prelude="", rule="[ > Player | Spring | ] -> [ | Spring | Player ]")
        text = text.replace("LEGEND", "Spring s\ngreen\n\nLEGEND").replace("Wall, Crate", "Wall, Crate, Spring")
        game = self.write("game.txt", text + "\n######\n#ps.f#\n######\n")
        mechanics = {each["name"]: each["bypassed"] for each in self.ask("analyze", game, "--level", 4)["mechanics"]}
        self.assertIs(mechanics["spring"], False)
        self.assertNotIn("wall", mechanics)
