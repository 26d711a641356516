"""Holds the tree to docs/architecture.md: the order of folders, and what front ends may use."""
import graphlib
import re
import unittest

from harness import PROJECT

FRONT_ENDS = ["cli", "web/wasm", "godot/src"]
# Beside the public API, front ends share this plumbing, which knows nothing of games.
UTILITIES = {f"base/{name}.h" for name in "base64 buffer clock dynamic_library error hash json memory random text utf8".split()}


def code_of(path):
    return re.sub(r"/\*.*?\*/", "", path.read_text(), flags=re.DOTALL)


def includes_of(path, root):
    """The project's headers that a file includes, found as its compiler finds them."""
    for name in re.findall(r'#include "([^"]+)"', code_of(path)):
        places = [folder / name for folder in (path.parent, PROJECT / root, PROJECT / "src", PROJECT / "include")]
        yield from [place for place in places if place.exists()][:1]


def files_in(root):
    return sorted((PROJECT / root).rglob("*.[ch]"))


class LayersTest(unittest.TestCase):
    maxDiff = None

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

    def test_front_ends_include_only_the_public_api_and_the_utilities(self):
        allowed = {PROJECT / "src" / name for name in UTILITIES}
        self.assertEqual([f"{path.relative_to(PROJECT)} includes {header.relative_to(PROJECT)}"
                          for root in FRONT_ENDS for path in files_in(root) for header in includes_of(path, root)
                          if header.is_relative_to(PROJECT / "src") and header not in allowed], [])

    def test_no_two_structs_share_a_name(self):
        names = [name for root in ("include", "src", *FRONT_ENDS) for path in files_in(root)
                 for name in re.findall(r"\bstruct (lw_\w+) \{", code_of(path))]
        self.assertEqual(sorted({name for name in names if names.count(name) > 1}), [])

    def test_the_utilities_bring_in_nothing_else(self):
        allowed = {PROJECT / "src" / name for name in UTILITIES}
        for header in filter(lambda header: header.exists(), allowed):
            self.assertLessEqual(set(includes_of(header, "src")), allowed | set(files_in("include")), header)

    def test_front_ends_do_not_cast_to_the_librarys_pointers(self):
        """Which is how const is cast away."""
        self.assertEqual([f"{path.relative_to(PROJECT)}: {cast}" for root in FRONT_ENDS for path in files_in(root)
                          for cast in re.findall(r"(?<!sizeof)\(lw_\w+ \*\)", code_of(path))], [])

    def test_no_includes_go_round_in_a_circle(self):
        """A header and the .c of its name count as one."""
        uses = {}
        for root in ["include", "src", *FRONT_ENDS]:
            for path in files_in(root):
                name = lambda path: str(path.relative_to(PROJECT).with_suffix(""))
                uses.setdefault(name(path), set()).update({name(header) for header in includes_of(path, root)} - {name(path)})
        circles = []
        while True:
            try:
                graphlib.TopologicalSorter(uses).prepare()
                break
            except graphlib.CycleError as error:
                circle = error.args[1]
                circles.append(" <- ".join(circle))
                uses[circle[1]].discard(circle[0])
        self.assertEqual(circles, [])
