"""JSON and CSV levels, and the lists that they share with resources."""
import json
import random

from harness import ProgramTest

LISTS = """size: {w} {h}
name: {meta.title}
cells: start = player
cells: board.walls = wall
spawns: things
cell: at
kind: type
coin = gem
arrow = conveyor to={dir}
"""
GRID = 'grid: .\n0 = floor\n1 = wall\n2 = player\n"a,b" = gem\n'


class DataTest(ProgramTest):
    def rows(self, path: str) -> list[str]:
        return self.run_program("convert", path, "-", "--unfinished").stdout.split("map:\n")[1].splitlines()

    def save(self, path: str, rows: list[str], keys: str = "", status: int = 0) -> str:
        self.write("edit.level", keys + "map:\n" + "\n".join(rows) + "\n")
        done = self.run_program("convert", "edit.level", path, "--force", "--unfinished", status=status)
        return done.stderr if status else (self.folder / path.split("#")[0]).read_bytes().decode()

    def draft(self, path: str) -> str:
        self.run_program("convert", path, "draft.mapping", "--force")
        return (self.folder / "draft.mapping").read_text()


class JsonTest(DataTest):
    def test_random_edits_keep_all_else(self):
        self.write("loopwright.mapping", LISTS)
        for seed, spell in enumerate([lambda x, y: [x, y], lambda x, y: {"y": y, "x": x}, lambda x, y: f"({x}, {y})"] * 2):
            dice = random.Random(seed)
            level = {"w": 4, "h": 2, "meta": {"title": "A", "music": "é\n"}, "start": spell(0, 0),
                     "board": {"walls": [spell(1, 0)], "moss": [1.50, None]},
                     "things": [{"type": "coin", "at": spell(2, 0), "worth": 5}, {"type": "arrow", "at": spell(3, 1), "dir": [1, 0]}]}
            text = json.dumps(level, indent=[None, 2, "\t"][seed // 2])
            self.write("a.json", text)
            self.assertEqual(self.save("a.json", ["@#$.", "...>"], "name: A\n"), text)
            for _ in range(3):
                width = dice.randint(3, 5)
                cells = list("@$#" + dice.choice("<>^v")) + dice.choices("..#$", k=2 * width - 4)
                dice.shuffle(cells)
                rows = ["".join(cells[:width]), "".join(cells[width:])]
                saved = json.loads(self.save("a.json", rows, 'name: "B"\n'))
                self.assertEqual(self.rows("a.json"), rows)
                self.assertEqual((saved["meta"], saved["board"]["moss"]), ({"title": '"B"', "music": "é\n"}, [1.5, None]))
                self.assertEqual({thing["worth"] for thing in saved["things"] if thing["type"] == "coin"}, {5})
                self.assertEqual({type(cell) for cell in saved["board"]["walls"]}, {type(spell(0, 0))})

    def test_several_levels_in_a_file(self):
        text = '{"levels": [{"map": ["@e"]}, {"map": ["@.", "#e"], "par": 2}]}'
        self.write("all.json", text)
        self.write("settings.json", '{"volume": 3}')
        self.assertIn("levels: levels\n", self.draft("all.json"))
        self.write("loopwright.mapping", "levels: levels\nrows: map\n@ = player\ne = enemy\n. = floor\n# = wall\n")
        done = self.run_program("check", ".")
        self.assertIn("2 levels: 2 passed", done.stdout)
        self.assertIn("settings.json: note: skipped", done.stderr)
        self.assertIn("holds 2 levels", self.run_program("solve", "all.json", status=2).stderr)
        self.assertEqual(self.save("all.json#2", ["@#", ".e"]), text.replace('"@.", "#e"', '"@#", ".e"'))

    def test_a_draft_is_of_every_level(self):
        levels = [{"title": "A", "map": ["@."], "things": []},
                  {"map": ["@#."], "things": [{"type": "coin", "x": 2, "y": 0}], "walls": [[1, 0]]}]
        self.write("one/all.json", json.dumps({"levels": levels}))
        for name, level in zip("abc", [{"volume": 3}, *levels]):
            self.write(f"many/{name}.json", json.dumps(level))
        for sample, first, second in (("one", "all.json#1", "all.json#2"), ("many", "b.json", "c.json")):
            self.write(f"{sample}/loopwright.mapping", self.draft(sample).replace("mode: ?", "mode: loop"))
            self.assertEqual([self.rows(f"{sample}/{name}") for name in (first, second)], [["@."], ["@#$"]])

    def test_a_draft_finds_layers_named_levels_and_pixels(self):
        room = {"map": ["@."], "layers": [{"name": "A", "data": [[0, 1, 0]]}], "coins": [[16, 48]]}
        self.write("a.json", json.dumps({"easy": room, "hard": room}))
        draft = self.draft("a.json")
        for line in ("levels: .", "grid: layers.0.data", "scale: ?"):
            self.assertIn(f"\n{line}\n", draft)
        self.assertNotIn("\nname:", draft)

    def test_a_draft_asks_for_the_size_of_a_flat_grid(self):
        self.write("a.json", '{"tiles": [7, 8, 9, 7], "playerStart": {"x": 0, "y": 1}}')
        for line in ("size: ?", "grid: tiles", "7 = ?", "9 = ?", "cells: playerStart = player"):
            self.assertIn(line + "\n", self.draft("a.json"))

    def test_the_nearest_spawn_moves_and_keeps_its_place_in_a_cell(self):
        things = [{"type": "gem", "x": 8, "y": 8, "worth": 1}, {"type": "gem", "x": 56, "y": 8, "worth": 9}]
        self.write("loopwright.mapping", "scale: 16\nsize: 4 1\nspawns: .\ncell: x, y\nkind: type\ngem = gem\n")
        self.write("a.json", json.dumps(things))
        self.assertEqual(json.loads(self.save("a.json", ["..$."])), [{**things[1], "x": 40}])

    def adopt(self, level):
        """Reads a.json through its own draft."""
        self.write("a.json", json.dumps(level))
        self.write("loopwright.mapping", self.draft("a.json").replace("mode: ?", "mode: loop").replace("null = ?", "null = floor"))

    def test_a_grid_of_columns(self):
        self.adopt({"w": 3, "h": 2, "tiles": [["player", "floor"], ["wall", "floor"], ["floor", "exit"]]})
        self.assertEqual(self.rows("a.json"), ["@#.", "..X"])
        for rows in ["@..", "#.X"], ["@#", "..", "X."]:
            names = dict(zip("@#.X", ("player", "wall", "floor", "exit")))
            self.assertEqual(json.loads(self.save("a.json", rows))["tiles"], [[names[c] for c in line] for line in zip(*rows)])
        self.write("loopwright.mapping", "size: 3 2\n" + GRID.replace("grid", "columns"))
        self.write("a.json", "[2, 0, 1, 0, 0, 0]")
        self.assertEqual(self.save("a.json", ["@.#", "..."]), "[2, 0, 0, 0, 1, 0]")

    def test_cells_with_the_row_first(self):
        self.write("loopwright.mapping", "axes: yx\nsize: {size}\ncells: start = player\ncells: walls = wall\ncells: goal = exit\n")
        self.write("a.json", '{"size": [2, 3], "start": [1, 0], "walls": [], "goal": {"x": 2, "y": 0}}')
        self.assertEqual(self.rows("a.json"), ["..X", "@.."])
        self.assertEqual(json.loads(self.save("a.json", [".@X#", "...."])),
                         {"size": [2, 4], "start": [0, 1], "walls": [[0, 3]], "goal": {"x": 2, "y": 0}})

    def test_cells_as_godot_prints_them(self):
        self.adopt({"width": 3, "height": 1, "player": "Vector2i(0, 0)", "exit": "(2.0, 0.0)"})
        self.assertEqual(json.loads(self.save("a.json", ["X@."])),
                         {"width": 3, "height": 1, "player": "Vector2i(1, 0)", "exit": "(0.0, 0.0)"})

    def test_a_grid_of_dictionaries(self):
        hero, weak, strong = {"type": "player"}, {"type": "enemy", "hp": 1}, {"type": "enemy", "hp": 9}
        self.adopt({"grid": [[hero, weak, None], [None, strong, {"type": "conveyor", "to": "left"}]]})
        self.assertEqual(self.rows("a.json"), ["@e.", ".e<"])
        self.assertEqual(json.loads(self.save("a.json", ["@e.", "e.."]))["grid"], [[hero, weak, None], [strong, None, None]])
        self.assertIn("no item to copy for 'conveyor to=up'", self.save("a.json", ["@e^", "e.."], status=2))
        self.adopt({"grid": [[{**hero, "x": 0, "y": 0}, None, None]]})
        self.assertIn("name their own cells", self.save("a.json", [".@."], status=2))

    def test_a_file_of_drawn_levels(self):
        self.adopt([["####", "#@.#"], ["#####", "#.@.#"]])
        self.assertEqual(self.rows("a.json#2"), ["#####", "#.@.#"])

    def test_a_fault_has_its_line(self):
        self.write("loopwright.mapping", GRID)
        self.write("a.json", "[[2, 0],\n [1 0]]")
        self.assertIn("a.json:2:", self.run_program("solve", "a.json", status=2).stderr)


class CsvTest(DataTest):
    def test_a_grid_however_it_is_spelt(self):
        self.write("loopwright.mapping", GRID)
        for text in ('2,0,1\n0,"a,b",1\n', '\ufeffsep=;\r\n2;0;1;\r\n\r\n0;a,b;1;\r\n;;;\r\n', '2\t0\t"1"\n 0 \ta,b\t1'):
            self.write("a.csv", text)
            self.assertEqual(self.rows("a.csv"), ["@.#", ".$#"])
            self.assertEqual(self.save("a.csv", ["@.#", ".$#"]), text)
            self.assertEqual(self.save("a.csv", ["@##", ".$#"]), text.replace("0", "1", 1))
            self.save("a.csv", ["####", "#@#$", "#.$#"])
            self.assertEqual(self.rows("a.csv"), ["####", "#@#$", "#.$#"])

    def test_every_unknown_is_listed(self):
        self.write("loopwright.mapping", GRID)
        self.write("a.csv", "2,5,1\n0,6,1\n")
        self.assertRegex(self.run_program("solve", "a.csv", status=2).stderr, "a.csv:1:3.*'5'.*'6'")

    def test_a_table_of_pieces(self):
        self.write("a.csv", "x,y,type,note\n0,0,hero,\n2,0,wall,mossy\n")
        self.write("loopwright.mapping", self.draft("a.csv").replace("size: ?", "size: 3 2"))
        self.assertEqual(self.save("a.csv", [".@#", "#.."]), "x,y,type,note\n1,0,hero,\n2,0,wall,mossy\n0,1,wall,mossy\n")
        self.write("a.csv", "Room one\n\nX,Y,Type\n1E+00,0,hero\n")
        self.assertEqual(self.rows("a.csv"), [".@.", "..."])


class ResourceListTest(DataTest):
    def resource(self, body: str, mapping: str, script: str = "") -> str:
        self.write("loopwright.mapping", mapping)
        self.write("room.gd", "extends Resource\n" + script)
        text = ('[gd_resource type="Resource" format=3]\n[ext_resource type="Script" path="res://room.gd" id="1"]\n'
                f'[resource]\nscript = ExtResource("1")\n{body}\n')
        self.write("a.tres", text)
        return text

    def test_parallel_lists_stay_in_line(self):
        text = self.resource("size = Vector2i(3, 2)\nenemies = [Vector2i(2, 0), Vector2i(0, 0)]\nenemy_power = [3, 4]",
                             "size: {size}\ncells: enemies = enemy\n")
        self.assertEqual(self.save("a.tres", ["e..", "..e"]), text.replace("(2, 0)", "(2, 1)"))
        self.assertIn("[Vector2i(3, 1), Vector2i(1, 0)]", self.save("a.tres", [".e..", "...e"]))
        self.assertIn("'enemy_power' seems to have an item for each", self.save("a.tres", [".e..", "...."], status=2))

    def test_vectors_of_three(self):
        text = self.resource("blocks = [Vector3i(1, 0, 7)]", "size: 2 2\nspawns: blocks\ncell: x, y\nkind: z\n7 = wall\n8 = exit\n")
        self.assertEqual(self.save("a.tres", ["X.", "#."]), text.replace("(1, 0, 7)", "(0, 1, 7), Vector3i(0, 0, 8)"))

    def test_an_autoload_named_by_uid(self):
        self.write("project.godot", '[autoload]\nNames="*uid://abc"\n')
        self.write("lib/names.gd", "enum Cell { FLOOR, WALL }\n")
        self.write("lib/names.gd.uid", "uid://abc\n")
        self.resource("cells = Array[int]([1, 0])", "size: 2 1\ngrid: cells\n", "@export var cells: Array[Names.Cell]\n")
        self.assertEqual(self.rows("a.tres"), ["#."])

    def test_a_draft_asks_for_the_size(self):
        self.resource("wall_cells = [Vector2i(1, 0)]", "")
        self.assertIn("size: ?\n", self.draft("a.tres"))
