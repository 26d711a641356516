extends "../suite.gd"
## A level with rules in GDScript is played and hinted through the same classes as any other.

const Arena := preload("../rules/arena.gd")
const LiveArena := preload("../rules/live_arena.gd")
const Crates := preload("../rules/crates.gd")
const HINT := LoopwrightSolver.TASK_HINT
const STORE := """mode: walk
commands: up right down left
map:
######
#....#
#@.c.#
#..t.#
######
legend:
c = crate
t = target
"""


func game_of(level: LoopwrightLevel, loop := PackedStringArray()) -> LoopwrightGame:
	var game := LoopwrightGame.new()
	same(game.start(level, loop), OK)
	return game


func ends_of_moves(events: Array) -> Array:
	var moves := events.filter(func(event: Dictionary) -> bool: return event.type == "move")
	return moves.map(func(event: Dictionary) -> Vector2i: return event.to)


func test_a_walk_is_played_undone_and_hinted() -> void:
	for rules: Script in [null, Crates]:
		var game := game_of(level_of(STORE, rules))
		var at_start := game.get_sprites()
		game.tick("right")
		same(Vector2i(4, 2) in ends_of_moves(game.tick("right")), true)
		same(game.get_player_cell(), Vector2i(3, 2))
		var hint := await in_background(game, HINT)
		same([hint.type, hint.place], ["cut", 1])
		same([game.undo(), game.undo(), game.undo()], [true, true, false])
		same([game.get_player_cell(), game.get_sprites()], [Vector2i(1, 2), at_start])
		while game.get_outcome() == LoopwrightGame.OUTCOME_UNFINISHED and game.get_tick() < 50:
			game.tick(run(game, HINT).command)
		same(game.get_outcome(), LoopwrightGame.OUTCOME_WON)
		same(run(game, HINT).type, "none")


func test_a_loop_is_hinted_and_played() -> void:
	for rules: Script in [null, Arena, LiveArena]:
		var level := level_of(CORRIDOR, rules)
		var loop := PackedStringArray()
		var hint := run(level, HINT)
		while hint.type == "put" and loop.size() < 2:
			loop.append(hint.command)
			hint = run(game_of(level, loop), HINT)
		var game := game_of(level, loop)
		game.seek(100)
		same([hint.type, game.get_outcome()], ["none", LoopwrightGame.OUTCOME_WON])
		same(game.get_player_cell(), Vector2i(2, 1))


func test_the_scripts_state_and_objects_follow_the_game() -> void:
	var game := game_of(level_of("mode: walk\n" + CORRIDOR, LiveArena))
	game.tick("right")
	game.tick("right")
	same([game.get_rules().history.size(), game.get_state()[0]], [3, 2])
	game.undo()
	same([game.get_rules().history.size(), game.get_state()[0]], [2, 1])


func test_a_path_in_a_game_begins_there_and_keeps_to_its_limits() -> void:
	for rules: Script in [null, Arena]:
		var game := game_of(level_of("mode: walk\nbudget: 4\nmap:\n@.....e\n", rules))
		game.tick("right")
		same(LoopwrightPathfinder.new().find_path(game, Vector2i(3, 0)).commands, ["right", "right"])
		same(LoopwrightPathfinder.new().find_path(game, Vector2i(4, 0)).status, NO)
		same(game.find_quiet_path(Vector2i(2, 0)).commands, ["right"])


func test_a_map_that_the_rules_refuse_is_not_valid() -> void:
	same("do not allow" in level_of(STORE.replace("#..t.#", "#....#"), Crates).get_error(), true)


func test_hints_remember_steps_only_if_asked() -> void:
	for remembers: bool in [false, true]:
		Crates.remembers = remembers
		var level := level_of(STORE, Crates)
		var game := game_of(level)
		var counts := []
		for attempt in 3:
			Crates.calls = 0
			var solver := LoopwrightSolver.new()
			solver.spot_checks = 0
			same(solver.run(game, HINT).type, "put")
			counts.append(Crates.calls)
			if attempt == 1:
				level.forget_steps()
		same([counts[0] > 0, counts[1], counts[2]], [true, 0 if remembers else counts[0], counts[0]])
	Crates.remembers = false
