"""Runs the built program, named by LOOPWRIGHT, in a fresh folder for each test."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("LOOPWRIGHT", str(PROJECT / "build" / "loopwright"))
os.environ.setdefault("LSAN_OPTIONS", f"suppressions={PROJECT}/tests/cli/leaks.supp:print_suppressions=0")


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def run_program(self, *words, status=0, **options):
        done = subprocess.run([PROGRAM, *map(str, words)], cwd=self.folder, capture_output=True,
                              text=True, timeout=120, **options)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def ask(self, *words, status=0, **options):
        return json.loads(self.run_program(*words, "--json", status=status, **options).stdout)
