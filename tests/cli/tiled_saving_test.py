"""Random edits to decorated Tiled maps: the level changes, and all that is not ours survives."""
import base64
import json
import os
import random
import shutil
import struct
import subprocess
import zlib
from xml.etree import ElementTree

from harness import ProgramTest

TILE = 16
FLOOR, MOSSY_FLOOR, WALL, ICE, GEM, CRATE, VINE = range(1, 8)
MAPPING = "project: none\nDecor = nothing\nSounds = nothing\nBox = crate\nHero = player\n"
SEEDS = int(os.environ.get("SEEDS", 24))
DIRECTIONS = ["up", "right", "down", "left"]


def properties(**values):
    return [{"name": name, "type": "int" if isinstance(value, int) else "string", "value": value}
            for name, value in values.items()]


class Room:
    """A map in the shape of Tiled's JSON, beside the level that it should read as."""

    def __init__(self, chance):
        self.chance = chance
        self.width, self.height = chance.randint(7, 10), chance.randint(6, 8)
        cells = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.tiles = {cell: chance.choice(["floor"] * 4 + ["wall", "ice"]) for cell in cells}
        # Pieces start away from the edges, which edits cut off.
        inner = [(x, y) for x, y in cells if 1 < x < self.width - 2 and 1 < y < self.height - 2]
        hero, guard, other, crate, gem = chance.sample(inner, 5)
        self.tiles |= dict.fromkeys([hero, guard, other, crate, gem], "floor")
        self.gems = {gem}
        self.actors = {hero: (1, "player"), guard: (2, "guard facing=left"), other: (3, "guard facing=down"),
                       crate: (4, "crate")}

        def at(cell, dx=0.0, dy=0.0):
            return {"x": cell[0] * TILE + dx, "y": cell[1] * TILE + dy}

        square = {"width": TILE, "height": TILE}
        things = [
            {"id": 1, "name": "Hero", **at(hero, 7.25, 9.5), "point": True},
            {"id": 5, "name": "Ask about <this> & that", "x": 3.5, "y": 40, "width": 50, "height": 9},
            {"id": 2, "name": "Ann", "type": "guard", **at(guard), **square,
             "properties": properties(facing="Left", health=3, says="None shall pass")},
            {"id": 3, "name": "Bob", "type": "guard", **at(other), **square, "properties": properties(facing="Down")},
            {"id": 4, "name": "Box", "gid": CRATE, **at(crate, 0, TILE), **square, "properties": properties(mass=9)},
            {"id": 6, "name": "Camera path", "x": 8, "y": 8, "polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 9}],
             "properties": [{"name": "follows", "type": "object", "value": 2}]}]

        def layer(number, name, tile):
            return {"type": "tilelayer", "id": number, "name": name, "width": self.width, "height": self.height,
                    "data": [tile(cell) for cell in cells]}

        classes = {FLOOR: "floor", MOSSY_FLOOR: "floor", WALL: "wall", ICE: "ice", GEM: "gem"}
        self.map = {
            "type": "map", "version": "1.8", "orientation": "orthogonal", "width": self.width, "height": self.height,
            "tilewidth": TILE, "tileheight": TILE, "nextlayerid": 9, "nextobjectid": 8,
            "properties": properties(budget=30, music="drip & drop"),
            "tilesets": [{"firstgid": 1, "name": "cave", "tilewidth": TILE, "tileheight": TILE, "tilecount": 7,
                          "columns": 0, "tiles": [{"id": tile - 1, "type": classes.get(tile, "")} for tile in range(1, 8)]}],
            "layers": [
                {"type": "imagelayer", "id": 1, "name": "Sky", "offsetx": 5, "offsety": -3},
                layer(2, "Ground", lambda cell: ICE if self.tiles[cell] == "ice" else chance.choice([FLOOR, MOSSY_FLOOR])),
                {"type": "group", "id": 3, "name": "Above", "layers": [
                    layer(4, "Solid", lambda cell: WALL if self.tiles[cell] == "wall" else GEM * (cell == gem)),
                    layer(5, "Decor", lambda cell: chance.choice([0, VINE, VINE | 1 << 31]))]},
                {"type": "objectgroup", "id": 6, "name": "Things", "objects": things},
                {"type": "objectgroup", "id": 7, "name": "Sounds", "objects": [{"id": 7, "type": "Drip", "x": 20, "y": 20}]}]}

    def part(self, name):
        return next(layer for layer in layers_of(self.map) if layer["name"] == name)

    def object(self, number):
        return next(thing for thing in self.part("Things")["objects"] if thing["id"] == number)

    def level(self):
        glyphs, rows = {}, []
        for y in range(self.height):
            stacks = [" + ".join([self.tiles[x, y]] + ["gem"] * ((x, y) in self.gems) + list(self.actors.get((x, y), ())[1:]))
                      for x in range(self.width)]
            rows.append("".join(glyphs.setdefault(stack, chr(ord("α") + len(glyphs))) for stack in stacks))
        legend = "".join(f"{glyph} = {stack}\n" for stack, glyph in glyphs.items())
        budget = self.map["properties"][0]["value"]
        return f"budget: {budget}\nmap:\n" + "\n".join(rows) + "\n\nlegend:\n" + legend

    def free_cell(self):
        return self.chance.choice([cell for cell, tile in self.tiles.items() if tile != "wall" and cell not in self.actors])

    def move(self):
        old, new = self.chance.choice(list(self.actors)), self.free_cell()
        self.actors[new] = self.actors.pop(old)
        thing = self.object(self.actors[new][0])
        thing["x"] += (new[0] - old[0]) * TILE
        thing["y"] += (new[1] - old[1]) * TILE

    def turn(self):
        cell, (number, _) = self.chance.choice([item for item in self.actors.items() if "guard" in item[1][1]])
        facing = self.chance.choice(DIRECTIONS)
        self.actors[cell] = number, f"guard facing={facing}"
        self.object(number)["properties"][0]["value"] = facing.title()

    def add_crate(self):
        cell, number = self.free_cell(), self.map["nextobjectid"]
        self.actors[cell] = number, "crate"
        self.map["nextobjectid"] += 1
        example = next(thing for thing in self.part("Things")["objects"] if thing["name"] == "Box")
        self.part("Things")["objects"].append(example | {"id": number, "x": cell[0] * TILE, "y": (cell[1] + 1) * TILE})

    def remove(self):
        for cell in [cell for cell, (number, _) in self.actors.items() if number == 3]:
            self.part("Things")["objects"].remove(self.object(self.actors.pop(cell)[0]))

    def paint(self):
        cell = self.chance.choice([cell for cell in self.tiles if cell not in self.actors])
        self.tiles[cell] = self.chance.choice(["floor", "wall", "ice"])
        self.gems -= {cell}
        if self.tiles[cell] != "wall" and self.chance.random() < 0.5:
            self.gems |= {cell}

    def rekey(self):
        self.map["properties"][0]["value"] += 1

    def resize(self):
        (dx, wider), (dy, taller) = (self.chance.choice([(0, 0), (0, 2), (2, 2), (1, 3), (-1, -1), (0, -1), (1, 0)]) for _ in "xy")
        width, height = self.width + wider, self.height + taller
        if not all(0 <= x + dx < width and 0 <= y + dy < height for x, y in self.actors):
            return
        cells = [(x, y) for y in range(height) for x in range(width)]
        self.tiles = {(x, y): self.tiles.get((x - dx, y - dy), "floor") for x, y in cells}
        self.gems = {(x + dx, y + dy) for x, y in self.gems} & set(cells)
        self.actors = {(x + dx, y + dy): actor for (x, y), actor in self.actors.items()}
        for layer in layers_of(self.map):
            if "data" in layer:
                old = {(at % self.width + dx, at // self.width + dy): tile for at, tile in enumerate(layer["data"])}
                layer |= {"width": width, "height": height, "data": [old.get(cell, 0) for cell in cells]}
            for thing in layer.get("objects", []):
                thing |= {"x": thing["x"] + dx * TILE, "y": thing["y"] + dy * TILE}
        sky = self.part("Sky")
        sky |= {"offsetx": sky["offsetx"] + dx * TILE, "offsety": sky["offsety"] + dy * TILE}
        self.map |= {"width": width, "height": height}
        self.width, self.height = width, height


def layers_of(holder):
    for layer in holder.get("layers", []):
        yield layer
        yield from layers_of(layer)


TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "properties": "property"}


def as_element(tag, model, is_packed):
    own_type = {"type"} if tag in ("map", "layer", "group", "objectgroup", "imagelayer") else set()
    element = ElementTree.Element(tag, {key: f"{value:g}" if isinstance(value, float) else str(value)
                                        for key, value in model.items()
                                        if not isinstance(value, (list, bool)) and key not in own_type})
    for key, value in model.items():
        if key == "data":
            packed = base64.b64encode(zlib.compress(struct.pack(f"<{len(value)}I", *value))).decode()
            form = {"encoding": "base64", "compression": "zlib"} if is_packed else {"encoding": "csv"}
            ElementTree.SubElement(element, "data", form).text = packed if is_packed else ",".join(map(str, value))
        elif key == "polygon":
            ElementTree.SubElement(element, key, points=" ".join(f"{point['x']},{point['y']}" for point in value))
        elif key == "point":
            ElementTree.SubElement(element, key)
        elif isinstance(value, list):
            holder = ElementTree.SubElement(element, key) if key == "properties" else element
            holder.extend([as_element(TAGS.get(key) or item["type"].removeprefix("tile"), item, is_packed) for item in value])
    return element


def ids_of(data):
    if data.get("encoding") == "csv":
        return [int(number) for number in data.text.split(",")]
    return [number for number, in struct.iter_unpack("<I", zlib.decompress(base64.b64decode(data.text)))]


def foreign_part(element):
    """All of a map but the tiles of the level, and objects for gems, which may be placed either way."""
    contents = ids_of(element[0]) if element.get("name") == "Decor" else [
        foreign_part(child) for child in element if child.tag != "data" and child.get("gid") != str(GEM)]
    return element.tag, {key: value for key, value in element.items() if key != "nextobjectid"}, contents


class RandomEditTest(ProgramTest):
    def save(self, room, name):
        self.write("a.level", room.level())
        self.run_program("convert", "a.level", name, "--force", "--unfinished")
        return (self.folder / name).read_bytes()

    def cells(self, name):
        """As our own map, which spells a level in one way only once it forgets its text."""
        (self.folder / "plain.tmj").unlink(missing_ok=True)
        self.run_program("convert", name, "plain.tmj", "--unfinished")
        plain = json.loads((self.folder / "plain.tmj").read_text())
        return plain["layers"], [each for each in plain["properties"] if each["name"] != "loopwright_text"]

    def edit_at_random(self, seed):
        chance = random.Random(seed)
        room = Room(chance)
        name = "a.tmj" if seed % 2 else "a.tmx"
        if seed % 2:
            text = json.dumps(room.map, indent=chance.choice([None, 1, "\t"]))
        else:
            root = as_element("map", room.map, chance.random() < 0.5)
            ElementTree.indent(root, chance.choice([" ", "\t"]))
            text = ElementTree.tostring(root, "unicode").replace("<object ", "<!-- kept --><object ")
        original = (chance.choice(["", "\ufeff"]) + text.replace("\n", chance.choice(["\n", "\r\n"]))).encode()
        self.write(name, original)
        self.assertEqual(self.save(room, name), original)
        for edit in chance.choices([room.move, room.turn, room.add_crate, room.remove, room.paint, room.rekey, room.resize], k=5):
            edit()
            saved = self.save(room, name)
            got = as_element("map", json.loads(saved), False) if seed % 2 else ElementTree.fromstring(saved)
            self.assertEqual(foreign_part(got), foreign_part(as_element("map", room.map, False)), edit.__name__)
            room.map["nextobjectid"] = int(got.get("nextobjectid"))
            self.assertGreaterEqual(saved.count(b"<!-- kept -->"), original.count(b"<!-- kept -->"))
            self.assertEqual(saved.count(b"\r\n"), saved.count(b"\n") * (b"\r\n" in original))
        self.assertEqual(self.cells(name), self.cells("a.level"))
        return name

    def setUp(self):
        super().setUp()
        self.maxDiff = None
        self.write("loopwright.mapping", MAPPING)

    def test_all_that_is_not_ours_survives(self):
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                self.edit_at_random(seed)

    def test_tiled_opens_the_results(self):
        if not shutil.which("tiled"):
            self.skipTest("Tiled is not installed")
        for seed in range(1000, 1000 + SEEDS // 6):
            with self.subTest(seed=seed):
                name = self.edit_at_random(seed)
                subprocess.run(["tiled", "--export-map", "tmx", name, "again.tmx"], cwd=self.folder, check=True,
                               env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(self.folder)},
                               capture_output=True, timeout=100)
                self.assertEqual(self.cells("again.tmx"), self.cells("a.level"))
