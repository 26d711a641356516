"""check, analyze and suggest, as a designer or a CI job runs them."""
import unittest
import xml.etree.ElementTree as xml

from harness import PROJECT, ProgramTest

ROOM = "; my room\nloop: 2\ncommands: right down\n\nmap:\n####\n#@.#\n#.X#\n####\n"
JAM = PROJECT.parent / "shared" / "levels" / "jam"


class DifficultyTest(ProgramTest):
    def test_watching_a_villager_leave_adds_nothing(self):
        levels = [self.write(f"{way}.level", f"mode: walk\nmap:\n@a#&A{'.' * way}X\n") for way in (1, 30)]
        near, far = (self.ask("analyze", level) for level in levels)
        self.assertEqual(far["shortest"] - near["shortest"], 29)
        self.assertEqual(near["difficulty"], far["difficulty"])
        self.assertEqual(far["near_misses"], 0)


class HardWalkTest(ProgramTest):
    def test_a_plainly_dead_level_gets_its_reason(self):
        level = self.write("a.level", "mode: walk\nmap:\no..\n.@t\nlegend:\nt = target\n")
        for command in "check", "analyze", "solve":
            self.assertIn("the crate at 0,0", self.run_program(command, level, status=1).stdout)

    def test_the_exit_is_known_to_be_needed_however_many_states_there_are(self):
        rows = "@.......\n" + ".o.o.o..\n........\n" * 3 + ".......X\n"
        level = self.write("a.level", f"mode: walk\nrequires: exit\nmap:\n{rows}")
        self.run_program("check", level, "--memory", "16M")


class IntentTest(ProgramTest):
    def test_nothing_that_is_required_is_suggested_away(self):
        level = self.write("a.level", "loop: 3\nrequires: cw\ncommands: right down cw\nmap:\n@..\n...\n..X\n")
        for suggestion in self.ask("suggest", level, "--top", 20)["suggestions"]:
            self.assertRegex(suggestion["level"], "commands:.* cw")

    def test_a_happening_that_analyze_prints_can_be_required(self):
        text = "mode: walk\nsolution: right right\nmap:\n@1#1X\n.....\n"
        level = self.write("a.level", text)
        line = "requires: the hero is teleported by a portal"
        self.assertRegex(self.run_program("analyze", level).stdout, line + " +a win does without it")
        first = self.ask("analyze", level)["happenings"][0]
        self.assertEqual(("requires: " + first["requires"], first["bypassed"]), (line, True))
        level = self.write("a.level", f"{line}\n{text}")
        fault, = self.ask("check", level, status=1)["levels"][0]["check"]["faults"]
        self.assertEqual(fault["example"]["commands"], first["example"]["commands"])

    def test_a_shortcut_is_named(self):
        level = self.write("a.level", "mode: walk\nroutes: 1\nsolution: down right right up\nmap:\n@.X\n...\n")
        fault, = self.ask("check", level, status=1)["levels"][0]["check"]["faults"]
        self.assertEqual((fault["type"], fault["example"]["commands"]), ("shortcut", ["right"] * 2))
        analysis = self.ask("analyze", level)
        self.assertEqual((analysis["shortcut"], analysis["ways"][0]["intended"]), (2, False))

    def test_what_was_found_is_printed_when_stopped(self):
        level = self.write("a.level", "loop: 8\nroutes: 900000\nsolution: up\nmap:\n"
                           "@......\n.......\n...e...\n.......\n.......\n")
        said = self.run_program("check", level, "--memory", 0.15, status=3).stdout
        self.assertIn("a stated solution does not win", said)
        self.assertIn("stopped while checking the count of routes", said)
        self.assertIn("A shortest:", self.run_program("analyze", level, "--memory", 0.15, status=3).stdout)


