"""Uses what `make dist` built as its users would, outside the checkout. `make release-test` runs it."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
BUILD = PROJECT / "build"


class InstallTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        shutil.copytree(PROJECT / "examples", self.folder / "examples")

    def sh(self, command, **variables):
        environment = {**os.environ, **{name: str(value) for name, value in variables.items()}}
        done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], cwd=self.folder, env=environment,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, f"{command}\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
        return done.stdout

    def check_program(self, prefix):
        environment = {"PATH": f"{prefix}/bin:{os.environ['PATH']}", "P": prefix}
        self.sh('loopwright check "$P/share/loopwright/levels"', **environment)
        self.sh('loopwright export "$P/share/loopwright/levels/campaign" --out game.html', **environment)
        self.sh('loopwright render "$P/share/loopwright/levels/examples/stairway.level" --out a.png', **environment)
        self.assertEqual(self.sh('groff -man -ww -z "$P/share/man/man1/loopwright.1" 2>&1', **environment), "")
        self.sh('zsh -n "$P/share/zsh/vendor-completions/_loopwright"', **environment)
        self.assertIn("--max-loop", self.sh(
            """fish -c 'source $P/share/fish/vendor_completions.d/loopwright.fish; complete -C "loopwright solve --ma"'""",
            **environment))
        self.assertEqual(self.sh('. "$P/share/bash-completion/completions/loopwright"; COMP_WORDS=(loopwright solve --max-l);'
                                 'COMP_CWORD=2; _loopwright loopwright --max-l; echo "${COMPREPLY[@]}"', **environment),
                         "--max-loop\n")

    def check_library(self, prefix):
        libraries = next(prefix.rglob("libloopwright.a")).parent
        environment = {"L": libraries, "P": prefix, "PKG_CONFIG_PATH": libraries / "pkgconfig"}
        for listing in ('-D "$L/libloopwright.so"', '-g "$L"/libloopwright*.a'):
            names = re.findall(r"^\w+ \w (\S+)$", self.sh(f"nm --defined-only {listing}", **environment), re.MULTILINE)
            self.assertIn("lw_solve", names)
            self.assertEqual([name for name in names if not name.startswith("lw_")], [])
        for header in (prefix / "include/loopwright").iterdir():
            for language in ("c", "c++"):
                self.sh(f'clang -x {language} -fsyntax-only -Wall -Wextra -Werror -I"$P/include" - <<< "#include <loopwright/{header.name}>"',
                        **environment)
        for build in ('cc examples/small_game.c $(pkg-config --cflags --libs loopwright) -Wl,-rpath,"$L" -o game',
                      'cc -static examples/small_game.c $(pkg-config --static --cflags --libs loopwright) -o game',
                      'cmake -G Ninja -S examples/small_game -B found -DCMAKE_PREFIX_PATH="$P" && ninja -C found && cp found/small_game game'):
            self.assertTrue(self.sh(f"{build} && ./game", **environment).endswith("win\n"))

    def test_cmake_install(self):
        self.sh('cmake --install "$B" --prefix "$PWD/a prefix" && mv "a prefix" moved', B=BUILD)
        self.check_program(self.folder / "moved")
        self.check_library(self.folder / "moved")

    def test_debian_package(self):
        package = next((BUILD / "dist").glob("loopwright_*.deb"))
        self.sh('apt-get install --simulate "$D" && dpkg-deb -x "$D" root', D=package)
        self.check_program(self.folder / "root/usr")
        self.check_library(self.folder / "root/usr")

    def test_install_from_a_git_url(self):
        self.sh('git clone -q "file://$S" clone && make -C clone install PREFIX="$PWD/prefix" && rm -rf clone', S=PROJECT)
        self.check_program(self.folder / "prefix")

    def test_fetch_content_needs_only_libc(self):
        self.sh('cmake -G Ninja -S examples/small_game -B game -DLOOPWRIGHT_URL="file://$S" && ninja -C game', S=PROJECT)
        self.assertTrue(self.sh("game/small_game").endswith("win\n"))
        needed = re.findall(r"NEEDED\s+(\S+)", self.sh("objdump -p game/small_game"))
        self.assertLessEqual(set(needed), {"libc.so.6", "libm.so.6"})
