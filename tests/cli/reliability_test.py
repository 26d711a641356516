"""Saves that fail or are killed, and input at and past the stated limits."""
import os
import resource
import signal
import subprocess
import time

from harness import PROGRAM, ProgramTest

OLD = "name: Keep me\nmap:\n@e\n"
SIDE = 2048


def room(width, height, row="."):
    rows = [(row * width)[:width]] * height
    return "map:\n@e" + "\n".join(rows)[2:] + "\n"


def capped(limit, amount):
    return lambda: resource.setrlimit(limit, (amount, amount))


def is_writing_in(process, folder):
    """The file being written may have no name, and so not be in the folder's listing."""
    try:
        opened = [os.readlink(entry.path) for entry in os.scandir(f"/proc/{process}/fd")]
    except OSError:
        return False
    return any(path.startswith((f"{folder}/#", f"{folder}/.loopwright-")) for path in opened)


class SaveTest(ProgramTest):
    def test_a_write_that_fails_leaves_the_old_file(self):
        self.write("big.level", room(200, 200))
        for name in ("old.level", "old.tres", "old.tmj"):
            with self.subTest(name):
                self.run_program("convert", self.write("small.level", OLD), name)
                before = {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
                done = self.run_program("convert", "big.level", name, "--force", status=2,
                                        preexec_fn=capped(resource.RLIMIT_FSIZE, 20000))
                self.assertIn("cannot write", done.stderr)
                self.assertEqual({path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}, before)

    def test_a_kill_during_a_save_leaves_a_whole_file(self):
        new = self.write("big.level", room(SIDE, SIDE)).read_text()
        for _ in range(20):
            target = self.write("saved/old.level", OLD)
            saving = subprocess.Popen([PROGRAM, "convert", "big.level", target, "--force"], cwd=self.folder,
                                      stdout=subprocess.DEVNULL)
            while saving.poll() is None and not is_writing_in(saving.pid, target.parent):
                pass
            saving.kill()
            saving.wait()
            self.assertIn(target.read_text(), (OLD, new))
            if saving.returncode == -signal.SIGKILL and target.read_text() == OLD:
                return
        self.fail("no save was caught half way")

    def test_a_save_keeps_links_and_permissions(self):
        real = self.write("real.level", OLD)
        real.chmod(0o600)
        (self.folder / "link.level").symlink_to(real)
        self.run_program("convert", self.write("new.level", "map:\n@.e\n"), "link.level", status=2)
        self.assertEqual(real.read_text(), OLD)
        self.run_program("convert", "new.level", "link.level", "--force")
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), ("map:\n@.e\n", 0o600))


class LimitTest(ProgramTest):
    def within_caps(self, *words, status):
        began = time.monotonic()
        done = self.run_program(*words, "--threads", 2, status=status, preexec_fn=capped(resource.RLIMIT_DATA, 512 << 20))
        self.assertLess(time.monotonic() - began, 5)
        return done

    def test_input_just_past_each_limit_is_refused_at_once(self):
        glyphs = [chr(0x4E00 + i) for i in range(4001)]
        legend = lambda count, kind: "legend:\n" + "".join(f"{glyphs[i]} = {kind.format(i)}\n" for i in range(count))
        for limit, text in [
            ("2048x2048", room(SIDE + 1, 2)), ("2048x2048", room(2, SIDE + 1)), ("1000", room(1001, 1, "e")),
            ("256", "map:\n@e" + "".join(glyphs[:257]) + "\n" + legend(257, "plate channel=c{}")),
            ("4000", room(2, 1) + legend(4001, "wall")), ("4000", ";\n" * 4001 + room(2, 1)),
            ("20", "loop: 21\n" + room(2, 1)), ("1000000", "commands: up=1000001\n" + room(2, 1)),
            ("1000000000", "budget: 1000000001\n" + room(2, 1)), ("1000000000", "ticks: 1000000001\n" + room(2, 1)),
            ("32 MiB", room(2, 1) + "\n" * (32 << 20)),
        ]:
            with self.subTest(limit):
                self.assertIn(limit, self.within_caps("solve", self.write("a.level", text), status=2).stderr)

    def test_large_input_below_the_limits_is_solved(self):
        for name, text in [("widest", room(SIDE, SIDE)), ("crumbling", room(300, 300, "~")),
                           ("longest walk", "mode: walk\nmap:\n@" + ("." * 1023 + "\n") * 1023 + "." * 1022 + "X\n")]:
            with self.subTest(name):
                self.within_caps("solve", self.write("a.level", text), status=0)

    def test_ctrl_c_stops_a_solve_with_what_was_finished(self):
        self.write("a.level", "loop: 20\nmap:\n@...e..#.\n.#..1..e.\n..e..#...\n.1...e..#\n...#..e..\n")
        solving = subprocess.Popen([PROGRAM, "solve", "a.level", "--count", "--json"], cwd=self.folder, text=True,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        time.sleep(0.3)
        solving.send_signal(signal.SIGINT)
        report, complaint = solving.communicate(timeout=2)
        self.assertEqual(solving.returncode, 3)
        self.assertIn("cancelled", complaint)
        self.assertRegex(report, r'"by_length":\[\d+,')