class CheckTest(ProgramTest):
    def test_a_folder_means_every_level_below_it(self):
        self.write("levels/good.level", "routes: 2\n" + ROOM)
        self.assertIn("1 passed", self.run_program("check", "levels").stdout)
        self.write("levels/deep/loose.level", "routes: 1\nsolution: right down\n" + ROOM)
        said = self.run_program("check", "levels", status=1).stdout
        self.assertIn("loose.level: 2 routes win", said)
        self.assertIn("down right wins in 2 ticks", said)

    def test_a_failing_solution_is_explained(self):
        self.write("a.level", "solution: right\nmap:\n@pX\n...\nlegend:\np = spikes pattern=1\n")
        self.assertIn("spikes at 1,0", self.run_program("check", "a.level", status=1).stdout)

    def test_bad_input_outranks_failure_and_hides_nothing(self):
        self.write("a.level", "lop: 3\n" + ROOM)
        self.write("b.level", "map:\n@#X\n")
        report = self.ask("check", "a.level", "b.level", status=2)
        self.assertEqual([entry["check"]["result"] for entry in report["levels"]], ["invalid", "failed"])
        self.assertEqual(report["levels"][0]["error"]["line"], 1)

    def test_a_stopped_search_is_neither_passed_nor_failed(self):
        self.write("a.level", ROOM)
        report = self.ask("check", "a.level", "--memory", "0.0001", status=3)
        self.assertEqual((report["passed"], report["failed"], report["stopped"]), (0, 0, 1))

    def test_running_out_of_time_in_a_forecast_is_not_bad_input(self):
        plates = [chr(0x100 + i) for i in range(60)]
        legend = "".join(f"{glyph} = plate channel=c{i}\n" for i, glyph in enumerate(plates))
        self.write("a.level", f"mode: walk\nmap:\n@#&{''.join(plates)}!X\nlegend:\n! = spikes pattern=1\n{legend}")
        for command in ("check", "analyze", "suggest"):
            self.assertIn("out of time", self.run_program(command, "a.level", "--timeout", "0.05", status=3).stderr)

    def test_junit_keeps_names_as_text(self):
        self.write("set/<a & \"b\">.level", "requires: cw\n" + ROOM)
        self.write("set/fine.level", ROOM)
        self.write("set/junk.level", "junk")
        self.run_program("check", "set", "--junit", "report.xml", status=2)
        suite = xml.parse(self.folder / "report.xml").find("testsuite")
        self.assertEqual([suite.get(key) for key in ("tests", "failures", "errors")], ["3", "1", "1"])
        failed = suite.find("testcase[failure]")
        self.assertEqual(failed.get("name"), 'set/<a & "b">.level')
        self.assertIn("without cw: right down", failed.find("failure").text)

    def test_junit_never_replaces_a_level(self):
        first = self.write("a.level", ROOM)
        self.write("b.level", ROOM)
        self.run_program("check", "--junit", "a.level", "b.level", status=2)
        self.assertEqual(first.read_text(), ROOM)


class AnalyzeTest(ProgramTest):
    def test_the_report(self):
        self.write("a.level", "solution: right down\n" + ROOM.replace("#.X#", "#~X#"))
        report = self.ask("analyze", "a.level")
        self.assertEqual([way["intended"] for way in report["ways"]], [False, True])
        self.assertEqual(report["heat"][1], [0, 2, 1, 0])
        self.assertIn({"cell": [1, 2], "piece": "crumble", "need": "none"}, report["pieces"])
        self.assertEqual(report["limits"]["budget"]["tightest"], 2)
        said = self.run_program("analyze", "a.level").stdout
        self.assertIn("The stated solution never touches crumble", said)
        self.assertRegex(said, r"(?s)computed with a modelled player.*To work out: \d.*To guess: \d")

    def test_a_level_that_cannot_be_won(self):
        self.write("a.level", "map:\n@#X\n")
        self.assertEqual(self.ask("analyze", "a.level", status=1)["routes"], 0)


class SuggestTest(ProgramTest):
    def test_nothing_is_written_unless_asked(self):
        level = self.write("a.level", ROOM)
        other = self.write("b.level", "mine")
        self.assertIn("1. add wall", self.run_program("suggest", "a.level").stdout)
        self.run_program("suggest", "a.level", "--apply", 1, "--out", "b.level", status=2)
        self.run_program("suggest", "a.level", "--apply", 99, status=2)
        self.run_program("suggest", "a.level", "--apply", 1, "--memory", "0.0001", status=3)
        self.assertEqual((level.read_text(), other.read_text()), (ROOM, "mine"))

    def test_apply_writes_the_numbered_suggestion(self):
        level = self.write("a.level", ROOM)
        second = self.ask("suggest", "a.level")["suggestions"][1]
        self.run_program("suggest", "a.level", "--apply", 2)
        self.assertEqual(level.read_text(), second["level"])
        self.assertIn("; my room", level.read_text())
        self.assertEqual(self.ask("suggest", "a.level")["verdict"], "already_tight")

    def test_mistakes_in_the_options(self):
        self.write("a.level", ROOM)
        for options in (["--harder", "--easier"], ["--depth", 0], ["--depth", 4], ["--out", "b.level"]):
            self.run_program("suggest", "a.level", *options, status=2)
        self.assertIn("'spikes'", self.run_program("suggest", "a.level", "--with", "spiks", status=2).stderr)


@unittest.skipUnless(JAM.is_dir(), "the jam levels are not beside the project")
class JamTest(ProgramTest):
    def test_one_wall_tightens_levels_5_7_and_9(self):
        for name in ("05", "07", "09"):
            best = self.ask("suggest", JAM / f"{name}.level")["suggestions"][0]
            changes = [(change["type"], change["text"]) for change in best["changes"]]
            self.assertEqual((best["routes"], changes), (1, [("add", "wall")]))

    def test_level_5_can_be_won_without_turning(self):
        self.write("5.level", "requires: cw|ccw|flip\n" + (JAM / "05.level").read_text())
        fault = self.ask("check", "5.level", status=1)["levels"][0]["check"]["faults"][0]
        self.assertFalse({"cw", "ccw", "flip"} & set(fault["example"]["commands"]))
        self.run_program("run", "5.level", *fault["example"]["commands"])
