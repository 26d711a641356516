"""Runs the examples in the docs.

A `level` block must load; one that starts with the comment `; NAME.level` is saved under that name.
So is a `puzzlescript`, `svg` or `pack` block, whose first line is a comment that holds its file's name.
A `console` block's commands run, page by page, in a copy of levels/examples, and must print what
follows them, where a line of `...` stands for any lines. A `c` block is quoted from a file that is
built, or else compiles, by itself or as the body of FRAGMENT.
"""
import os
import re
import shutil
import subprocess
from pathlib import Path

from harness import PROGRAM, PROJECT, ProgramTest

PAGES = [PROJECT / "README.md", *sorted((PROJECT / "docs").glob("*.md")), PROJECT / "art/README.md"]
FRAGMENT = """#include <loopwright/loopwright.h>
#include <loopwright/image.h>
#include <stdio.h>
#include <string.h>
void fragment(lw_registry *registry, lw_level *level, lw_job *job, lw_commands commands, char *text, FILE *file, lw_error error) {
%s}
"""


def blocks(page):
    return re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)


def squeezed(code):
    return " ".join(code.split())


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class DocsTest(ProgramTest):
    def run_session(self, session, folder):
        environment = {**os.environ, "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}"}
        for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", session, re.MULTILINE):
            done = subprocess.run(command, shell=True, cwd=folder, env=environment, text=True, timeout=120,
                                  stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
            lines = [line.rstrip() for line in expected.strip("\n").splitlines()]
            pattern = "".join(r"(?:.*\n)*?" if line.strip() == "..." else re.escape(line) + r" *\n" for line in lines)
            self.assertTrue(re.fullmatch(pattern + r"\n*", done.stdout), f"$ {command}\n{done.stdout}")

    def test_levels_load_and_sessions_print_what_they_show(self):
        for page in PAGES:
            folder = shutil.copytree(PROJECT / "levels/examples", self.folder / page.parent.name / page.stem)
            for language, text in blocks(page):
                with self.subTest(page=page.name, block=text[:60]):
                    if language == "level":
                        self.run_program("render", "-", "--out", "a.svg", "--force", input=text)
                        if named := re.match(r"; (\S+\.level)\n", text):
                            (folder / named[1]).write_text(text)
                    elif language in ("puzzlescript", "svg", "pack"):
                        (folder / re.match(r"\W+([\w/-]+\.\w+)\W*\n", text)[1]).write_text(text)
                    elif language == "console":
                        self.run_session(text, folder)

    def test_c_is_quoted_or_compiles(self):
        built = [squeezed(path.read_text()) for folder in ("examples", "src", "tests/rules", "include")
                 for path in (PROJECT / folder).rglob("*.[ch]")]
        for page in PAGES:
            for text in (text for language, text in blocks(page) if language == "c"):
                if not any(squeezed(text) in source for source in built):
                    done = subprocess.run(["cc", "-x", "c", "-fsyntax-only", "-Werror", "-I", PROJECT / "include", "-"],
                                          input=text if "#include" in text else FRAGMENT % text, capture_output=True, text=True)
                    with self.subTest(page=page.name, block=text[:60]):
                        self.assertEqual(done.returncode, 0, done.stderr)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists())
                    self.assertTrue(not anchor or anchor in anchors(target))

    def test_the_readme_lists_every_page(self):
        readme = (PROJECT / "README.md").read_text()
        self.assertEqual([page.name for page in (PROJECT / "docs").glob("*.md") if f"(docs/{page.name})" not in readme], [])

    def test_the_command_reference_is_current(self):
        self.assertEqual((PROJECT / "docs/commands.md").read_text(), self.run_program("manual", "markdown").stdout,
                         "run: build/loopwright manual markdown > docs/commands.md")

    def test_every_kind_has_its_rule(self):
        rules = (PROJECT / "docs/rules.md").read_text()
        self.assertEqual([kind["name"] for kind in self.ask("kinds")["kinds"] if not re.search(f"`{kind['name']}[` ]", rules)], [])
