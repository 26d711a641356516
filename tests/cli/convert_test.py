"""`convert`, and other commands on other tools' files; with the real Godot and Tiled."""
import json
import os
import re
import shutil
import struct
import subprocess
import sys
import unittest

from harness import PROJECT, ProgramTest

SAMPLES = PROJECT / "tests" / "formats"
SHARED = PROJECT.parent / "shared" / "levels" / "tres"
GODOT = os.environ.get("GODOT") or shutil.which("godot") or shutil.which("godot4")

LEVEL = """; Two ways in.
name: The "long" way <round> & back
loop: 3
budget: 30
solution: right

map:
 #####
#@>.X#
#1gp1#

legend:
g = guard facing=left
p = patrol loop=up,down + plate channel=far action=hold
"""

# Prints all that each resource holds and saves it again; ours also with an edit.
SCRIPT = """extends SceneTree
func dump(value: Variant) -> Variant:
\tif value is Array:
\t\treturn Array(value, TYPE_NIL, &"", null).map(dump)
\tif not value is Resource:
\t\treturn value
\tvar fields := {"script": value.get_script().resource_path}
\tfor property in value.get_property_list():
\t\tif property.usage & PROPERTY_USAGE_STORAGE and property.name != "script":
\t\t\tfields[property.name] = dump(value.get(property.name))
\treturn fields
func _init() -> void:
\tfor path in OS.get_cmdline_user_args():
\t\tvar level: Resource = load(path)
\t\tprint("HOLDS ", JSON.stringify(dump(level)))
\t\tResourceSaver.save(level, path.get_basename() + "_again.tres")
\t\tif "tick_limit" in level:
\t\t\tlevel.tick_limit = 77
\t\t\tlevel.player_start = Vector2i(3, 1)
\t\t\tResourceSaver.save(level, path.get_basename() + "_edited.tres")
\tquit()
"""


def needs(tool: str | None, name: str):
    if not tool:
        print(f"SKIPPING the tests that run {name}: it was not found", file=sys.stderr)
    return unittest.skipUnless(tool, f"{name} was not found")


class FormatsTest(ProgramTest):
    def as_text(self, path: object, *options: str) -> str:
        return self.run_program("convert", path, "-", *options).stdout

    def copy_samples(self, name: str) -> None:
        shutil.copytree(SAMPLES / name, self.folder, dirs_exist_ok=True)


