"""Other tools' files as designers keep them: in projects, with defaults left out."""
import json
import shutil

from harness import PROJECT, ProgramTest

SAMPLES = PROJECT / "tests" / "formats"


def tiled_class(name: str, **members: object) -> dict:
    listed = [{"name": key, **(value if isinstance(value, dict) else {"type": "string", "value": value})}
              for key, value in members.items()]
    return {"type": "class", "name": name, "members": listed}


def heading(number: int) -> dict:
    return {"type": "int", "propertyType": "Heading", "value": number}


TYPES = [
    {"type": "enum", "name": "Heading", "storageType": "int", "values": ["North", "East", "South", "West"]},
    tiled_class("Guard", facing=heading(3)),
    tiled_class("Lava", kind="spikes", pattern="1"),
    tiled_class("Puzzle", loop={"type": "int", "value": 6}, fill="floor"),
]


def thing(x: int, kind: str, properties: str = "") -> str:
    return (f'<object id="{x + 1}" type="{kind}" x="{8 * x}" y="0" width="8" height="8">'
            f"<properties>{properties}</properties></object>")


def tiled_map(*things: str, more: str = "") -> str:
    return ('<map class="Puzzle" width="5" height="1" tilewidth="8" tileheight="8">'
            f'<objectgroup name="Things">{thing(0, "player")}{"".join(things)}</objectgroup>{more}</map>')


class ImportTest(ProgramTest):
    def as_text(self, path: str, status: int = 0) -> str:
        done = self.run_program("convert", path, "-", "--unfinished", status=status)
        return done.stderr if status else done.stdout


class TiledProjectTest(ImportTest):
    def setUp(self):
        super().setUp()
        self.write("game.tiled-project", json.dumps({"propertyTypes": TYPES}))

    def test_classes_give_options_kinds_and_keys(self):
        south = '<property name="facing" type="int" propertytype="Heading" value="2"/>'
        self.write("maps/a.tmx", tiled_map(thing(1, "Guard"), thing(2, "Lava"), thing(4, "Guard", south)))
        self.assertEqual(self.as_text("maps/a.tmx"),
                         "loop: 6\n\nmap:\n@gs.G\n\nlegend:\n"
                         "g = guard facing=left\ns = spikes pattern=1\nG = guard facing=down\n")

    def test_a_saved_piece_does_not_take_its_class_default(self):
        self.write("game.tiled-project", json.dumps({"propertyTypes": [tiled_class("guard", facing="left")]}))
        level = "map:\n@gh\n\nlegend:\ng = guard\nh = guard loop=cw\n"
        self.write("a.level", level)
        for name in ("a.tmx", "a.tmj"):
            self.run_program("convert", "a.level", name)
            self.assertEqual(self.as_text(name), level)

    def test_object_types_of_older_projects(self):
        self.write("game.tiled-project", '{"objectTypesFile": "types/objects.xml"}')
        self.write("types/objects.xml", '<objecttypes><objecttype name="Guard">'
                   '<property name="facing" type="string" default="right"/></objecttype></objecttypes>')
        self.write("a.tmx", tiled_map(thing(1, "Guard")))
        self.assertIn("guard facing=right", self.as_text("a.tmx"))

    def test_a_broken_or_contradicted_project_is_named(self):
        self.write("a.tmx", tiled_map(thing(1, "Guard")))
        self.write("other.tiled-project", json.dumps({"propertyTypes": TYPES}))
        self.assertIn("facing=left", self.as_text("a.tmx"))
        self.write("other.tiled-project", json.dumps({"propertyTypes": [tiled_class("Guard", facing="up")]}))
        self.assertIn("'Guard' differently", self.as_text("a.tmx", status=2))
        self.write("other.tiled-project", "{\n,")
        self.assertIn("other.tiled-project:2", self.as_text("a.tmx", status=2))


