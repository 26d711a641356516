"""Holds the tree to the order of folders in docs/architecture.md."""
import re
import unittest

from harness import PROJECT


class LayersTest(unittest.TestCase):
    def test_each_folder_includes_only_from_those_above(self):
        order = re.findall(r"^\| `src/(\w+)`", (PROJECT / "docs/architecture.md").read_text(), re.MULTILINE)
        self.assertEqual(sorted(order), sorted(folder.name for folder in (PROJECT / "src").iterdir()))
        sources = {path: path.read_text() for path in (PROJECT / "src").rglob("*.[ch]")}
        layer_of = lambda path: order.index(path.relative_to(PROJECT / "src").parts[0])
        defined_in = {}
        for path in (path for path in sources if path.suffix == ".c"):
            for name in re.findall(r"^(?!static)\w[\w *]*?\b(lw_\w+)\(", sources[path], re.MULTILINE):
                self.assertEqual(defined_in.setdefault(name, layer_of(path)), layer_of(path), f"{name} is defined twice")
        for path, text in sources.items():
            code = re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL)
            used = {f"{name}/": order.index(name) for name in re.findall(r'#include "(\w+)/', code) if name in order}
            used |= {name: defined_in.get(name, 0) for name in re.findall(r"\b(lw_\w+)\(", code)}
            self.assertEqual([name for name, layer in used.items() if layer > layer_of(path)], [], path)