class ConvertTest(FormatsTest):
    def test_a_chain_of_formats_loses_nothing(self):
        names = [self.write("a.level", LEVEL), "b.tres", "c.TMX", "d.tmj", "e.level"]
        for source, target in zip(names, names[1:]):
            self.run_program("convert", source, target)
            self.assertEqual(self.ask("run", target, "right", status=1),
                             self.ask("run", "a.level", "right", status=1))
        self.assertEqual((self.folder / "e.level").read_text(), LEVEL)

    def test_files_from_the_first_release_still_open(self):
        for name in ("first.tres", "first.tmx", "first.tmj"):
            self.assertEqual(self.as_text(SAMPLES / "ours" / name), LEVEL)

    def test_nothing_is_overwritten_unless_asked(self):
        self.write("a.level", LEVEL)
        script = self.write("addons/loopwright/tile_spawn.gd", "# changed by its owner\n")
        for name in ("b.tres", "b.tmx", "b.level"):
            old = self.write(name, "mine")
            self.assertIn("--force", self.run_program("convert", "a.level", name, status=2).stderr)
            self.assertEqual(old.read_text(), "mine")
            self.run_program("convert", "a.level", name, "--force")
        self.assertEqual(script.read_text(), "# changed by its owner\n")

    def test_an_unplayable_level_needs_asking_for(self):
        self.write("a.level", "map:\n#..#\n")
        self.run_program("convert", "a.level", "a.tres", status=2)
        self.run_program("convert", "a.level", "a.tres", "--unfinished")
        self.assertEqual(self.as_text("a.tres", "--unfinished"), "map:\n#..#\n")

    def test_a_spawns_kind_may_be_in_another_resource(self):
        self.write("rock.tres", '[gd_resource format=3]\n[resource]\nid = &"wall"\n')
        self.write("a.tres", '[gd_resource format=3]\n[ext_resource path="res://rock.tres" id="1"]\n'
                   '[resource]\nall = [{"at": Vector2(24, 8), "data": ExtResource("1")}]\n')
        self.write("a.mapping", "size: 3 1\nscale: 16\nspawns: all\ncell: at\nkind: data.id\nwall = wall")
        self.assertEqual(self.as_text("a.tres", "--unfinished"), "map:\n.#.\n")
        self.run_program("convert", self.write("b.level", "map:\n.##\n"), "a.tres", "-f", "--unfinished")
        self.assertIn('{"at": Vector2(40, 8), "data": ExtResource("1")}]',
                      (self.folder / "a.tres").read_text())

    def test_a_message_does_not_point_into_remembered_text(self):
        self.run_program("convert", self.write("a.level", "loop: 99\nmap:\n@X\n"), "a.tres", "--unfinished")
        self.assertRegex(self.run_program("solve", "a.tres", status=2).stderr, "^a.tres: .*loop")

    def test_mappings_are_found_beside_the_level_or_given(self):
        self.copy_samples("game")
        found = self.as_text("levels/yard.tres")
        (self.folder / "levels/loopwright.mapping").rename(self.folder / "other.txt")
        self.assertIn("mapping", self.run_program("run", "levels/yard.tres", "up", status=2).stderr)
        self.assertEqual(self.as_text("levels/yard.tres", "--mapping", "other.txt"), found)
        self.write("levels/yard.mapping", "version: 1\nsise: 3\n")
        self.assertRegex(self.run_program("run", "levels/yard.tres", "up", status=2).stderr,
                         "yard.mapping:2: .*did you mean 'size'")

    def test_a_folder_gives_its_levels_and_skips_the_rest(self):
        self.copy_samples("game")
        self.copy_samples("maps")
        self.write("title.tmx", '<map width="1" height="1" tilewidth="8" tileheight="8"/>')
        done = self.run_program("render", ".", "--out", "all.svg")
        sheet = (self.folder / "all.svg").read_text()
        for name in ("yard", "cellar", "Hall", "Cave"):
            self.assertIn(name, sheet, done.stderr)
        self.assertEqual(self.as_text("world/Cave.ldtkl"), self.as_text("world.ldtk#Cave"))

    @unittest.skipUnless(SHARED.is_dir(), "the resources of other games are not here")
    def test_resources_of_other_games_parse(self):
        for sample in SHARED.glob("*.tres"):
            self.run_program("convert", sample, f"{sample.stem}.mapping")
            self.assertIn("resource: res://", (self.folder / f"{sample.stem}.mapping").read_text())


