"""`loopwright studio`, against a server that each test starts on a free port."""
import http.client
import json
import os
import select
import shutil
import signal
import subprocess
from urllib.parse import parse_qs, urlencode, urlsplit

from harness import PROGRAM, PROJECT, ProgramTest

LEVEL = "name: One\nmap:\n#####\n#@.e#\n#####\n"
OTHER = "name: Two\nmap:\n######\n#@..e#\n######\n"


class StudioTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.level = self.write("levels/one.level", LEVEL)
        self.secret = self.write("levels-private/secret.level", OTHER)
        self.server, self.url = self.start()
        self.token = parse_qs(self.url.query)["token"][0]

    def start(self):
        server = subprocess.Popen([PROGRAM, "studio", "levels", "--port", "0", "--json"],
                                  cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
                                  text=True)
        self.addCleanup(server.communicate, timeout=10)
        self.addCleanup(server.send_signal, signal.SIGINT)
        reply = json.loads(server.stdout.readline())
        if "without the browser page" in str(reply):
            self.skipTest("the program was built without the page")
        return server, urlsplit(reply["url"])

    def request(self, method, path, body=None, headers=None, **query):
        connection = http.client.HTTPConnection(self.url.netloc, timeout=10)
        self.addCleanup(connection.close)
        query = urlencode({"token": self.token, **query})
        connection.request(method, f"{path}?{query}", body, headers or {})
        response = connection.getresponse()
        content = response.read().decode()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(content) if is_json else content

    def read(self, name):
        return self.request("GET", "/api/file", name=name)

    def save(self, name, text, version=""):
        return self.request("PUT", "/api/file", text.encode(), name=name, version=version)

    def stamps(self):
        return {file["name"]: file["stamp"] for file in self.request("GET", "/api/files")[1]["files"]}

    def test_serves_the_page_on_loopback_and_stops_cleanly(self):
        self.assertEqual(self.url.hostname, "127.0.0.1")
        status, page = self.request("GET", "/")
        self.assertEqual(status, 200)
        self.assertIn("<!doctype html>", page.lower())
        self.server.send_signal(signal.SIGINT)
        self.assertEqual(self.server.wait(timeout=10), 0)

    def test_every_request_needs_this_runs_token(self):
        another_runs = parse_qs(self.start()[1].query)["token"][0]
        for token in ["", self.token[:-1], self.token + "0", another_runs]:
            for path in ["/", "/api/files", "/api/file"]:
                self.assertEqual(self.request("GET", path, token=token, name="one.level")[0], 403)
            self.assertEqual(self.request("PUT", "/api/file", token=token, name="new.level")[0], 403)
        self.assertEqual(list(self.stamps()), ["one.level"])

    def test_a_collection_is_served_whole_and_other_text_files_are_left_alone(self):
        game = (PROJECT / "levels/examples/ferry.txt").read_text()
        notes = self.write("levels/notes.txt", "milk")
        version = self.save("ferry.txt", game)[1]["version"]
        self.assertEqual(sorted(self.stamps()), ["ferry.txt", "one.level"])
        self.assertEqual(self.read("ferry.txt")[1]["text"], game)
        self.assertEqual(self.save("ferry.txt", "milk", version)[0], 400)
        self.assertEqual(self.save("ferry.txt", game.replace("->", "=>"), version)[0], 200)
        self.assertEqual(self.request("DELETE", "/api/file", name="ferry.txt")[0], 200)
        for status, _ in (self.read("notes.txt"), self.save("notes.txt", game),
                          self.request("DELETE", "/api/file", name="notes.txt")):
            self.assertEqual(status, 403)
        self.assertEqual(notes.read_text(), "milk")

    def test_one_level_of_a_json_file_is_read_and_saved(self):
        self.write("levels/loopwright.mapping", "mode: ?\nlevels: all\nrows: map\n@ = player\ne = enemy\n. = floor\n")
        both = self.write("levels/both.json", '{"all": [{"map": ["@e"]}, {"map": ["@.e"]}]}')
        self.write("levels/settings.json", '{"volume": 3}')
        self.assertEqual(sorted(self.stamps()), ["both.json#1", "both.json#2", "one.level"])
        second = self.read("both.json#2")[1]
        self.assertRegex("|".join(second["notes"]), "^the mapping leaves 'mode' open[^|]*$")
        self.assertEqual(self.save("both.json#2", "map:\n@e.\n", second["version"])[0], 200)
        self.assertEqual(both.read_text(), '{"all": [{"map": ["@e"]}, {"map": ["@e."]}]}')
        self.assertEqual(self.read("settings.json")[0], 400)
        self.assertEqual(self.request("DELETE", "/api/file", name="settings.json")[0], 403)
        self.assertEqual(self.request("DELETE", "/api/file", name="both.json#1")[0], 400)

    def test_a_mapping_is_drafted_and_changes_its_levels_versions(self):
        self.write("levels/data/a.json", '{"map": ["#####", "#@.e#", "#####"]}')
        self.assertEqual(self.request("GET", "/api/files")[1]["unread"], ["data/a.json"])
        drafts = [self.request("GET", "/api/draft", name=name) for name in ("data/", "data/a.json", "")]
        self.assertEqual(drafts, [(200, drafts[0][1])] * 3)
        self.assertIn("rows: map", drafts[0][1]["text"])
        self.assertEqual(self.request("GET", "/api/draft", name="../")[0], 403)

        name, mapping = "data/loopwright.mapping", "rows: map\n# = wall\n@ = player\ne = enemy\n. = floor\n"
        first = self.save(name, mapping)[1]["version"]
        listing = self.request("GET", "/api/files")[1]
        self.assertEqual((listing["mappings"], listing["unread"]), ([name], []))
        stamp, level = self.stamps()["data/a.json"], self.read("data/a.json")[1]
        self.assertEqual(self.save(name, mapping.replace("enemy", "exit"), first)[0], 200)
        self.assertNotEqual(self.stamps()["data/a.json"], stamp)
        self.assertEqual(self.save("data/a.json", level["text"], level["version"])[0], 409)

    def test_checks_host_and_origin(self):
        port = self.url.port
        for headers, status in [
            ({"Host": f"localhost:{port}"}, 200),
            ({"Origin": f"http://127.0.0.1:{port}"}, 200),
            ({"Host": f"example.test:{port}"}, 403),
            ({"Host": f"127.0.0.1.example.test:{port}"}, 403),
            ({"Host": f"localhost:{port}@example.test"}, 403),
            ({"Origin": "http://example.test"}, 403),
            ({"Origin": "null"}, 403),
        ]:
            self.assertEqual(self.request("GET", "/api/files", headers=headers)[0], status, headers)

    def test_bears_the_cookies_of_other_local_servers(self):
        for size in [24_000, 180_000]:
            headers = {"Cookie": "; ".join(f"c{i}={'x' * 3990}" for i in range(size // 4000))}
            self.assertEqual(self.request("GET", "/api/files", headers=headers)[0], 200)

    def test_saves_letter_for_letter_and_leaves_no_other_file(self):
        version = self.read("one.level")[1]["version"]
        broken = "name: Né <b>\r\nmap:\r\n#?#\r\n"
        status, saved = self.save("one.level", broken, version)
        self.assertEqual(status, 200)
        self.assertEqual(self.level.read_bytes(), broken.encode())
        self.assertEqual(self.read("one.level")[1], {"version": saved["version"], "text": broken})
        self.assertEqual(os.listdir(self.level.parent), ["one.level"])

    def test_makes_new_files_but_never_over_old_ones(self):
        self.assertEqual(self.save("a b/c/né & #1.level", OTHER)[0], 200)
        self.assertEqual((self.level.parent / "a b/c/né & #1.level").read_text(), OTHER)
        self.assertEqual(self.save("one.level", OTHER)[0], 409)
        self.assertEqual(self.level.read_text(), LEVEL)

    def test_notices_another_editor_and_keeps_its_work(self):
        version, before = self.read("one.level")[1]["version"], self.stamps()
        self.level.write_text(OTHER)
        self.assertNotEqual(self.stamps(), before)
        self.assertEqual(self.save("one.level", LEVEL, version)[0], 409)
        self.assertEqual(self.level.read_text(), OTHER)
        self.level.unlink()
        self.assertEqual(self.read("one.level")[0], 404)
        self.assertEqual(self.save("one.level", LEVEL, version)[0], 409)

    def test_answers_a_save_again_that_it_has_already_made(self):
        self.run_program("convert", self.level, "levels/cave.tmx")
        version = self.read("cave.tmx")[1]["version"]
        first = self.save("cave.tmx", OTHER, version)
        self.assertEqual(first, self.read("cave.tmx"))
        self.assertEqual(self.save("cave.tmx", OTHER, version), first)
        self.assertEqual(self.save("cave.tmx", LEVEL, version)[0], 409)

    def move(self, name, to):
        return self.request("POST", "/api/move", name=name, to=to)[0]

    def test_moves_a_file_but_never_over_another_or_outside(self):
        self.save("two.level", OTHER)
        (self.level.parent / "link.level").symlink_to("two.level")
        for to, status in [("two.level", 409), ("one.tres", 400), ("../one.level", 403),
                           (".one.level", 403), ("two.level/one.level", 403)]:
            self.assertEqual(self.move("one.level", to), status, to)
        self.assertEqual(self.move("none.level", "some.level"), 404)
        self.assertEqual(self.move("link.level", "some.level"), 400)
        self.assertEqual(self.move("one.level", "caves/first.level"), 200)
        self.assertEqual(list(self.stamps()), ["caves/first.level", "link.level", "two.level"])
        self.assertEqual(self.read("caves/first.level")[1]["text"], LEVEL)

    def test_does_not_move_a_map_away_from_its_tileset(self):
        shutil.copytree(PROJECT / "tests/formats/maps", self.level.parent / "maps")
        self.assertEqual(self.move("maps/cellar.tmx", "cellar.tmx"), 400)
        self.assertEqual(self.read("maps/cellar.tmx")[0], 200)

    def test_deletes_into_a_trash_and_restores_byte_for_byte(self):
        def delete():
            return self.request("DELETE", "/api/file", name="one.level")[1]["trashed"]

        def restore(trashed):
            return self.request("POST", "/api/restore", name="one.level", trashed=trashed)[0]

        first = delete()
        self.assertEqual(self.stamps(), {})
        self.save("one.level", OTHER)
        self.assertEqual(restore(first), 409)
        self.assertNotEqual(delete(), first)
        self.assertEqual(restore("../../levels-private/secret.level"), 403)
        self.assertEqual(restore(first), 200)
        self.assertEqual(self.level.read_text(), LEVEL)

    def test_touches_nothing_but_levels_inside_the_folder(self):
        inside = self.level.parent
        self.write("levels/notes.txt", "private")
        self.write("levels/.hidden/a.level", LEVEL)
        (inside / "link.level").symlink_to(self.secret)
        (inside / "door").symlink_to(self.secret.parent)
        (inside / "dangling.level").symlink_to(self.secret.parent / "made.level")
        (inside / "disguise.level").symlink_to("notes.txt")
        os.mkfifo(inside / "pipe.level")
        for name in ["../levels-private/secret.level", str(self.secret), "link.level",
                     "door/secret.level", "door/new/made.level", "dangling.level", "disguise.level",
                     "a/../../made.level", "notes.txt", ".hidden/a.level", "pipe.level", ""]:
            self.assertEqual(self.read(name)[0], 403, name)
            self.assertEqual(self.save(name, LEVEL)[0], 403, name)
        self.assertEqual(list(self.stamps()), ["one.level"])
        self.assertEqual(os.listdir(self.secret.parent), ["secret.level"])

    def test_edits_godot_and_tiled_files_in_their_own_formats(self):
        self.write("levels/theme.tres", '[gd_resource type="Theme" format=3]\n\n[resource]\n')
        for name in ["cave.tres", "cave.tmx", "cave.tmj"]:
            self.run_program("convert", self.level, f"levels/{name}")
            opened = self.read(name)[1]
            self.assertIn("#@.e#", opened["text"])
            status, saved = self.save(name, OTHER, opened["version"])
            self.assertEqual((status, self.read(name)[1]["version"]), (200, saved["version"]))
            self.assertEqual(self.ask("run", f"levels/{name}", "right")["ticks"], 3)
            self.assertEqual(self.save(name, "map:\n?\n", saved["version"])[0], 400)
        self.assertEqual(list(self.stamps()), ["cave.tmj", "cave.tmx", "cave.tres", "one.level"])

    def test_does_not_follow_a_map_to_a_tileset_outside(self):
        maps = shutil.copytree(PROJECT / "tests/formats/maps", self.level.parent / "maps")
        self.assertEqual(self.read("maps/cellar.tmx")[0], 200)
        outside = (maps / "dungeon.tsx").rename(self.secret.parent / "dungeon.tsx")
        (maps / "dungeon.tsx").symlink_to(outside)
        self.assertEqual(self.read("maps/cellar.tmx")[0], 400)

    def test_says_why_a_file_cannot_be_opened_or_saved(self):
        self.write("levels/latin.level", b"name: caf\xe9\n")
        status, reply = self.read("latin.level")
        self.assertEqual((status, reply["error"]["line"]), (400, 1))
        status, reply = self.save("huge.level", "#" * (33 << 20))
        self.assertEqual(status, 400)
        self.assertIn("at most 32 MB", reply["error"]["message"])
        self.assertNotIn("huge.level", self.stamps())

    def test_hands_the_browser_an_address_that_works_once(self):
        told = self.folder / "told"
        os.mkfifo(told)
        self.write("bin/xdg-open", f'#!/bin/sh\necho "$1" > "{told}"\n').chmod(0o755)
        terminal = os.openpty()
        for end in terminal:
            self.addCleanup(os.close, end)
        server = subprocess.Popen([PROGRAM, "studio", "levels", "--port", "0"], cwd=self.folder,
                                  stdout=terminal[1], env={**os.environ, "PATH": self.folder / "bin"})
        self.addCleanup(server.wait, timeout=10)
        self.addCleanup(server.send_signal, signal.SIGINT)
        with open(os.open(told, os.O_RDWR)) as pipe:
            self.assertTrue(select.select([pipe], [], [], 10)[0])
            self.url = urlsplit(pipe.readline().strip())
        query = parse_qs(self.url.query)
        self.assertEqual(list(query), ["ticket"])
        self.assertEqual([self.request("GET", "/", ticket=query["ticket"][0])[0] for _ in range(2)],
                         [303, 403])

    def test_refuses_a_missing_folder_and_a_busy_port(self):
        self.assertIn("cannot open", self.run_program("studio", "nowhere", status=2).stderr)
        busy = self.run_program("studio", "--port", self.url.port, status=2)
        self.assertIn("cannot listen", busy.stderr)
