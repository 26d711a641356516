"""Fixed slots, stock, and commands that need paint, through the program."""
from harness import ProgramTest

ROOM = "map:\n#####\n#@..#\n#...#\n#..X#\n#####\n"
GAPS = "commands: up down left right\nslots: ? right ?\nstock: down=1 right=2\n" + ROOM
BEND = ("loop: 2\ncommands: up CW@Red=2\nmap:\n#####\n#r.X#\n#b###\n#@###\n"
        "legend:\nr = paint colour=RED\nb = paint colour=lava\n")


class ShapeTest(ProgramTest):
    def test_only_loops_of_the_shape_are_counted(self):
        self.write("gaps.level", GAPS)
        listed = self.run_program("solve", "gaps.level", "--all").stdout.splitlines()
        self.assertEqual(listed, ["down right right", "right right down"])
        self.assertEqual(self.ask("solve", "gaps.level")["by_length"], [0, 0, 2])
        self.assertIn("of the 14 loops of 3 commands",
                      self.run_program("solve", "gaps.level", "--count").stdout)

    def test_shards_merge_to_the_same_report(self):
        self.write("gaps.level", GAPS)
        for part in (1, 2):
            done = self.run_program("solve", "gaps.level", "--count", "--shard", f"{part}/2", "--json")
            self.write(f"{part}.json", done.stdout)
        self.assertEqual(self.run_program("merge", "1.json", "2.json").stdout,
                         self.run_program("solve", "gaps.level", "--count").stdout)

    def test_a_loop_that_breaks_the_shape_is_refused_with_the_reason(self):
        self.run_program("run", self.write("gaps.level", GAPS), "down", "right", "right")
        for loop, reason in [("down right", "must fill all 3"),
                             ("down up right", "slot 2 is fixed as 'right'"),
                             ("down right down", "2 of 'down', but the level's 'stock' allows 1")]:
            self.assertIn(reason, self.run_program("run", "gaps.level", *loop.split(), status=2).stderr)
            self.write("stated.level", f"solution: {loop}\n{GAPS}")
            self.assertIn(reason, self.run_program("check", "stated.level", status=1).stdout)

    def test_mistakes_in_the_keys_are_placed_and_explained(self):
        for keys, message in [("slots: ? rihgt", "1:10: unknown command 'rihgt'"),
                              ("slots: ?? up", "1:8: put spaces between slots"),
                              ("slots: ? wait", "'wait' is not among this level's commands"),
                              ("slots: ? ?\nloop: 3", "2:7: loop is 3, but 'slots' lists 2"),
                              ("slots:" + " ?" * 21, "at most 20 slots"),
                              ("stock: up", "needs a whole number"),
                              ("stock: up=1 up=2", "listed twice"),
                              ("mode: walk\nstock: up=1", "'stock' is for loops"),
                              ("commands: up cw @red", "as in cw@red")]:
            with self.subTest(keys):
                self.write("bad.level", f"{keys}\n{ROOM}")
                self.assertIn(message, self.run_program("solve", "bad.level", status=2).stderr)

    def test_a_long_loop_with_few_unknowns_is_solved_whatever_its_palette(self):
        self.write("long.level", "commands: up down left right cw ccw flip wait dash jump\n"
                                 f"slots: ? {'wait ' * 18}?\n{ROOM}")
        self.assertEqual(self.ask("solve", "long.level")["shortest"]["loop"][::19], ["down", "right"])

    def test_a_command_waits_off_its_paint_and_costs_the_same(self):
        won = self.ask("solve", self.write("bend.level", BEND))["shortest"]
        self.assertEqual(won, {"loop": ["up", "cw@red"], "ticks": 7, "cost": 9})
        self.write("walk.level", "mode: walk\n" + BEND)
        self.assertEqual(self.ask("solve", "walk.level")["solution"], "up up cw@red up up".split())

    def test_a_turn_that_never_meets_its_paint_is_not_used(self):
        self.run_program("check", self.write("bend.level", "requires: cw\n" + BEND))
        self.write("idle.level", "requires: cw\ncommands: down right cw@red\nslots: ? ? cw@red\n" + ROOM)
        self.run_program("check", "idle.level", status=1)

    def test_the_design_tools_keep_to_the_shape(self):
        self.write("gaps.level", GAPS)
        self.assertEqual(self.ask("analyze", "gaps.level")["shortest"], 3)
        self.run_program("suggest", "gaps.level")