class PropertyTest(ImportTest):
    def test_a_layer_that_gives_the_kind_gives_its_options(self):
        layer = ('<objectgroup name="Traps" class="spikes"><properties><property name="pattern" value="01"/>'
                 '</properties><object x="8" y="0" width="8" height="8"/></objectgroup>')
        self.write("a.tmx", tiled_map(more=layer))
        self.assertIn("spikes pattern=01", self.as_text("a.tmx"))

    def test_portals_may_refer_to_each_other(self):
        link = '<property name="pair" type="object" value="{}"/>'.format
        self.write("a.tmx", tiled_map(thing(1, "portal", link(4)), thing(3, "portal", link(2)), thing(4, "exit")))
        self.assertEqual(self.ask("run", "a.tmx", "right")["ticks"], 2)

    def test_a_rule_never_passes_over_a_property_or_guesses_one(self):
        self.write("a.tmx", tiled_map(thing(1, "Knight", '<property name="facing" value="left"/>')))
        self.write("a.mapping", "Knight = guard\n")
        self.assertIn("guard facing=left", self.as_text("a.tmx"))
        self.write("a.mapping", "Knight = guard facing={way}\n")
        self.assertIn("'way', which is not set", self.as_text("a.tmx", status=2))
        self.write("a.mapping", "default: way = down\nKnight = guard facing={way}\n")
        self.assertIn("guard facing=down", self.as_text("a.tmx"))
        self.write("a.mapping", "Knight = spikes pattern={facing}\n")
        self.assertIn("can translate", self.as_text("a.tmx", status=2))

    def test_ldtk_tiles_take_an_option_from_their_tag_and_flips(self):
        tags = [{"enumValueId": "Conveyor_right", "tileIds": [0]}, {"enumValueId": "Conveyor_up", "tileIds": [1]}]
        tiles = [{"px": [8 * x, 0], "t": x // 4, "f": x % 4} for x in range(8)]
        layer = {"__type": "Tiles", "__gridSize": 8, "__tilesetDefUid": 1, "gridTiles": tiles}
        self.write("a.ldtk", json.dumps({
            "defs": {"tilesets": [{"uid": 1, "enumTags": tags}]},
            "levels": [{"identifier": "A", "pxWid": 64, "pxHei": 8, "layerInstances": [layer]}]}))
        self.assertIn("\n><><^^vv\n", self.as_text("a.ldtk"))


class SpawnTest(ImportTest):
    def setUp(self):
        super().setUp()
        self.write("project.godot", "")
        self.write("map.gd", "@export var spawns: Array[Spawn]\n")
        self.write("spawn.gd", 'class_name Spawn\n@export var cell: Vector2i\n@export var kind := "guard"\n'
                   "@export var facing := Vector2i.LEFT\n")
        self.write("walker.gd", 'extends Spawn\n@export var steps := "go_up"\n')
        self.write("a.tres", '[gd_resource format=3]\n[ext_resource path="res://map.gd" id="1"]\n'
                   '[ext_resource path="res://spawn.gd" id="2"]\n[sub_resource id="3"]\nscript = ExtResource("2")\n'
                   '[resource]\nscript = ExtResource("1")\nspawns = [SubResource("3")]\n')
        self.mapping = "size: 2 1\nspawns: spawns\ncell: cell\nkind: kind\n"

    def test_a_kind_with_no_rule_takes_options_by_name(self):
        self.write("a.mapping", self.mapping)
        self.assertIn("g = guard facing=left\n", self.as_text("a.tres"))

    def test_a_new_spawn_gets_the_subclass_that_its_rule_needs(self):
        self.write("a.mapping", self.mapping + "Walker = patrol loop={steps go_up=up}\n")
        level = "map:\ngp\n\nlegend:\ng = guard facing=left\np = patrol loop=up\n"
        self.run_program("convert", "-", "a.tres", "--force", "--unfinished", input=level)
        self.assertEqual(self.as_text("a.tres"), level)
        self.assertIn("res://walker.gd", (self.folder / "a.tres").read_text())
        self.write("a.mapping", self.mapping + "Walker = patrol loop={steps}\n")
        self.assertIn("can translate", self.as_text("a.tres", status=2))


class FileTest(ImportTest):
    def test_any_line_end_reads_and_saves_alike(self):
        results = set()
        for end in (b"\n", b"\r\n", b"\r"):
            shutil.copytree(SAMPLES / "game", self.folder, dirs_exist_ok=True)
            for path in self.folder.rglob("*"):
                if path.is_file():
                    remark = {".tres": b"; A remark.\n", ".gd": b"# A remark.\n"}.get(path.suffix, b"")
                    path.write_bytes((remark + path.read_bytes().replace(b"\r", b"")).replace(b"\n", end))
            level = next(path for path in sorted(self.folder.rglob("*.tres")) if b"MapData" in path.read_bytes())
            text = self.as_text(level)
            header, rows = text.split("map:\n")
            self.run_program("convert", "-", level, "--force", input=f"{header}map:\n{rows.replace('.', '#', 1)}")
            saved = level.read_bytes()
            self.assertNotRegex(saved.replace(end, b""), b"[\r\n]")
            level.write_bytes(saved + b"size = ?")
            results.add((text, saved.replace(end, b"\n"), self.as_text(level, status=2)))
        self.assertEqual(len(results), 1)

    def test_too_many_values_are_refused_before_they_are_parsed(self):
        for name in ("a.tmj", "a.ldtk"):
            self.write(name, '{"layers": [' + "{}," * 4_000_000 + "{}]}")
            self.assertIn("too many values", self.as_text(name, status=2))

    def test_a_moving_ai_map_is_not_written_over(self):
        original = "type octile\nheight 3\nwidth 5\nmap\n.@...\n.@.@.\n...@.\n"
        path = self.write("a.map", original)
        refusal = self.run_program("suggest", "a.map", "--easier", "--apply", "1", status=2)
        self.assertIn("not written", refusal.stderr)
        self.assertEqual(path.read_text(), original)

    def test_a_draft_lists_what_it_leaves_out_of_a_spawn(self):
        self.write("a.tres", '[gd_resource format=3]\n[resource]\n'
                   'spawns = [{"cell": Vector2i(0, 0), "kind": "spikes", "lag": 2}]\n')
        self.run_program("convert", "a.tres", "a.mapping")
        self.assertIn("spikes = spikes\n; Not mapped: lag\n", (self.folder / "a.mapping").read_text())
