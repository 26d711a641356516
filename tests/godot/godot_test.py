"""Runs the add-on in real, headless Godot. ctest sets GODOT, GODOT_PROJECT and LOOPWRIGHT."""
import json
import os
import random
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[1]
LOOSE = "name: Loose\nloop: 3\nroutes: 1\nsolution: right down\n\nmap:\n@..\n...\n..e\n"


def loopwright(*arguments: object) -> str:
    return subprocess.run([os.environ["LOOPWRIGHT"], *map(str, arguments)], capture_output=True, text=True).stdout


def case_for(path: Path) -> dict:
    report = json.loads(loopwright("solve", path, "--json"))
    keys = ["steps", "routes"] if "steps" in report else ["wins", "by_length", "routes"]
    return {"text": path.read_text(), "answer": {key: report[key] for key in keys}}


def random_arena(dice: random.Random) -> str:
    width, height = dice.randint(3, 6), dice.randint(3, 5)
    pieces = "@" + "e" * dice.randint(1, 3) + dice.choice(["", "11"]) + dice.choice(["", "!!"])
    cells = list(pieces) + dice.choices("...#", k=width * height - len(pieces))
    dice.shuffle(cells)
    rows = ["".join(cells[y * width:(y + 1) * width]) for y in range(height)]
    keys = dice.choice(["", "budget: 12\ncommands: up down left right cw=2 ccw=0 flip\n", "ticks: 15\n",
                        "commands: up left right cw\n"])
    return f"loop: 5\n{keys}map:\n" + "\n".join(rows) + "\n"


class GodotCase(unittest.TestCase):
    """Each class has a copy of the built project, with the tests inside."""

    @classmethod
    def setUpClass(cls) -> None:
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.home = Path(folder.name)
        cls.project = cls.home / "project"
        shutil.copytree(os.environ["GODOT_PROJECT"], cls.project)
        shutil.copytree(HERE, cls.project / "tests", ignore=shutil.ignore_patterns("editor"))
        levels = cls.project / "levels"
        levels.mkdir()
        (levels / "loose.level").write_text(LOOSE)
        (levels / "broken.level").write_text("map:\n@.§\n")
        loopwright("convert", levels / "loose.level", levels / "loose.tres")

    @classmethod
    def godot(cls, *arguments: str) -> subprocess.CompletedProcess:
        private = {f"XDG_{name}_HOME": str(cls.home / name) for name in ("DATA", "CONFIG", "CACHE")}
        return subprocess.run([os.environ["GODOT"], "--headless", "--no-header", *arguments], cwd=cls.project,
                              env={**os.environ, **private}, capture_output=True, text=True, timeout=180)

    def assert_clean(self, done: subprocess.CompletedProcess) -> None:
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr[-3000:])
        self.assertNotRegex(done.stderr, "leaked|still in use|Parse Error|unclaimed")


