"""A pack's theme, in pictures, bundles and `check`."""
import os
import random
import shutil
import struct
import zlib

from harness import PROJECT, ProgramTest
from pixels import read_frame

LOW_TIDE = PROJECT / "levels/low-tide"


def png(rows):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))
    header = struct.pack(">IIBBBBB", len(rows[0]), len(rows), 8, 6, 0, 0, 0)
    data = zlib.compress(b"".join(b"\0" + b"".join(row) for row in rows))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", data) + chunk(b"IEND", b"")


def pixel(frame, x, y):
    return frame.rgba[4 * (y * frame.width + x):][:4]


class ThemeTest(ProgramTest):
    def game(self, lines):
        self.write("game/rooms/one.level", "map:\n#@.eX\n")
        self.write("game/game.pack", f"pack: 1\n{lines}\nlevel: rooms/one.level\n")

    def board(self, *options):
        self.run_program("render", "game/rooms/one.level", "--bare", "--cell", 64, "--out", "a.png", "--force", *options)
        return read_frame(self.folder / "a.png")

    def test_pixel_art_comes_out_pixel_for_pixel(self):
        chance = random.Random(1)
        colours = [chance.randbytes(3) + b"\xff" for _ in range(9)]
        art = [[chance.choice(colours) for _ in range(16)] for _ in range(8)]
        self.write("game/tiles.png", png([[colour for colour in row for _ in range(3)] for row in art for _ in range(3)]))
        self.game("sprite: wall = tiles.png x=24 size=24")
        board = self.board()
        self.assertEqual([pixel(board, x, y) for y in range(64) for x in range(64)],
                         [art[y // 8][8 + x // 8] for y in range(64) for x in range(64)])
        self.assertNotEqual(self.board("--theme", "none").rgba, board.rgba)

    def test_a_painted_png_is_drawn_whole_or_in_part(self):
        self.write("game/a.png", png([[bytes([x, y, 0, 255]) for x in range(200)] for y in range(200)]))
        self.game("sprite: wall = a.png\nsprite: exit = a.png x=100 y=0 size=100")
        board = self.board()
        for x, expected in ((32, (101, 101)), (4 * 64 + 32, (150, 50))):
            for found, wanted in zip(pixel(board, x, 32), expected):
                self.assertAlmostEqual(found, wanted, delta=3)

    def test_files_that_share_ids_and_styles_keep_their_own(self):
        drawing = """<svg xmlns="http://www.w3.org/2000/svg" width="8px" height="8px" onload="alert(1)">
            <script>alert(2)</script><rect class="st0" width="8" height="4"/><path d="M0 4h8v4H0z"/>
            <style>.st0 { fill: url('#g') } path { fill: %s }</style>
            <linearGradient id="g"><stop stop-color="%s"/></linearGradient></svg>"""
        self.write("game/a.svg", drawing % ("#0000ff", "#ff0000"))
        self.write("game/b.svg", drawing % ("#ffff00", "#00ff00"))
        self.game("sprite: wall = a.svg\nsprite: exit = b.svg")
        board = self.board()
        self.assertEqual([pixel(board, x, y).hex()[:6] for x in (32, 288) for y in (16, 48)],
                         ["ff0000", "0000ff", "00ff00", "ffff00"])
        svg = self.run_program("render", "game", "--out", "-").stdout
        self.assertNotIn("alert", svg)
        self.assertNotRegex(svg, r"path ?\{")

    def test_check_names_every_bad_asset_and_nothing_else_is_written(self):
        self.write("outside.svg", "<svg/>")
        self.write("game/cut.png", png([[b"\0\0\0\xff"]])[:-20])
        self.write("game/wide.png", png([[b"\0\0\0\xff"] * 4097]))
        os.symlink("../outside.svg", self.folder / "game/link.svg")
        os.mkfifo(self.folder / "game/pipe.wav")
        self.game("sprite: wall = gone.png\nsprite: exit = cut.png\nsprite: gem = link.svg\nmusic: pipe.wav\npicture: wide.png")
        expected = ["game/game.pack:2:1: gone.png: cannot read it: No such file or directory",
                    "game/game.pack:3:1: cut.png: the PNG is cut short or damaged",
                    "game/game.pack:4:1: link.svg: it is a link that leads out of the pack's folder",
                    "game/game.pack:5:1: pipe.wav: it is not a file",
                    "game/game.pack:6:1: wide.png: it is 4097 by 1 pixels, and the most is 4096 a side"]
        for words in (["check", "game"], ["check", "game/game.pack"], ["pack", "game", "--out", "b.pack"],
                      ["render", "game/rooms/one.level", "--out", "b.svg"]):
            self.assertEqual(self.run_program(*words, status=2).stderr.splitlines(), expected)
        self.assertEqual(list(self.folder.glob("b.*")), [])
        for path in ("../outside.svg", self.folder / "outside.svg", "rooms\\..\\..\\outside.svg"):
            self.game(f"sprite: wall = {path}")
            self.assertRegex(self.run_program("check", "game", status=2).stderr, "game.pack:2:1: .* not a file in the pack's folder")

    def test_a_bundle_carries_the_theme_there_and_back(self):
        shutil.copytree(LOW_TIDE, self.folder / "tide")
        self.run_program("check", "tide")
        self.run_program("pack", "tide", "--out", "tide.pack")
        self.run_program("pack", "tide.pack", "--out", "again")
        for asset in LOW_TIDE.glob("*/*"):
            self.assertEqual((self.folder / "again" / asset.relative_to(LOW_TIDE)).read_bytes(), asset.read_bytes())
        pictures = {self.run_program("render", f"{place}/castle-row.level", "--paper", "--out", "-").stdout
                    for place in ("tide", "tide.pack", "again")}
        self.assertEqual(len(pictures), 1)
        self.assertIn("Pinch repeats the cards", pictures.pop())
