"""Godot scenes: read as Godot builds them, and saved with nothing but the edit changed."""
import json
import os
import random
import re
import shutil
import subprocess
import unittest

from harness import PROGRAM, PROJECT, ProgramTest

GAME = PROJECT / "tests" / "formats" / "game"
JAM = PROJECT.parent / "shared" / "levels"
GODOT = os.environ.get("GODOT") or shutil.which("godot") or shutil.which("godot4")

CELLAR = ["#######", "#@1..g#", "#.._..#", "#1.>.e#", "#######"]
LEGEND = "legend:\ng = guard facing=left\nh = guard facing=down\nn = gate to=left\n"

DUMP = """extends SceneTree
func _init():
	for path in OS.get_cmdline_user_args():
		var room = load(path).instantiate()
		var found = {"slots": room.slots, "things": [], "ground": []}
		for node in room.get_node("Things").find_children("*", "Node2D", true, false):
			if "heading" in node:
				var at = room.get_node("Ground").local_to_map(node.get_relative_transform_to_parent(room).origin)
				found.things.append([node.scene_file_path.get_file(), at.x, at.y, node.heading,
					posmod(roundi(node.rotation_degrees / 90), 4), node.twin != null and node.twin.twin == node])
		for at in room.get_node("Ground").get_used_cells():
			found.ground.append([at.x, at.y, room.get_node("Ground").get_cell_atlas_coords(at).x])
		found.moss = str(room.get_node("Moss").get_used_cells(0))
		print("HOLDS ", JSON.stringify(found))
		room.free()
	quit()
"""


def sections(text: str) -> list[str]:
    return text.strip().split("\n\n")