@needs(GODOT, "Godot")
class GodotTest(FormatsTest):
    def godot(self, *words: str) -> list[str]:
        home = {name: str(self.folder / ".home") for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        done = subprocess.run([GODOT, "--headless", "--path", self.folder, *words], timeout=100,
                              capture_output=True, text=True, env=os.environ | home)
        self.assertNotIn("ERROR", done.stderr)
        return re.findall("HOLDS (.*)", done.stdout)

    def load(self, *paths: str) -> list[dict]:
        self.write("load.gd", SCRIPT)
        return [json.loads(line) for line in self.godot("-s", "load.gd", "--", *paths)]

    def test_godot_saves_and_edits_our_resource(self):
        self.write("project.godot", "config_version=5\n")
        self.write("levels/a.level", LEVEL)
        self.run_program("convert", "levels/a.level", "levels/a.tres")
        [held] = self.load("res://levels/a.tres")
        self.assertEqual((held["command_budget"], held["grid_size"]), (30, "(6, 3)"))
        self.assertEqual(self.as_text("levels/a_again.tres"), LEVEL)
        edited = LEVEL.replace("#@>.X", "#.>@X").replace("right\n", "right\nticks: 77\n")
        self.assertEqual(self.as_text("levels/a_edited.tres"), edited)

    def test_a_suggestion_changes_nothing_else_in_a_studios_resource(self):
        self.copy_samples("game")
        # What the editor notes when it scans a project, which takes it several seconds.
        classes = [f'{{"base": &"Resource", "class": &"{name}", "icon": "", "is_abstract": false, '
                   f'"is_tool": false, "language": &"GDScript", "path": "res://scripts/{path.name}"}}'
                   for path in self.folder.glob("scripts/*.gd")
                   for name in re.findall(r"class_name (\w+)", path.read_text())]
        self.write(".godot/global_script_class_cache.cfg", f"list=[{', '.join(classes)}]\n")
        shutil.copy(self.folder / "levels/yard.tres", self.folder / "levels/old.tres")
        best = self.ask("suggest", "levels/yard.tres")["suggestions"][0]
        self.run_program("suggest", "levels/yard.tres", "--apply", "1")
        self.assertEqual(self.ask("solve", "levels/yard.tres")["routes"], best["routes"])
        self.assertIn('uid="uid://dq1x7w3ke5m2a"', (self.folder / "levels/yard.tres").read_text())

        old, new = self.load("res://levels/old.tres", "res://levels/yard.tres")
        mapped = {"tile_spawns", "entity_spawns", "player_start", "max_loop_length", "command_budget"}
        changed = {name for name in old if old[name] != new[name]}
        self.assertTrue(changed and changed <= mapped, changed)
        self.assertEqual(new["entity_spawns"][0]["loot"], 7)
        self.assertEqual(self.as_text("levels/yard_again.tres"), self.as_text("levels/yard.tres"))


@needs(shutil.which("tiled"), "Tiled")
class TiledTest(FormatsTest):
    def tiled(self, *words: object, program: str = "tiled") -> None:
        home = {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(self.folder)}
        subprocess.run([program, *words], cwd=self.folder, env=os.environ | home, check=True,
                       capture_output=True, timeout=100)

    def test_tiled_opens_and_draws_our_maps(self):
        self.write("a.level", LEVEL)
        for ours, form, theirs in (("a.tmx", "json", "b.tmj"), ("a.tmj", "tmx", "b.tmx")):
            self.run_program("convert", "a.level", ours)
            self.tiled("--export-map", form, ours, theirs)
            self.assertEqual(self.as_text(theirs), LEVEL)
        self.tiled("a.tmj", "a.png", program="tmxrasterizer")
        picture = (self.folder / "a.png").read_bytes()
        self.assertEqual(struct.unpack(">II", picture[16:24]), (6 * 64, 3 * 64))
        self.assertGreater(len(picture), 10_000, "without its tileset the picture is plain")

    def test_every_encoding_that_tiled_writes_is_read_and_saved(self):
        self.copy_samples("maps")
        source = (self.folder / "cellar.tmx").read_text()
        wanted = self.as_text("cellar.tmx", "--unfinished")
        changed = wanted.replace("@.#..", "@.#.#")
        self.assertNotEqual(changed, wanted)
        self.write("changed.level", changed)
        # Tiled keeps the encoding of a map's last layer, so an empty one chooses it.
        for attributes, mark in (("", "<tile gid"), ('encoding="csv"', "csv"),
                                 ('encoding="base64"', "base64"),
                                 *((f'encoding="base64" compression="{name}"', name)
                                   for name in ("zlib", "gzip", "zstd"))):
            layer = f'<layer name="Last" width="8" height="3"><data {attributes}/></layer></map>'
            text = source.replace("</map>", layer)
            self.write("in.tmx", text)
            for form, name in (("tmx", "out.tmx"), ("json", "out.tmj")):
                with self.subTest(attributes=attributes, form=form):
                    self.tiled("--export-map", form, "in.tmx", name)
                    if form == "tmx" or "base64" in attributes:
                        self.assertIn(mark, (self.folder / name).read_text())
                    self.assertEqual(self.as_text(name, "--unfinished"), wanted)
                    self.run_program("convert", "changed.level", name, "--force", "--unfinished")
            self.tiled("--export-map", "tmx", "out.tmx", "back.tmx")
            self.assertEqual(self.as_text("back.tmx", "--unfinished"), changed)

    def test_an_infinite_map_comes_in_chunks(self):
        self.copy_samples("maps")
        source = (self.folder / "cellar.tmx").read_text().replace('infinite="0"', 'infinite="1"')
        chunks = re.sub(r'(<data encoding="csv">)(.*?)(</data>)',
                        r'\1<chunk x="0" y="0" width="8" height="3">\2</chunk>\3', source, flags=re.S)
        self.write("in.tmx", chunks.replace('x="0" y="0" width="8"', 'x="-16" y="0" width="8"')
                   .replace('offsetx="16"', 'offsetx="-240"'))
        for form, name in (("tmx", "out.tmx"), ("json", "out.tmj")):
            self.tiled("--export-map", form, "in.tmx", name)
            self.assertEqual(self.as_text(name, "--unfinished"),
                             self.as_text("cellar.tmx", "--unfinished"))
