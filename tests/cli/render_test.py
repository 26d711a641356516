import re
from xml.etree import ElementTree

from harness import ProgramTest
from pixels import difference, read_frame

SVG = "{http://www.w3.org/2000/svg}"
HREF = "{http://www.w3.org/1999/xlink}href"
CORNER = "name: Corner\nloop: 2\ncommands: right down\nmap:\n@.\n.X\n"
WALLED = "map:\n@#e\n"


class RenderTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("corner.level", CORNER)

    def svg(self, *words):
        return ElementTree.fromstring(self.run_program("render", *words, "--out", "-").stdout)

    def image(self, name, *words):
        self.run_program("render", *words, "--out", name)
        return read_frame(self.folder / name)

    def texts(self, *words):
        return [text.text for text in self.svg(*words).iter(SVG + "text")]

    def sprites(self, *words):
        return [use.get(HREF)[1:] for use in self.svg(*words).iter(SVG + "use")]

    def test_an_svg_defines_just_the_sprites_that_it_uses(self):
        defined = {symbol.get("id") for symbol in self.svg("corner.level").iter(SVG + "symbol")}
        self.assertEqual(defined, set(self.sprites("corner.level")))
        self.assertLessEqual({"player", "facing", "exit", "floor"}, defined)

    def test_names_stay_text(self):
        name = "<b>&amp;</b> \"%s\" é"
        self.write("pack/odd.level", f"name: {name}\nhint: {name}\nmap:\n@e\n")
        self.assertIn(name, self.texts("pack/odd.level"))
        self.assertEqual(self.texts("pack/odd.level", "--paper").count(name), 2)
        self.assertIn("1. " + name, self.texts("pack"))

    def test_a_long_name_is_cut_between_characters(self):
        self.write("long.level", "name: " + "迷宮" * 200 + "\nmap:\n@e\n")
        self.assertRegex(self.texts("long.level")[0], "^[迷宮]{8,20}…$")

    def test_a_route_is_of_the_best_the_intended_or_the_given_commands(self):
        self.write("meant.level", "solution: down right\n" + CORNER)
        for words, commands, verdict in [
            (["--route"], ["right", "down"], "Won in 2 ticks"),
            (["--intended"], ["down", "right"], "Won in 2 ticks"),
            (["down"], ["down"], "Stuck"),
        ]:
            shown = [id[8:] for id in self.sprites("meant.level", *words) if id.startswith("command-")]
            self.assertEqual(shown, commands)
            self.assertIn(verdict, self.texts("meant.level", *words)[-1])

    def test_a_picture_shows_slots_stock_and_rhythms(self):
        def bars(pattern):
            self.write("shaped.level", "slots: ? down ?\ncommands: right down\nstock: down=3\n"
                                       "map:\n@s\n.X\n"
                                       f"legend:\ns = spikes pattern={pattern}\n")
            return [bar.get("fill") for bar in self.svg("shaped.level").findall(SVG + "rect")]

        plain, on_the_third = bars("1"), bars("001")
        self.assertEqual(len(on_the_third), len(plain) + 4)
        self.assertEqual([a != b for a, b in zip(on_the_third, bars("011"))].count(True), 1)
        self.assertEqual([id for id in self.sprites("shaped.level") if id.startswith("command-")],
                         ["command-down", "command-right", "command-down"])
        self.assertEqual(self.texts("shaped.level")[1:], ["×2"])
        self.assertEqual(self.texts("shaped.level", "--bare"), [])

    def test_laps_that_repeat_are_drawn_once(self):
        def lines(ticks):
            self.write("laps.level", f"ticks: {ticks}\nmap:\n@.#e\n..\n")
            return [path.get("d") for path in self.svg("laps.level", "right down left up").findall(SVG + "path")]

        self.assertGreater(len(lines(8)), len(lines(2)))
        self.assertEqual(lines(50000), lines(8))

    def test_a_heat_map_counts_the_routes_through_each_cell(self):
        self.assertEqual(self.texts("corner.level", "--heat", "--bare"), ["2", "1", "1", "2"])

    def test_a_bare_png_is_the_board_with_clear_void(self):
        self.write("gap.level", "map:\n@ e\n")
        image = self.image("gap.PNG", "gap.level", "--bare", "--cell", 20)
        self.assertEqual((image.width, image.height), (60, 20))
        self.assertEqual([image.rgba[4 * (10 * 60 + x) + 3] for x in (10, 30, 50)], [255, 0, 255])

    def test_a_gif_goes_from_the_start_to_the_end_of_the_best_walk(self):
        self.write("start.level", "mode: walk\nmap:\n@.e\n")
        self.write("end.level", "map:\n..@\ne..\n")
        start, end = (self.image(name + ".png", name + ".level", "--bare") for name in ("start", "end"))
        end = end._replace(rgba=end.rgba[:len(start.rgba)])
        self.assertLess(difference(self.image("run.gif", "start.level", "--bare", "--cell", 64), start), 1)
        self.assertLess(difference(read_frame(self.folder / "run.gif", seconds=2.5), end), 1)
        midway = read_frame(self.folder / "run.gif", seconds=0.94)
        self.assertGreater(min(difference(midway, start), difference(midway, end)), 3)

    def test_a_lost_run_is_drawn_and_reported(self):
        self.write("pit.level", "map:\n@pe\nlegend:\np = spikes pattern=1\n")
        report = self.ask("render", "pit.level", "right", "--out", "pit.gif")
        self.assertEqual((report["outcome"], report["ticks"], report["ticks_shown"]), ("loss", 1, 1))

    def test_a_contact_sheet_has_chapters_and_numbered_levels(self):
        self.write("plain.level", WALLED)
        self.write("game.pack", "pack: 1\ntitle: Game\nchapter: One\nlevel: corner.level\n"
                   "chapter: Two\nlevel: plain.level\n")
        texts = [text for text in self.texts("game.pack") if not text.startswith("loop")]
        self.assertEqual(texts, ["Game", "One", "1. Corner", "Two", "2. plain.level"])

    def test_a_paper_kit_is_a4_pages(self):
        self.run_program("render", "corner.level", "--paper", "--out", "kit.pdf")
        pages = re.findall(rb"/MediaBox \[ 0 0 (\d+)\S* (\d+)", (self.folder / "kit.pdf").read_bytes())
        self.assertEqual(pages, [(b"595", b"842")] * 2)

    def test_a_long_level_is_shrunk_to_the_largest_pdf_page(self):
        self.write("long.level", "map:\n@" + "." * 500 + "X\n")
        self.run_program("render", "long.level", "--cell", "48", "--out", "long.pdf")
        self.assertRegex((self.folder / "long.pdf").read_bytes(), rb"/MediaBox \[ 0 0 14400 ")

    def test_an_unwinnable_level_has_no_best_run(self):
        self.write("walled.level", WALLED)
        done = self.run_program("render", "walled.level", "--out", "run.gif", status=1)
        self.assertIn("cannot be won", done.stderr)
        self.assertFalse((self.folder / "run.gif").exists())

    def test_nothing_is_replaced_unless_asked(self):
        kept = self.write("kept.svg", "mine")
        self.run_program("render", "corner.level", "--out", kept, status=2)
        self.assertEqual(kept.read_text(), "mine")
        self.run_program("render", "corner.level", "--out", kept, "--force")
        self.assertIn("<svg", kept.read_text())

    def test_mistakes_are_named(self):
        self.write("wide.level", "map:\n@" + "." * 200 + "e\n")
        for words, cause in [
            (["corner.level"], "--out"),
            (["corner.level", "--out", "a.jpg"], ".png"),
            (["corner.level", "--out", "a.gif", "--heat"], "still"),
            (["corner.level", "--out", "a.png", "--cell", 9999], "pixels"),
            (["corner.level", "--out", "a.png", "--intended"], "solution"),
            (["corner.level", "--out", "a.png", "left"], "left"),
            (["wide.level", "--out", "a.png", "--cell", 256], "limit"),
            ([".", "--out", "a.gif"], "contact sheet"),
        ]:
            self.assertIn(cause, self.run_program("render", *words, status=2).stderr)
        self.assertEqual(list(self.folder.glob("a.*")), [])