class SceneTest(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(GAME / "scenes", self.folder / "scenes")
        self.write("project.godot", "config_version=5\n")
        self.scene = self.folder / "scenes/cellar.tscn"
        self.mapping = self.folder / "scenes/loopwright.mapping"
        self.original = self.scene.read_text()

    def change(self, path, old: str, new: str):
        self.assertIn(old, path.read_text())
        path.write_text(path.read_text().replace(old, new, 1))

    def read(self, status: int = 0):
        return self.run_program("convert", self.scene, "-", "--unfinished", status=status)

    def rows(self) -> list[str]:
        return self.read().stdout.split("map:\n")[1].split("\n\n")[0].replace("p", "1").splitlines()

    def save(self, rows: list[str], loop: int = 5, status: int = 0) -> str:
        self.write("edit.level", f"name: The [cellar]; damp\nloop: {loop}\nmap:\n" + "\n".join(rows) + "\n" + LEGEND)
        done = self.run_program("convert", "edit.level", self.scene, "--force", "--unfinished", status=status)
        return done.stderr if status else self.scene.read_text()

    def edit(self, old: str, new: str, **options) -> str:
        return self.save("\n".join(CELLAR).replace(old, new).split("\n"), **options)


class ReadingTest(SceneTest):
    def test_inherited_nested_and_overridden(self):
        done = self.read()
        self.assertEqual(self.rows(), CELLAR)
        self.assertIn("name: The [cellar]; damp\nloop: 5\n", done.stdout)
        self.assertIn("guard facing=left", done.stdout)
        self.assertEqual(done.stderr, "")

    def test_what_could_affect_play_is_named(self):
        self.change(self.mapping, "Moss = nothing", "Mos = nothing")
        notes = self.read().stderr
        self.assertIn("tiles of 'Moss' are not read", notes)
        self.assertIn("'Mos'", notes)
        for rule in ("frost = ice", "res://scenes/belt.tscn = conveyor to=up"):
            self.change(self.mapping, rule, "")
        self.assertRegex(self.read(status=2).stderr, r"cellar.tscn:\d+.*'Belt'.*belt.tscn.*frost")

    def test_a_node_that_is_not_on_one_cell_is_named(self):
        self.scene.write_text(self.original + '\n[node name="Wall" type="StaticBody2D" parent="Things"]\n'
                              "position = Vector2(88, 8)\nscale = Vector2(1, 3)\n")
        self.assertIn("'Wall' is stretched", self.read().stderr)
        self.scene.write_text(self.original + '\n[node name="Gem" type="StaticBody3D" parent="Things"]\n')
        self.assertIn("it is no Node2D", self.read(status=2).stderr)

    def test_a_collision_shape_that_is_not_on_its_nodes_cell_is_named(self):
        bar = '[sub_resource type="RectangleShape2D" id="bar"]\nsize = Vector2(%d, 16)\n\n[node name="Cellar"'
        body = ('\n[node name="Wall" type="StaticBody2D" parent="Things"]\nposition = Vector2(88, 8)\n\n'
                '[node name="Shape" type="Collision%s2D" parent="Things/Wall"]\n%s\n')
        for width, shape, note in (
                (16, ("Shape", 'shape = SubResource("bar")'), "^$"),
                (48, ("Shape", 'shape = SubResource("bar")'), "'Wall' has a collision shape over several cells"),
                (16, ("Shape", 'position = Vector2(0, 32)\nshape = SubResource("bar")'), "on another cell"),
                (16, ("Polygon", "polygon = PackedVector2Array(0, 0, 8, 0, 8, 64)"), "over several cells")):
            self.scene.write_text(self.original.replace('[node name="Cellar"', bar % width) + body % shape)
            self.assertRegex(self.read().stderr, note)

    def test_a_bare_node_with_a_position_is_a_marker(self):
        self.scene.write_text(self.original + '\n[node name="Loot" type="Node2D" parent="Things"]\nposition = Vector2(24, 8)\n'
                              '\n[node name="Spare" type="Node2D" parent="Things"]\n')
        self.assertRegex(self.read(status=2).stderr, "unknown kind 'Loot'; a")
        self.change(self.mapping, "nodes: Things", "nodes: Things\nLoot = gem\nSpare = key")
        self.assertEqual(self.rows()[1], "#@1$.g#")

    def test_a_sprite_that_sounds_like_a_piece_is_named(self):
        self.scene.write_text(self.original + '\n[node name="Coin3" type="Sprite2D" parent="Things"]\nposition = Vector2(24, 8)\n')
        self.assertIn("'Coin3' is a plain picture", self.read().stderr)
        self.run_program("convert", self.scene, "draft.mapping")
        self.assertIn("\nCoin = gem\n", (self.folder / "draft.mapping").read_text())
        self.change(self.mapping, "nodes: Things", "nodes: Things\nCoin = gem")
        self.assertEqual((self.rows()[1], self.read().stderr), ("#@1$.g#", ""))

    def test_a_piece_of_our_own_name_under_another_is_read(self):
        self.write("scenes/gem.tscn", '[gd_scene format=3]\n\n[node name="Shiny" type="Node2D"]\n')
        self.change(self.scene, "[ext_", '[ext_resource type="PackedScene" path="res://scenes/gem.tscn" id="9"]\n[ext_')
        self.change(self.scene, '[node name="Moss"', '[node name="Loot" parent="Things/Hero" instance=ExtResource("9")]\n'
                    'position = Vector2(32, 0)\n\n[node name="Moss"')
        self.assertEqual(self.rows()[1], "#@1$.g#")

    def test_a_property_may_say_what_a_node_is(self):
        self.write("scenes/loot.gd", "extends Node2D\nenum Sort { COIN, KEY }\n@export var type := Sort.COIN\n")
        self.change(self.scene, "[ext_", '[ext_resource type="Script" path="res://scenes/loot.gd" id="9"]\n[ext_')
        loot = '\n[node name="Loot%d" type="Node2D" parent="Things"]\nposition = Vector2(%d, 8)\nscript = ExtResource("9")\n'
        self.scene.write_text(self.scene.read_text() + loot % (1, 24) + loot % (2, 40) + "type = 1\n")
        self.run_program("convert", self.scene, "draft.mapping")
        self.assertRegex((self.folder / "draft.mapping").read_text(), r"(?s)nodes: \.\nkind: type\n.*\nCOIN = gem\n")
        self.change(self.mapping, "nodes: Things", "nodes: Things\nloot.gd = gem")
        self.assertIn("'type' is 'key' is read as gem", self.read().stderr)
        self.change(self.mapping, "loot.gd = gem", "kind: type\nCOIN = gem")
        self.assertEqual(self.rows()[1], "#@1$kg#")
        self.assertEqual(self.save([CELLAR[0], "#@1$kg#", "#k._..#", *CELLAR[3:]]).count("\ntype = 1\n"), 2)

    def test_small_tiles_of_decoration_do_not_set_the_grid(self):
        walls = "".join(f'[node name="Wall{x}" type="StaticBody2D" parent="."]\nposition = Vector2({32 * x}, 0)\n' for x in range(8))
        self.scene.write_text('[gd_scene format=3]\n[sub_resource type="TileSet" id="1"]\n[node name="Room" type="Node2D"]\n'
                              '[node name="Art" type="TileMapLayer" parent="."]\ntile_set = SubResource("1")\n' + walls)
        self.mapping.write_text("scale: 32\ntiles: Art = nothing\nnodes: .\n")
        self.assertEqual((self.rows(), self.read().stderr), (["########"], ""))
        self.change(self.mapping, "32", "16")
        self.assertIn("a multiple of 2 cells apart", self.read().stderr)

    def test_a_piece_outside_the_layers_is_named(self):
        self.write("scenes/spikes.tscn", '[gd_scene format=3]\n\n[node name="Spikes" type="Node2D"]\n')
        self.change(self.scene, "[ext_", '[ext_resource type="PackedScene" path="res://scenes/spikes.tscn" id="9"]\n[ext_')
        self.scene.write_text(self.scene.read_text() + '\n[node name="Trap" parent="." instance=ExtResource("9")]\n')
        self.assertIn("'Trap' is under no node", self.read().stderr)

    def test_two_pieces_on_a_cell(self):
        self.change(self.scene, "57.5, 41", "-8, 8")
        self.assertIn("a cell holds one actor", self.read(status=2).stderr)

    def test_an_actor_may_cover_a_wall_which_goes_when_it_leaves(self):
        self.change(self.scene, "57.5, 41", "72, 41")
        self.assertIn("'enemy' is inside 'wall' at (6, 3)", self.read(status=2).stderr)
        self.change(self.mapping, "Moss", "overlap: cover\nMoss")
        self.assertEqual(self.rows()[3], "#1.>..e")
        self.assertIn("'enemy' covers 'wall' at (6, 3)", self.read().stderr)
        self.edit("#1.>.e#", "#1.>e..")
        self.assertEqual(self.rows()[3], "#1.>e..")

    def test_node_paths_make_channels(self):
        self.change(self.mapping, "slime.tscn = enemy", "slime.tscn = platform channel={id}")
        self.change(self.mapping, "conveyor to=up", "plate channel={opens}")
        self.change(self.scene, "rotation = 1.5708", 'opens = NodePath("../Slime")')
        channels = re.findall(r"channel=(\w+)", self.read().stdout)
        self.assertEqual((len(channels), len(set(channels))), (2, 1))

    def test_godot_3_and_our_own_names(self):
        shutil.copy(PROJECT / "tests/fuzz/scene/old.tscn", self.scene)
        self.mapping.write_text("tiles: Ground\nnodes: Things\nfill: void\n")
        self.assertEqual(self.rows(), ["@$#", "."])
        self.write("edit.level", "map:\n@.#\n$#\n")
        self.run_program("convert", "edit.level", self.scene, "--force")
        self.assertIn("position = Vector2( 4, 12 )", self.scene.read_text())
        self.assertIn("2, 536870912, 0, 65536, 1, 0, 65537, 536870912, 0 )", self.scene.read_text())

    def test_a_scene_that_holds_itself(self):
        self.change(self.folder / "scenes/nook.tscn", "knight.tscn", "nook.tscn")
        self.assertIn("nested more than", self.read(status=2).stderr)

    def test_a_folder_names_what_it_skips(self):
        self.edit("#1.>.e#", "#1e>..#")
        done = subprocess.run([PROGRAM, "check", "scenes"], cwd=self.folder, capture_output=True, text=True)
        self.assertIn("1 level:", done.stdout)
        self.assertIn("nook.tscn: note: skipped", done.stderr)

    def test_a_draft_lists_everything_and_asks(self):
        self.run_program("convert", "scenes", "draft.mapping")
        draft = (self.folder / "draft.mapping").read_text()
        for line in ("size: ?", "scale: 16", "name: {title}", "tiles: Ground\nkind: surface", "frost = ?", "tiles: Moss",
                     "res://scenes/hero.tscn = player", "res://scenes/belt.tscn = ?"):
            self.assertIn(line + "\n", draft)

    def test_a_draft_names_the_scenes_with_tiles_that_it_leaves_out(self):
        self.run_program("convert", "scenes", "draft.mapping")
        self.assertIn("draft from one of them:\n; base.tscn\n", (self.folder / "draft.mapping").read_text())

    @unittest.skipUnless(JAM.exists(), "the public game's scenes are not here")
    def test_the_mapping_in_the_docs_gives_a_public_game_its_counts(self):
        mapping = self.write("jam.mapping", re.search(r"```text\n(.*?)```", (PROJECT / "docs/scenes.md").read_text(), re.S)[1])
        for line in (JAM / "jam/counts.tsv").read_text().splitlines()[1:]:
            number, wins, _ = map(int, line.split())
            level = JAM / f"scenes/jam/05_levels/Level{number}.tscn"
            self.assertEqual(int(self.ask("solve", level, "--count", "--mapping", mapping)["wins"]), wins)


class SavingTest(SceneTest):
    def test_no_edit_changes_no_byte(self):
        for text in (self.original, "\ufeff" + self.original.replace("\n", "\r\n").rstrip()):
            self.scene.write_bytes(text.encode())
            self.save(CELLAR)
            self.assertEqual(self.scene.read_bytes(), text.encode())

    def test_a_move_keeps_the_node(self):
        self.assertEqual(self.edit("#1.>.e#", "#1.>e.#"), self.original.replace("57.5, 41", "41.5, 41"))

    def test_a_key_is_overridden(self):
        self.assertEqual(self.save(CELLAR, loop=7), self.original.replace('damp"\n', 'damp"\nslots = 7\n'))

    def test_a_turn(self):
        self.assertEqual(self.edit(">", "<"), self.original.replace("1.5708", "-1.5708"))

    def test_removal_takes_children_and_connections(self):
        gone = set(sections(self.original)) - set(sections(self.edit("e#", ".#")))
        self.assertEqual([part for part in gone if "Slime" not in part and "Nook" not in part], [])
        self.assertNotIn("Slime", self.scene.read_text())
        self.assertIn("; It drips.", self.scene.read_text())

    def test_a_copy_has_what_its_example_has(self):
        saved = self.edit("#.._", "#e._")
        self.assertLessEqual(set(sections(self.original)), set(sections(saved)) | {sections(self.original)[-1]})
        for part in ('[node name="Slime2" parent="Things" groups=["wet"] instance=ExtResource("3")]\n'
                     'position = Vector2(-6.5, 25)\nmetadata/note = "by the door"\n',
                     'type="Label" parent="Things/Slime2"]', 'from="Things/Slime2" to="."'):
            self.assertIn(part, saved)

    def test_a_nested_piece_is_overridden_but_not_removed(self):
        self.assertIn("moved but not removed", self.edit("g", ".", status=2))
        self.assertEqual(self.scene.read_text(), self.original)
        saved = self.edit(".g", "h.")
        self.assertIn('[node name="Knight" parent="Things/Nook"]\nposition = Vector2(8, 8)\nheading = 2\n', saved)
        self.assertTrue(saved.endswith('[editable path="Things/Nook"]\n'))

    def test_a_node_that_another_refers_to_stays(self):
        self.change(self.scene, 'damp"\n', 'damp"\nboss = NodePath("Things/Slime")\n')
        self.assertIn("'boss' refers to 'Things/Slime'", self.edit("e#", ".#", status=2))

    def test_an_unused_tile_is_found_and_turned(self):
        self.edit("#.._", "#.n_")
        self.assertIn("gate to=left", self.read().stdout)

    def test_a_bare_edge_is_refused_where_floor_is_not_drawn(self):
        self.change(self.mapping, "(0,0) = floor", "(0,0) = nothing")
        self.assertIn("ends where its pieces do", self.save([row + "." for row in CELLAR], status=2))

    def test_growing_moves_no_node(self):
        saved = self.save(["#" * 8] + ["#" + row for row in CELLAR])
        self.assertEqual(*(re.sub("tile_map_data.*", "", text) for text in (saved, self.original)))


class RandomEditTest(SceneTest):
    def shuffle(self, dice: random.Random, rows: list[str]) -> list[str]:
        inside = [glyph for row in rows[1:-1] for glyph in row[1:-1]]
        width = len(rows[0]) - 2 + (len(inside) < 21 and dice.random() < 0.3)
        inside += "." * (3 * width - len(inside))
        for _ in range(3):
            a, b = dice.sample(range(len(inside)), 2)
            inside[a], inside[b] = inside[b], inside[a]
            if inside[a] not in "@1gh":
                inside[a] = dice.choice("..#_e<>^v")
        inside = [dice.choice("gh") if glyph in "gh" else glyph for glyph in inside]
        edge = ["#" * (width + 2)]
        return edge + ["#" + "".join(inside[y * width:][:width]) + "#" for y in range(3)] + edge

    def make_edits(self) -> list[tuple[str, list[str], int]]:
        made = []
        for seed in range(6):
            dice, rows = random.Random(seed), CELLAR
            self.scene.write_text(self.original)
            for step in range(4):
                before = self.scene.read_text()
                rows, loop = self.shuffle(dice, rows), dice.randint(1, 9)
                after = self.save(rows, loop)
                self.assertEqual(self.rows(), [row.replace("h", "g") for row in rows])
                self.assert_only_ours_changed(before, after)
                self.write(f"scenes/edit_{seed}_{step}.tscn", after)
                made.append((f"res://scenes/edit_{seed}_{step}.tscn", rows, loop))
        return made

    def assert_only_ours_changed(self, before: str, after: str):
        def foreign(text: str) -> list[str]:
            text = re.sub(r"(?m)^(position|rotation|heading|twin|slots|tile_map_data) = .*\n| load_steps=\d+", "", text)
            return [part.strip() for part in re.split(r"(?m)^(?=\[|;)", text)]

        removed = set(re.findall(r'name="(\w+)" parent="Things"', before)) - set(re.findall(r'name="(\w+)"', after))
        kept = iter(foreign(after))
        for part in foreign(before):
            if not any(re.search(rf'["/]{name}"', part) for name in removed):
                self.assertIn(part, kept)

    def test_all_that_is_not_ours_survives(self):
        made = self.make_edits()
        if not GODOT:
            self.skipTest("Godot is not installed, so it has not opened the results")
        self.write("dump.gd", DUMP)
        home = {name: str(self.folder / ".home") for name in ("XDG_CONFIG_HOME", "XDG_DATA_HOME")}
        done = subprocess.run([GODOT, "--headless", "--path", self.folder, "-s", "dump.gd", "--", *(m[0] for m in made)],
                              timeout=100, capture_output=True, text=True, env=os.environ | home)
        self.assertNotRegex(done.stderr, "ERROR|WARNING")
        rooms = [json.loads(line) for line in re.findall("HOLDS (.*)", done.stdout)]
        self.assertEqual(len(rooms), len(made))
        for room, (_, rows, loop) in zip(rooms, made):
            cells = {(x, y): ".#_"[tile] for x, y, tile in room["ground"]}
            for scene, x, y, heading, quarters, is_linked in room["things"]:
                cells[x, y] = {"hero": "@", "slime": "e", "big_slime": "e", "knight": "  hg"[heading], "belt": "^>v<"[quarters],
                               "gate_ring": "1" if is_linked else "?"}[scene.removesuffix(".tscn")]
            left, top = min(cells)
            self.assertEqual(cells, {(left + x, top + y): glyph for y, row in enumerate(rows) for x, glyph in enumerate(row)})
            self.assertEqual((room["slots"], room["moss"]), (loop, "[(0, 0), (1, 1)]"))
