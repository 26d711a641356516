"""Plays through tmux, a real terminal."""
import subprocess
import time

from harness import PROGRAM, ProgramTest

LOOP = "name: Steps\nhint: Across, then down.\nloop: 2\nmap:\n@..\n#..\n##e\n"
WALK = "name: Stroll\nmode: walk\nmap:\n@.p\n#.#\n#.X\nlegend:\np = spikes pattern=1\n"
RAIN = """realtime_interval 0.05
objects
background .
black
player p
red
cloud c
gray
drop
blue
legend
sounds
collisionlayers
background
player
cloud, drop
rules
[ > player ] [ cloud ] -> [ > player ] [ drop ] message Here it comes!
[ drop ] -> [ down drop ]
winconditions
some drop on player
levels
.c
..
..
..
p.
"""


class PlayTest(ProgramTest):
    def tmux(self, *words):
        command = ["tmux", "-S", self.folder / "socket", "-f", "/dev/null", *words]
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True).stdout

    def start(self, *words):
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c",
                  'XDG_STATE_HOME="$PWD/state" "$@"; echo "status $?"; sleep 60', "sh", PROGRAM, "play", *words)
        self.addCleanup(self.tmux, "kill-server")

    def see(self, text):
        deadline = time.monotonic() + 20
        while text not in (screen := self.tmux("capture-pane", "-p")):
            self.assertLess(time.monotonic(), deadline, f"never saw {text!r} in\n{screen}")
            time.sleep(0.02)
        return screen

    def press(self, *keys, then):
        self.tmux("send-keys", *keys)
        return self.see(then)

    def test_both_modes_of_a_folder(self):
        self.write("levels/1.level", LOOP)
        self.write("levels/2.level", WALK)
        self.start("levels")
        self.see("Steps")
        self.press("h", then="Across, then down.")
        self.press("h", then="Begin the loop with")
        self.press("Right", "Enter", then="Stuck")
        self.press("Up", then="right  up")
        self.press("BSpace", "Down", "Space", then="[right] down")
        self.press("Space", then="Tick 2")
        self.press("u", then="Tick 1")
        self.press("r", then="Tick 0")
        self.press("Enter", then="You won!")
        self.press("Enter", then="Stroll")
        self.press("Right", "Right", then="killed by the spikes at 2,0")
        self.press("u", "u", "y", then="Tick 1")
        self.press("Down", "Down", "Right", then="You won!")
        self.press("Enter", then="status 0")

    def test_a_doomed_walk_is_told_so_before_the_designers_hint(self):
        self.start(self.write("a.level", "name: Store\nhint: Mind the corner.\nmode: walk\n"
                                         "map:\n#t..\n..o@\n#...\nlegend:\nt = target\n"))
        self.see("Store")
        screen = self.press("Left", "Left", "Down", "h", then="can no longer be won")
        self.assertIn("Undo 2 steps.", " ".join(screen.split()))
        self.press("u", "u", "h", then="Mind the corner.")
        self.press("h", then="You can still win")

    def test_a_real_time_game_takes_arrows_and_goes_on_by_itself(self):
        self.start(self.write("rain.txt", RAIN))
        self.see("Tick 0")
        self.press("Right", then="Here it comes!")
        self.see("You won!")
        self.press("u", then="Tick 0")

    def test_the_campaign_is_the_default_and_remembers_wins(self):
        self.run_program("pack", "--out", "campaign")
        first = self.ask("pack", "campaign")["chapters"][0]["levels"][0]["file"]
        solution = self.ask("solve", f"campaign/{first}")["shortest"]["loop"]
        self.start()
        self.see("Enter: go on")
        self.press("Enter", "Enter", then=", 1 of ")
        self.press(*map(str.title, solution), "Enter", then="You won!")
        self.press("q", then="status 0")
        self.tmux("respawn-window", "-k")
        self.see(", 2 of ")

    def test_a_side_path_is_listed_and_the_ending_does_not_wait_for_it(self):
        for name in "Hall", "Hole", "Roof":
            self.write(f"{name}.level", f"name: {name}\nmode: walk\nmap:\n@X\n")
        self.start(self.write("a.pack", "pack: 1\nending: Fresh air.\nlevel: Hall.level\n"
                                        "level: Hole.level\noptional: yes\nlevel: Roof.level\n"))
        self.see("Hall")
        self.press("l", then="[-]   + 2 Hole (optional)")
        self.press("Down", "Enter", then="Opens after level 1.")
        self.press("l", "Right", then="A side path has opened: level 2.")
        self.press("Enter", then="3 of 3")
        self.press("l", "Up", "Enter", then="2 of 3 (optional)")
        self.press("n", "Right", "Enter", then="Fresh air.")

    def test_a_theme_has_its_names_and_its_story(self):
        self.write("fox/1.level", "mode: walk\nmap:\n@$\n")
        self.write("fox/fox.pack", "pack: 1\nname: gem = egg\nlevel: 1.level\nforeword: Hungry.\nafterword: Full.\n")
        self.start("fox")
        self.see("Hungry.")
        self.assertNotIn("gem", self.press("Enter", then="Pick up every egg"))
        self.press("Right", then="You won!")
        self.press("Enter", then="Full.")

    def test_needs_a_terminal(self):
        done = self.run_program("play", self.write("a.level", LOOP), status=2)
        self.assertIn("needs a terminal", done.stderr)