class AddOnTest(GodotCase):
    @classmethod
    def setUpClass(cls) -> None:
        super().setUpClass()
        shutil.copytree(HERE / "editor", cls.project / "addons/dock_test")
        settings = cls.project / "project.godot"
        usual = settings.read_text()
        settings.write_text(usual.replace('plugin.cfg"', 'plugin.cfg", "res://addons/dock_test/plugin.cfg"'))
        (cls.project / "levels/one.pack").write_text("pack: 1\ntitle: One\n\nchapter: Only\nlevel: loose.level\n")
        studio = PROJECT / "tests/formats/game"
        shutil.copytree(studio / "scripts", cls.project / "scripts")
        shutil.copytree(studio / "scenes", cls.project / "scenes")
        (cls.project / "levels/two.xsb").write_text("#####\n#@$.#\n#####\n\n#####\n#$@.#\n#####\n")
        (cls.project / "rows").mkdir()
        (cls.project / "rows/walled.row").write_text("@#X\n")
        (cls.project / "rows/open.tscn").write_text('[gd_scene format=3]\n[node name="Open" type="Node"]\nmetadata/row = "@.X"\n')
        shutil.copytree(studio / "levels", cls.project / "studio")
        loopwright("convert", studio / "levels/yard.tres", cls.home / "yard.level")
        shutil.copy(cls.home / "yard.level", cls.project / "studio/yard.txt")
        cls.editor = cls.godot("--editor")
        settings.write_text(usual)  # Without the rules that the dock's test chose.
        cls.godot("--import")

    def suite(self, name: str) -> None:
        done = self.godot("-s", f"tests/suites/{name}.gd")
        self.assert_clean(done)
        self.assertRegex(done.stdout, "passed [1-9]")

    def test_agreement(self) -> None:
        dice = random.Random(6)
        arenas = []
        for _ in range(30):
            (self.home / "arena.level").write_text(random_arena(dice))
            arenas.append(case_for(self.home / "arena.level"))
        self.assertGreater(sum(case["answer"]["wins"] > 0 for case in arenas), 15)
        campaign = [case_for(path) for path in sorted((PROJECT / "levels/campaign").rglob("*.level"))[::4]]
        (self.project / "cases.json").write_text(json.dumps({"arenas": arenas, "campaign": campaign}))
        self.suite("agreement")

    def test_requests_get_the_command_lines_reports(self) -> None:
        table = json.loads(Path(shutil.copy(PROJECT / "tests/service/requests.json", self.project)).read_text())
        self.suite("requests")
        answers = json.loads((self.project / "answers.json").read_text())
        for row, answer in zip(table["requests"], answers, strict=True):
            words = [row["request"], *(f"--{option}" for option in row["options"]), "--json"]
            done = subprocess.run([os.environ["LOOPWRIGHT"], *words, *([] if row["request"] == "kinds" else ["-"])],
                                  input=table["levels"][row["level"]], capture_output=True, text=True)
            report = json.loads(done.stdout)
            report = report["levels"][0]["check"] if row["request"] == "check" else report
            del answer["message"]
            self.assertEqual(answer, {**report, "status": done.returncode}, row)

    def test_classes(self) -> None:
        self.suite("classes")

    def test_own_rules(self) -> None:
        self.suite("own_rules")

    def test_frames(self) -> None:
        self.suite("frames")

    def test_files(self) -> None:
        self.suite("files")

    def test_playing(self) -> None:
        self.suite("playing")

    def test_themes(self) -> None:
        shutil.copytree(PROJECT / "levels/low-tide", self.project / "low-tide")
        self.suite("themes")

    def test_quitting(self) -> None:
        self.suite("quitting")

    def test_dock(self) -> None:
        self.assert_clean(self.editor)
        self.assertNotIn("SCRIPT ERROR", self.editor.stderr)
        self.assertEqual(set(re.findall(r"^ERROR: (\S+)", self.editor.stderr, re.M)), {"res://levels/broken.level:2:3:"})
        report = json.loads(loopwright("suggest", self.project / "levels/loose.level", "--json"))
        routes, fewer = report["routes"], report["suggestions"][0]["routes"]
        loose = f"Fails .* {routes} routes, by .* drawn {routes}"
        steps = [f"opened: .*{loose}", f"tightened: .*Leaves {fewer} route", f"applied: .* drawn {fewer}$",
                 f"undone: .*{loose}"] * 2
        steps += ["Harder: .*Leaves difficulty", "Easier: .*(Leaves difficulty|No edit)",
                  "broken: .*Invalid . 2:3", "layer: Ground . Passes", "painted: Ground . Fails",
                  "closed scene: .*cellar.tscn.*route", "scene: .*Cellar.*route",
                  "collection: .*two.xsb.*Fails", "reader: walled.row . Fails",
                  f"own rules: .*arena.gd.*{loose}", "quitting"]
        edits = re.findall("^SCENE (.*?): (.*)", self.editor.stdout, re.M)
        self.assertEqual({outcome for _, outcome in edits}, {"applied true, undone true"}, edits)
        self.assertLessEqual(4, len(edits))
        self.assertEqual(re.findall("^PACK (.*)", self.editor.stdout, re.M), ["follows its level"] * 2)
        shown = re.findall("^DOCK (.*)", self.editor.stdout, re.M)
        self.assertEqual(len(shown), len(steps), self.editor.stdout)
        for line, pattern in zip(shown, steps):
            self.assertRegex(line, pattern)
        self.assertEqual((self.project / "levels/loose.level").read_text(), LOOSE)

    def test_checking_without_the_editor(self) -> None:
        for paths, status in (["levels/loose.tres"], 1), (["levels"], 2), (["addons"], 2):
            self.assertEqual(self.godot("-s", "addons/loopwright/check.gd", "--", *paths).returncode, status)
        done = self.godot("-s", "addons/loopwright/check.gd", "--", "--reader=tests/reader.gd", "rows", "levels/two.xsb")
        self.assertEqual(re.findall(r"^\w+/(.*)", done.stdout, re.M),
                         ["open.tscn: passed", "walled.row: failed", "two.xsb#1: passed", "two.xsb#2: failed"])


class DocsTest(GodotCase):
    """Saves each block that begins with a file's name, and runs each `$ godot` line, in a project never opened."""

    def test_examples(self) -> None:
        commands = 0
        for page in "godot.md", "godot-own-rules.md":
            for block in re.findall(r"^```\S+\n(.*?)^```", (PROJECT / "docs" / page).read_text(), re.M | re.S):
                first, _, rest = block.partition("\n")
                if named := re.fullmatch(r"[#;] (\S+\.\w+)(, continued)?", first):
                    with open(self.project / named[1], "a" if named[2] else "w") as file:
                        file.write(rest)
                elif first.startswith("$ godot --headless "):
                    done = self.godot(*shlex.split(first)[3:])
                    self.assertEqual((done.stdout, done.stderr), (rest, ""), first)
                    commands += 1
        self.assertGreaterEqual(commands, 4)
