"""What Tiled maps and LDtk levels hold is read, refused by name, or named as doubtful."""
import json

from harness import ProgramTest

FLOOR, WALL, HERO, EXIT, ICE, GEM, ARROW, PLAIN = range(1, 9)
TILESET = ('<tileset firstgid="1" name="cave" tilewidth="8" tileheight="8">' + "".join(
    f'<tile id="{number}" type="{kind}"/>' for number, kind in enumerate("floor wall player exit ice gem".split()))
           + '<tile id="6" type="conveyor"><properties><property name="to" value="right"/></properties></tile></tileset>')


def held(*inside):
    return f"<properties>{''.join(inside)}</properties>"


def value(name, text, more=""):
    return f'<property name="{name}" value="{text}" {more}/>'


def layer(name, *ids):
    ids += (0,) * (12 - len(ids))
    return f'<layer name="{name}" width="4" height="3"><data encoding="csv">{",".join(map(str, ids))}</data></layer>'


def thing(number, kind, x, y, inside="", more='width="8" height="8"'):
    return f'<object id="{number}" type="{kind}" x="{x}" y="{y}" {more}>{inside}</object>'


def objects(*things):
    return f'<objectgroup name="Things">{"".join(things)}</objectgroup>'


class MapTest(ProgramTest):
    name = "a.tmx"

    def read(self, mapping=None, status=0):
        """The level's text, and what was said of it."""
        if mapping is not None:
            self.write("loopwright.mapping", mapping)
        done = self.run_program("convert", self.name, "-", "--unfinished", status=status)
        return done.stdout, done.stderr

    def assert_reads(self, words, mapping=None, note=None):
        text, said = self.read(mapping)
        self.assertIn(words, text)
        if note:
            self.assertIn(note, said)
        else:
            self.assertEqual(said, "")

    def assert_refused(self, words, mapping=None):
        self.assertIn(words, self.read(mapping, status=2)[1])

    def draft(self, sample):
        self.run_program("convert", sample, "draft.mapping", "--force")
        return (self.folder / "draft.mapping").read_text()


class TiledTest(MapTest):
    def setUp(self):
        super().setUp()
        self.project = self.write("game.tiled-project", "{}")

    def map(self, *parts, keys=value("fill", "floor"), name="a.tmx"):
        self.write(name, '<map width="4" height="3" tilewidth="8" tileheight="8" nextobjectid="50">'
                   f'{held(keys)}{TILESET}{"".join(parts)}</map>')

    def save(self, level, status=0):
        done = self.run_program("convert", "-", self.name, "--force", "--unfinished", input=level, status=status)
        return done.stderr if status else (self.folder / self.name).read_text()

    def test_pieces_on_one_cell(self):
        self.map(layer("A", ICE, EXIT, GEM), layer("B", GEM, FLOOR, ICE))
        self.assert_reads("gXg.\n....\n....\n\nlegend:\ng = gem + ice\n")
        self.map(layer("A", ICE, GEM, WALL), layer("B", WALL, WALL, GEM))
        self.assert_reads("\n##$.\n", note="'wall' covers 'ice' at (0, 0)")
        self.assert_reads("\n##$.\n", "overlap: cover", "'wall' covers 'ice' at (0, 0), so the level is without it")
        self.assert_refused("'ice' and 'wall' are both at (0, 0)", "overlap: refuse")
        for kinds in (("exit", "ice"), ("key", "key"), ("key", "gem"), ("enemy", "crate")):
            self.map(objects(thing(1, kinds[0], 0, 0), thing(2, kinds[1], 0, 0)))
            self.assert_refused("'%s' and '%s' are both at (0, 0)" % kinds, "")

    def test_shapes_cover_their_cells(self):
        for shape, size, rows in [('<polygon points="0,0 28,0 0,28"/>', "", "###.\n##..\n#...\n"),
                                  ("<ellipse/>", 'width="32" height="24"', ".##.\n####\n.##.\n")]:
            self.map(objects(thing(1, "wall", 0, 0, shape, size)))
            self.assert_reads(rows)
        self.map(objects(thing(1, "wall", 16, 0, '<polygon points="0,0 24,0 24,8 0,8"/>', 'rotation="90"')))
        self.assert_reads(".#..\n.#..\n.#..\n")
        self.assertIn("object 1: the edit takes some", self.save("map:\n.#..\n....\n.#..\n", status=2))
        self.map(objects(thing(1, "wall", 0, 0, '<polyline points="0,0 24,0"/>', "")))
        self.assert_refused("object 1: 'wall' is drawn as a line")
        self.map(objects(thing(1, "wall", 8, 0, more='width="24" height="8" rotation="40"')))
        self.assert_refused("a slanted shape")

    def test_large_pictures_are_named_until_a_mapping_chooses(self):
        self.map(objects(thing(1, "", 0, 24, more=f'gid="{HERO}" width="8" height="18"')))
        self.assert_reads("....\n@...\n....\n", note="'anchor: feet'")
        self.assert_reads("....\n....\n@...\n", "anchor: feet")
        self.map(objects(thing(1, "", 0, 24, more=f'gid="{WALL}" width="8" height="24"')))
        self.assert_reads("....\n#...\n....\n", "", note="drawn 1 by 3 cells")
        self.assert_reads("#...\n#...\n#...\n", "stretched: fill")

    def test_remarks_stay_remarks(self):
        self.map(objects(thing(1, "", 0, 0, "<text>Go here</text>", 'name="exit" width="16" height="8"')))
        self.assert_reads("map:\n....\n")
        self.map(objects(thing(1, "", 0, 0, more='name="Player"'), thing(2, "", 8, 0, more='name="Squid"')))
        self.assert_reads("map:\n@...\n", note="read as remarks: Squid")

    def test_lists_and_members_of_classes_are_read_and_saved(self):
        self.project.write_text(json.dumps({"propertyTypes": [
            {"type": "enum", "name": "Way", "storageType": "int", "values": ["North", "East", "South", "West"]},
            {"type": "class", "name": "Mind", "members": [{"name": "facing", "type": "int", "propertyType": "Way", "value": 3}]}]}))
        steps = [{"type": "string", "value": "down"}, {"type": "string", "value": "up"}]
        self.write("a.tmj", json.dumps({"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
            {"type": "objectgroup", "objects": [{"id": 1, "type": "guard", "properties": [
                {"name": "loop", "type": "list", "value": steps},
                {"name": "ai", "type": "class", "propertytype": "Mind", "value": {}}]}]}]}))
        self.write("a.tmx", '<map width="1" height="1" tilewidth="8" tileheight="8">' + objects(thing(1, "guard", 0, 0, held(
            '<property name="loop" type="list"><item value="down"/><item value="up"/></property>',
            '<property name="ai" type="class" propertytype="Mind"/>'))) + "</map>")
        for self.name, item, member in [("a.tmx", '<item value="wait"/>', 'name="facing" type="int" propertytype="Way" value="2"'),
                                        ("a.tmj", '{"type": "string", "value": "wait"}]', '"facing": 2')]:
            self.assert_reads("guard facing=left loop=down,up\n")
            saved = self.save("map:\ng\nlegend:\ng = guard facing=down loop=cw,cw,wait\n")
            self.assertIn(item, saved)
            self.assertIn(member, saved)

    def test_json_from_before_1_2_under_any_name(self):
        self.name = "a.json"
        self.write(self.name, json.dumps({
            "version": 1, "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
            "properties": {"budget": 2}, "propertytypes": {"budget": "int"},
            "tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "conveyor"}},
                          "tileproperties": {"0": {"to": "left"}, "1": {"kind": "wall"}}}],
            "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 2]}]}))
        self.assert_reads("budget: 2\n\nmap:\n<#\n")
        saved = json.loads(self.save("budget: 3\nticks: 9\nmap:\n>#\n"))
        self.assertEqual(saved["properties"], {"budget": 3, "ticks": 9})
        self.assertEqual(saved["layers"][0]["data"], [1 | 1 << 31, 2])

    def test_a_missing_project_is_never_passed_over(self):
        self.project.unlink()
        self.map(objects(thing(1, "Guard", 0, 0)))
        self.assert_reads("g = guard\n", note="no Tiled project was found")
        self.assert_reads("g = guard\n", "project: none")
        self.assert_refused("'tools/a.tiled-project' was not found", "project: tools/a.tiled-project")
        self.write("tools/a.tiled-project", json.dumps({"propertyTypes": [
            {"type": "class", "name": "Guard", "members": [{"name": "facing", "value": "left"}]}]}))
        self.assert_reads("g = guard facing=left\n")
        self.map(objects(thing(1, "plate", 0, 0, held(value("channel", 1, 'type="int" propertytype="Colour"')))))
        self.assert_refused("the enum 'Colour'", "")

    def test_a_property_that_is_not_our_key_is_named(self):
        self.map(layer("A", HERO, EXIT), keys=value("solution", "111") + value("budget", 9))
        self.assertIn("property 'solution'", self.run_program("solve", "a.tmx", status=2).stderr)
        self.assert_reads("budget: 9\n\nmap", "solution:")

    def test_references_give_pairs_and_channels(self):
        def refers(name, number):
            return held(value(name, number, 'type="object"'))

        self.map(objects(thing(1, "Lever", 0, 0, refers("opens", 2)), thing(2, "Bars", 8, 0),
                         thing(3, "portal", 16, 0, refers("pair", 4)), thing(4, "portal", 24, 0, refers("pair", 3))))
        text, _ = self.read("Lever = plate channel={opens}\nBars = platform channel={id}")
        self.assertRegex(text, r"plate channel=(\w+)\n. = platform channel=\1\n")
        saved = self.save(text.replace("\n....\n", "\np11.\n", 1))
        self.assertRegex(saved, r'(?s)id="51" type="portal".*value="52".*id="52" type="portal".*value="51"')
        self.assertEqual(saved.count('name="opens" value="2"'), 2)

    def test_unknown_names_are_listed_and_drafted_together(self):
        self.map(layer("A", PLAIN, PLAIN + 1), objects(thing(1, "Belt", 0, 8, held(value("speed", 2)))))
        self.assert_refused("'Belt', and also 'cave#7', 'cave#8'")
        self.map(objects(thing(1, "FastConveyor", 0, 0, held(value("dir", "up")))), name="b.tmx")
        draft = self.draft(".")
        for line in ("cave#7 = ?", "cave#8 = ?", "Belt = ?\n; Not mapped: speed", "; Perhaps: conveyor to={dir}\nFastConveyor = ?"):
            self.assertIn(f"\n{line}\n", draft)
        self.assert_reads("map:\n##..\n", "cave#7-9 = wall\nBelt = nothing")

    def test_a_folder_names_skipped_maps_and_rules_that_no_level_uses(self):
        self.map(layer("A", HERO, EXIT), objects(thing(1, "Rock", 0, 8)))
        self.map(layer("A", HERO, EXIT), name="b.tmx")
        self.map(objects(thing(1, "Playr", 0, 0)), name="c.tmx")
        self.map('<tileset firstgid="20" source=":/automap-tiles.tsx"/>', layer("input_A", HERO, 20), layer("output_A"), name="d.tmx")
        self.write("loopwright.mapping", "Rock = wall\nRokc = wall\n")
        said = self.run_program("check", ".").stderr.splitlines()
        self.assertEqual(len(said), 3, said)
        for line, words in zip(said, ["c.tmx.*no hero.*'Playr'", "d.tmx.*automapping", "mapping:2.*'Rokc' matched nothing"]):
            self.assertRegex(line, words)

    def test_a_rule_that_a_map_beside_it_uses_gets_no_note(self):
        self.map(layer("A", HERO, EXIT))
        self.map(layer("A", HERO, EXIT), objects(thing(1, "Rock", 0, 8)), name="b.tmx")
        self.assert_reads("@X", "Rock = wall\n")
        self.write("b.mapping", "Rock = wall\n")
        (note,) = self.ask("solve", "a.tmx")["notes"]
        self.assertEqual((note["file"].split("/")[-1], note["line"]), ("loopwright.mapping", 1))
        self.assertIn("'Rock' matched nothing", note["message"])

    def test_bare_shapes_in_a_layer_of_walls_are_named(self):
        shapes = '<objectgroup name="Collisions"><object id="1" x="8" y="0" width="8" height="8"/></objectgroup>'
        self.map(layer("A", HERO, FLOOR, EXIT), shapes)
        self.assert_reads("@.X", note="read as remarks: Collisions;")
        self.assert_reads("@#X", self.draft("a.tmx").replace("mode: ?", "").replace("fill: ?", ""))

    def test_a_property_may_say_what_a_thing_is(self):
        self.map(layer("A", HERO), objects(thing(1, "", 8, 0, held(value("prefab", "Coin"))),
                                           thing(2, "", 16, 0, held(value("solid", "true", 'type="bool"'))),
                                           thing(3, "floor", 24, 0, held(value("solid", "false", 'type="bool"')))))
        for words in ("'prefab' is 'Coin' is read as a remark", "'kind: solid'"):
            self.assert_reads("@...", note=words)
        self.assert_reads("@...", "kind: none")
        (self.folder / "loopwright.mapping").unlink()
        draft = self.draft("a.tmx")
        self.assertIn("\nkind: prefab solid\n", draft)
        self.assert_reads("@$#.", draft.replace("mode: ?", ""))
        self.assertRegex(self.save("map:\n@$#.\nk...\n....\n"), r'(?s)<object id="50"(?![^>]*type)[^>]*>.*"prefab" value="key"')

    def test_floor_with_a_collision_shape_is_named(self):
        shaped = '<tileset firstgid="20" name="rock"><tile id="0"><objectgroup><object/></objectgroup></tile></tileset>'
        self.map(shaped, layer("Floor", HERO, 20))
        self.assert_reads("@.", note="'rock#0 = wall'")
        self.assert_reads("@#", "rock#0 = wall")

    def test_a_limit_that_is_not_read_is_named(self):
        self.map(layer("A", HERO, EXIT), keys=value("maxMoves", 3))
        self.assert_reads("@X", note="'budget: {maxMoves}'")
        self.assertIn("budget: {maxMoves", self.draft("a.tmx"))
        self.assert_reads("@X", "budget: {maxMovse}", note="'{maxMovse}' matched nothing")
        self.assert_reads("budget: 3", "budget: {maxMoves}")

    def test_a_covered_exit_is_named(self):
        self.map(layer("A", HERO, EXIT), objects(thing(1, "wall", 8, 0)))
        self.assert_reads("@#", "overlap: cover", "'wall' covers 'exit' at (1, 0)")

    def test_an_actor_in_a_wall_is_named(self):
        self.map(layer("A", HERO, WALL), objects(thing(1, "enemy", 8, 0)))
        self.assert_reads("enemy + wall", note="'enemy' is inside 'wall' at (1, 0)")
        self.assert_refused("'enemy' is inside 'wall'", "overlap: refuse")
        self.assert_reads("@e", "overlap: cover", "'enemy' covers 'wall' at (1, 0)")

    def test_a_wall_along_an_edge_is_named(self):
        self.map(objects(thing(1, "wall", 15, 0, more='width="2" height="24"')))
        self.assert_reads("..#.", note="is off the grid")

    def test_a_property_that_sounds_like_an_option_is_named(self):
        self.map(objects(thing(1, "guard", 8, 0, held(value("direction", "left")))))
        self.assert_reads("g = guard\n", note="the property 'direction' of a 'guard' is not read")
        self.assert_reads("g = guard facing=left\n", "guard = guard facing={direction}")
        self.assert_reads("g = guard\n", "guard = guard facing=up")

    def test_a_draft_only_offers_what_it_doubts(self):
        names = ["goal", "DOOR_SWITCHED", "CrackedWall", "wall_tile", "Hero"]
        shaped = '<tileset firstgid="20" name="rock"><tile id="0"><objectgroup><object/></objectgroup></tile></tileset>'
        self.map(shaped, layer("A", 20), layer("Walls", 0, 21), objects(*(thing(i + 1, name, 8 * i, 8) for i, name in enumerate(names))))
        draft = self.draft("a.tmx")
        for line in ("mode: ?", "goal = ?", "; Perhaps: platform channel=?\nDOOR_SWITCHED = ?", "CrackedWall = ?",
                     "wall_tile = wall", "Hero = player", "rock#0 = wall", "; Perhaps: wall\nrock#1 = ?"):
            self.assertIn(f"\n{line}\n", draft)
        self.map(layer("A", HERO, EXIT))
        self.assert_reads("@X", "mode: ?", "leaves 'mode' open")

    def test_an_object_that_another_refers_to_is_not_removed(self):
        link = '<properties><property name="wakes" type="object" value="1"/></properties>'
        self.map(layer("A", HERO, FLOOR, FLOOR), objects(thing(1, "enemy", 8, 0), thing(2, "crate", 16, 0, link)))
        before = (self.folder / "a.tmx").read_text()
        self.write("edit.level", "map:\n@.o\n")
        done = self.run_program("convert", "edit.level", "a.tmx", "--force", "--unfinished", status=2)
        self.assertIn("object 2: its property 'wakes' refers to object 1", done.stderr)
        self.assertEqual((self.folder / "a.tmx").read_text(), before)
        self.assertNotIn("<object ", self.save("map:\n@..\n"))

    def test_a_piece_that_is_a_tile_stays_one(self):
        self.map(layer("A", HERO, *[FLOOR] * 11))
        self.assertIn(">1,3,1,1,1,1,1,1,1,1,1,1<", self.save("map:\n.@..\n....\n....\n"))

    def test_what_moves_keeps_its_picture_and_its_shape(self):
        self.map(layer("A", GEM, GEM, GEM | 1 << 31), objects(thing(1, "wall", 0, 8, '<polygon points="0,0 20,0 0,20"/>', "")))
        saved = self.save("map:\n$$.$\n..##\n..#.\n")
        self.assertIn(f">6,6,0,{GEM | 1 << 31},0,", saved)
        self.assertIn('<object id="1" type="wall" x="16" y="8"><polygon', saved)
        self.assertEqual(saved.count("<object "), 1)

    def test_a_new_property_is_written_as_its_like(self):
        self.map(objects(thing(1, "guard", 0, 0, held(value("Facing", "WEST", 'propertytype="Way"'))), thing(2, "guard", 8, 0)))
        saved = self.save("map:\ngh..\n....\n....\nlegend:\ng = guard facing=left\nh = guard facing=down\n")
        self.assertIn('<property name="Facing" propertytype="Way" value="SOUTH"/>', saved)

    def test_void_margins_are_no_shift(self):
        self.map(layer("A", 0, 0, 0, 0, HERO, WALL, EXIT, 0, WALL, FLOOR, FLOOR), objects(thing(1, "", 1, 9)), keys="")
        saved = self.save("map:\n@#X\n#..\n...\n")
        self.assertIn('<map width="4" height="4"', saved)
        self.assertIn('x="1" y="9"', saved)

    def test_an_empty_map_keeps_its_size(self):
        self.map(keys="")
        before = (self.folder / self.name).read_text()
        self.assertEqual(self.save(self.read()[0]), before)

    def test_a_rectangle_keeps_its_identity_as_it_is_cut(self):
        self.map(objects(thing(1, "wall", 0, 0, held(value("echo", "loud")), 'width="32" height="8"')))
        saved = self.save("map:\n#.##\n....\n....\n")
        self.assertIn('id="1" type="wall" x="16" y="0" width="16" height="8"', saved)
        self.assertEqual(saved.count('"loud"'), 2)

    def test_a_turned_object_and_one_named_by_a_rule_are_edited_in_place(self):
        self.map(objects(thing(1, "guard", 8, 0, held(value("facing", "up")), 'width="8" height="8" rotation="90"'),
                         thing(2, "", 12, 4, more='name="EAST"')))
        self.write("loopwright.mapping", "EAST = sentry facing=right\nWEST = sentry facing=left")
        saved = self.save("map:\ngs..\n....\n....\nlegend:\ng = guard facing=down\ns = sentry facing=left\n")
        self.assertIn('name="facing" value="right"', saved)
        self.assertIn('id="2" type="" x="12" y="4" name="WEST"', saved)

    def test_an_infinite_map_grows_by_chunks(self):
        self.write("a.tmx", f'<map infinite="1" tilewidth="8" tileheight="8">{TILESET}<layer><data encoding="csv">'
                   '<chunk x="0" y="0" width="2" height="1">3,4</chunk></data></layer></map>')
        saved = self.save("map:\n.@X\n..#\n")
        self.assertIn('<chunk x="0" y="0" width="2" height="1">3,4</chunk><chunk x="-2" y="0"', saved)
        self.assertNotIn("<object", saved)

    def test_text_that_xml_cannot_hold(self):
        level = "; \ufffe\nname: a \uffff b\n\nmap:\n@X\n"
        self.assertNotIn("\uffff", self.save(level))
        self.assertEqual(self.read()[0], level)


def entity(name, x, y, grid=8, size=(8, 8), tags=(), **fields):
    return {"__identifier": name, "iid": f"{name}-{x}-{y}", "__grid": [x, y], "px": [x * grid, y * grid],
            "__pivot": [0, 0], "width": size[0], "height": size[1], "__tags": tags,
            "fieldInstances": [{"__identifier": key, "__value": given} for key, given in fields.items()]}


def entities(*things, grid=8):
    return {"__identifier": "Things", "__type": "Entities", "__gridSize": grid, "entityInstances": things}


def tiles(name, tile, *corners, grid=8, kind="Tiles"):
    return {"__identifier": name, "__type": kind, "__gridSize": grid, "__tilesetDefUid": 1,
            "gridTiles" if kind == "Tiles" else "autoLayerTiles": [{"px": corner, "t": tile} for corner in corners]}


def point(x, y):
    return {"cx": x, "cy": y}


def link(name, x, y):
    return {"entityIid": f"{name}-{x}-{y}"}


class LdtkTest(MapTest):
    name = "a.ldtk"

    def level(self, *layers, walls=(), more_tags=(), **tileset):
        grid = {"__identifier": "Grid", "__type": "IntGrid", "__gridSize": 8, "__cWid": 4, "__cHei": 3,
                "layerDefUid": 2, "intGridCsv": [int(at in walls) for at in range(12)]}
        tags = [{"enumValueId": "Wall", "tileIds": [1]}, {"enumValueId": "Lava", "tileIds": [2]}]
        tags += [{"enumValueId": tag, "tileIds": [3]} for tag in more_tags]
        self.write(self.name, json.dumps({
            "defs": {"tilesets": [{"uid": 1, "identifier": "Cave", "enumTags": tags, **tileset}], "entities": [{"identifier": "Troll"}],
                     "layers": [{"uid": 2, "intGridValues": [{"value": 1, "identifier": "wall"}]}]},
            "levels": [{"identifier": "A", "pxWid": 32, "pxHei": 24, "layerInstances": [*layers, grid]}]}))

    def test_tiles_count_by_tag_or_by_layer_at_their_own_size(self):
        self.level(tiles("Rocks", 1, [8, 0], [-8, 0], kind="AutoLayer"), tiles("Big", 1, [16, 0], grid=16))
        self.assert_reads(".###\n..##\n")
        self.level(tiles("Small", 1, [4, 0], grid=4))
        self.assert_refused("its cells are 4 pixels")
        self.level(tiles("Walls", 0, [0, 0]), tiles("Hot", 2, [8, 0]))
        self.assert_reads("map:\n....\n", note="tiles of the layer 'Walls' are read as decoration")
        self.assert_reads("map:\n#...\n", "Walls = wall", note="tiles tagged 'Lava'")
        self.assert_reads("map:\n#!..\n", "Walls = wall\nLava = spikes\nTroll = enemy")

    def test_every_tag_of_a_tile_counts(self):
        tile = tiles("Art", 3, [0, 0], kind="AutoLayer")
        self.level(tile, more_tags=["Floor", "Ice", "Gem"])
        self.assert_reads("g = gem + ice\n")
        self.level(tile, more_tags=["Floor", "Deadly"])
        self.assert_reads("map:\n....", note="tiles tagged 'Deadly' are read as floor")
        self.level(tile, more_tags=["Solid"])
        self.assert_reads("map:\n....", note="'Solid = wall'")
        self.level(tile, more_tags=["Solid"], walls=[0])
        self.assert_reads("map:\n#...")
        self.level(tile, customData=[{"tileId": 3, "data": "wall"}])
        self.assert_reads("map:\n#...")
        self.level(tile, more_tags=["Ice", "Exit"])
        self.assert_refused("both 'ice' and 'exit'")
        self.assert_reads("map:\nX...", "Cave#3 = exit")

    def test_what_does_not_fit_the_grid_is_named(self):
        self.level(tiles("Rocks", 1, [0, 0]), tileGridSize=16)
        self.assert_reads("map:\n#...", note="16-pixel tiles")
        self.level(tiles("Rocks", 1, [0, 0]) | {"__pxTotalOffsetX": 4})
        self.assert_reads("map:\n.#..", note="between cells")
        self.level(entities(entity("Player", 0, 0, 16, size=(16, 16)), grid=16))
        self.assert_reads("@", note="'scale: PIXELS'")

    def test_points_are_cells_of_their_layer(self):
        self.level(entities(entity("Portal", 0, 0, 4, pair=point(6, 2)), entity("Portal", 6, 2, 4, pair=point(0, 0)), grid=4))
        self.assert_reads("p...\n...p\n")
        self.level(entities(entity("Patrol", 1, 1, loop=[point(3, 1)]), entity("Guard", 0, 2, facing=point(3, 2))))
        self.assert_reads("p = patrol loop=right,right,left,left\ng = guard facing=right\n")
        self.level(entities(entity("Patrol", 1, 1, loop=[point(1, 0), point(0, 0)])))
        self.assert_reads("loop=up,left,right,down\n", note="back as it came")
        self.level(entities(entity("Patrol", 1, 1, loop=[point(1, 0), point(0, 1)])))
        self.assert_refused("from (1, 0) to (0, 1)")

    def test_references_share_a_channel_where_that_is_exact(self):
        mapping = "Button = plate channel={opens}\nBars = platform channel={iid}"
        doors = [entity("Bars", x, 0) for x in range(3)]
        self.level(entities(*doors, entity("Button", 0, 1, opens=[link("Bars", 0, 0), link("Bars", 1, 0)])))
        self.assertRegex(self.read(mapping)[0], r"(?s)map:\n(.)\1(?!\1).*\1 = platform channel=(\w+)\n.*plate channel=\2\n")
        self.level(entities(*doors, entity("Button", 0, 1, opens=[link("Bars", 0, 0), link("Bars", 1, 0)]),
                            entity("Button", 1, 1, opens=[link("Bars", 1, 0)])))
        self.assert_refused("a channel cannot say that")
        self.level(entities(entity("Door", 0, 0, needs=link("Key", 1, 0)), entity("Key", 1, 0)))
        self.assert_reads("Kk", "", note="by 'needs', which is not read")

    def test_an_unset_field_is_left_out(self):
        self.level(entities(entity("Guard", 0, 0, facing=None)))
        self.assert_reads("g = guard\n", note="the field 'facing' is unset")
        self.assert_refused("'facing', which is not set", "Guard = guard facing={facing}")
        self.assert_reads("g = guard facing=left\n", "default: facing = left")

    def test_entities_by_tag_and_by_anchor(self):
        self.level(entities(entity("Ogre", 0, 0, size=(8, 16), tags=["Foe"])))
        self.assert_reads("map:\ne...\n", "Foe = enemy", note="under its pivot")
        self.assert_reads("map:\n....\ne...\n", "Foe = enemy\nanchor: feet")

    def test_pieces_on_one_cell(self):
        self.level(entities(entity("Gem", 0, 0), entity("Spikes", 0, 0), entity("Floor", 1, 0)), walls=[1])
        self.assert_reads("g = gem + spikes\n")
        self.level(entities(entity("Exit", 1, 0)), walls=[1])
        self.assert_refused("'wall' and 'exit' are both at (1, 0)")
        self.assert_reads("map:\n.X..\n", "overlap: cover", "'exit' covers 'wall' at (1, 0)")

    def test_a_field_may_say_what_an_entity_is(self):
        self.level(entities(entity("Item", 0, 0, type="Key"), entity("Item", 1, 0, type="Ruby")))
        self.assertIn("\nkind: type\n", self.draft(self.name))
        self.assert_reads("$$", "Item = gem", note="'type' is 'Key' is read as gem")
        self.assert_refused("unknown kind 'Ruby'", "kind: type")
        self.assert_reads("k$", "kind: type\nKey = key\nItem = gem")

    def test_a_draft_has_all_of_the_project(self):
        self.level(entities(entity("Hero", 0, 0), entity("Blob", 1, 0, hp=2)), tiles("Trees", 0, [0, 0]))
        draft = self.draft(self.name)
        for line in ("Hero = player", "Blob = ?\n; Not mapped: hp", "Troll = ?", "; Trees = ?", "; Lava = ?"):
            self.assertIn(f"\n{line}\n", draft)
