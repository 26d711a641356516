extends "../suite.gd"
## The classes as a game uses and misuses them.

const Tiles := preload("../tiles.gd")
const PLATE := "mode: walk\nmap:\n@.a.A.X\n"


func test_a_loop_is_played_with_events_and_undo() -> void:
	var game := LoopwrightGame.new()
	same(game.start(level_of(CORRIDOR), ["right", "down"]), OK)
	var events: Array[Dictionary] = game.tick()
	same([events[1].type, events[1].from, events[1].to], ["move", Vector2i(0, 0), Vector2i(1, 0)])
	same(game.get_sprites(0.5) != game.get_sprites(), true)
	same([game.undo(), game.undo(), game.get_player_cell()], [true, false, Vector2i(0, 0)])
	same(game.seek(1000), true)
	same([game.get_outcome(), game.get_tick()], [LoopwrightGame.OUTCOME_WON, 3])
	same(game.tick().size(), 0)
	same(game.get_board().actors[0], null)


func test_a_walk_follows_the_pathfinder() -> void:
	var level := level_of(PLATE)
	var game := LoopwrightGame.new()
	game.start(level)
	game.tick("right")
	level.text = CORRIDOR
	same(LoopwrightPathfinder.new().find_path(game, Vector2i(0, 3)).status, NO)
	for command: String in LoopwrightPathfinder.new().find_path(game, Vector2i(6, 0)).commands:
		game.tick(command)
	same([game.get_outcome(), game.get_tick()], [LoopwrightGame.OUTCOME_WON, 6])
	var blocked := LoopwrightPathfinder.new().find_path(level_of("map:\n@#X\n"), Vector2i(2, 0))
	same([blocked.status, blocked.steps, blocked.reason.is_empty()], [NO, null, false])


func test_counts_past_a_floats_precision_are_exact() -> void:
	var solver := LoopwrightSolver.new()
	solver.max_loop = 20
	var result := solver.run(level_of("ticks: 1\nmap:\n@e\n"), LoopwrightSolver.TASK_COUNT)
	same(result.by_length[19], 11398895185373143)  # 7 to the 19th


func test_users_text_stays_text() -> void:
	var title := "\"to\":[1,2] \\ <é🙂> Object(Node)"
	same(level_of("name: %s\n%s" % [title, CORRIDOR]).get_info().name, title)


func test_progress_cancel_and_finished() -> void:
	var solver := LoopwrightSolver.new()
	same(solver.start(level_of(ENDLESS), LoopwrightSolver.TASK_COUNT), OK)
	await solver.progress
	same([solver.is_running(), solver.start(level_of(CORRIDOR))], [true, ERR_BUSY])
	printed("busy")
	solver.cancel()
	var result: Dictionary = await solver.finished
	same([result.status, result.wins, solver.is_running()], [STOPPED, null, false])
	same(solver.start(level_of(CORRIDOR)), OK)
	same((await solver.finished).status, YES)
	solver.timeout_seconds = 0.02
	same(solver.run(level_of(ENDLESS), LoopwrightSolver.TASK_COUNT).status, STOPPED)


func test_a_solver_can_be_freed_mid_solve() -> void:
	for rules: Script in [null, preload("../rules/arena.gd"), preload("../rules/live_arena.gd")]:
		for frames in 3:
			var solver := LoopwrightSolver.new()
			var watch: WeakRef = weakref(solver)
			solver.start(level_of(ENDLESS, rules), LoopwrightSolver.TASK_COUNT)
			for frame in frames:
				await process_frame
			solver = null
			same(watch.get_ref(), null)


func test_other_threads_may_run_but_not_start() -> void:
	var thread := Thread.new()
	var level := level_of(CORRIDOR, preload("../rules/arena.gd"))
	thread.start(func() -> Array: return [run(level).status, LoopwrightSolver.new().start(level)])
	same(thread.wait_to_finish(), [YES, ERR_UNAVAILABLE])
	printed("main thread")


func test_a_mistake_in_a_level_has_its_place() -> void:
	var level := LoopwrightLevel.new()
	same(level.load_text("budgit: 3\n" + CORRIDOR), ERR_PARSE_ERROR)
	printed("1:1: unknown key 'budgit'")
	same([level.is_valid(), run(level).status], [false, INVALID])
	printed("budgit")
	same(level.load_file("res://absent.level"), ERR_FILE_CANT_OPEN)
	printed("absent.level")


func test_files_as_other_editors_save_them() -> void:
	var level := LoopwrightLevel.new()
	var text := "\ufeff" + CORRIDOR.replace("\n", "\r\n")
	FileAccess.open("res://saved.LEVEL", FileAccess.WRITE).store_buffer(text.to_utf8_buffer())
	same([level.load_file("res://saved.LEVEL"), run(level)], [OK, run(level_of(CORRIDOR))])
	FileAccess.open("res://saved.LEVEL", FileAccess.WRITE).store_buffer(text.to_utf16_buffer())
	same([level.load_file("res://saved.LEVEL"), level.is_valid()], [ERR_PARSE_ERROR, false])
	printed("UTF-")


func test_bad_arguments_are_errors() -> void:
	var game := LoopwrightGame.new()
	var nothing: LoopwrightLevel
	same([game.start(nothing), run(null).status], [ERR_INVALID_PARAMETER, INVALID])
	printed("is needed")
	same([game.tick(), game.undo()], [[], false])
	printed("call start()")
	same(game.start(level_of(CORRIDOR), ["fly"]), ERR_PARSE_ERROR)
	printed("fly")
	var layer := TileMapLayer.new()
	layer.free()
	same(LoopwrightLevel.new().load_tile_map(layer), ERR_INVALID_PARAMETER)
	printed("needs a TileMapLayer")
	var solver := LoopwrightSolver.new()
	solver.max_loop = 21
	same(solver.max_loop, 0)
	printed("from 0 to 20")


func test_no_arguments_crash_any_method() -> void:
	var freed := Node.new()
	freed.free()
	var values := [
		null, freed, self, -1, 1 << 62, NAN, "", "up", Vector2i.MIN, Vector2i(1, 0), [1], {a = [{}]},
		PackedByteArray([1]), level_of(PLATE), LoopwrightRules.new(), LoopwrightGame.new()
	]
	var calls := 0
	Engine.print_error_messages = false
	for type: String in ClassDB.get_class_list():
		if not type.begins_with("Loopwright") or type == "LoopwrightWatch":
			continue
		var object: Object = ClassDB.instantiate(type)
		for method in ClassDB.class_get_method_list(type, true):
			for first in values.size():
				for second in values.size() if method.args.size() > 1 else 1:
					var arguments := [values[first], values[second], Vector2i.MAX]
					object.callv(method.name, arguments.slice(0, method.args.size()))
					calls += 1
	Engine.print_error_messages = true
	same(calls > 2000, true)


func test_a_tile_map_is_read_with_its_turned_tiles_and_child_layers() -> void:
	var tiles := Tiles.naming(["floor", "player", "conveyor to=up", "enemy + crumble", "", "dragon"])
	var ground := TileMapLayer.new()
	var actors := TileMapLayer.new()
	ground.tile_set = tiles
	actors.tile_set = tiles
	ground.add_child(actors)
	ground.set_meta(&"loopwright", {loop = 2, name = "old"})
	# A transposed arrow that pointed up points left; then come the flips.
	var arrows := ["up", "up", "down", "down", "left", "right", "left", "right"]
	for flips in 8:
		ground.set_cell(Vector2i(flips - 3, 6), 0, Vector2i(2, 0), flips << 12)
	ground.set_cell(Vector2i(-3, 5), 0, Vector2i(0, 0))
	ground.set_cell(Vector2i(-2, 5), 0, Vector2i(3, 0))
	ground.set_cell(Vector2i(-9, 0), 0, Vector2i(4, 0))
	actors.set_cell(Vector2i(-3, 5), 0, Vector2i(1, 0))
	var level := LoopwrightLevel.new()
	same(level.load_tile_map(ground, {name = "new", solution = ["right", "right up"]}), OK)
	same([level.get_origin(), level.get_size()], [Vector2i(-3, 5), Vector2i(8, 2)])
	same([level.get_info().loop, level.get_key("name"), level.get_key("solution", 1)], [2, "new", "right up"])
	same([level.get_tile(Vector2i(1, 0)), level.get_actor(Vector2i(1, 0))], [&"crumble", &"enemy"])
	for flips in 8:
		same(level.get_options(Vector2i(flips, 1)).to, arrows[flips])
	actors.set_cell(Vector2i(0, 5), 0, Vector2i(5, 0))
	same(level.load_tile_map(ground), ERR_PARSE_ERROR)
	printed("the tile at 0,5: unknown")
	ground.free()


func test_levels_and_packs_are_imported() -> void:
	var level: LoopwrightLevel = load("res://levels/loose.level")
	same(level.text, FileAccess.get_file_as_string("res://levels/loose.level"))
	same("unknown" in load("res://levels/broken.level").get_error(), true)
	var pack: LoopwrightPack = load("res://campaign.pack")
	same(pack.get_level(pack.get_level_count() - 1).is_valid(), true)
	same(pack.get_level(-1) == null, true)
	printed("no level")


func test_a_level_survives_a_resource_that_godot_saves_again() -> void:
	var level := level_of("name: Two\nbudget: 9\n\nmap:\n@.a.A.X\n.1.e.1#\n")
	same(level.save_file("res://made.tres"), OK)
	same(level.save_file("res://made.tres"), ERR_ALREADY_EXISTS)
	printed("overwrite")
	var data: LoopwrightMapData = load("res://made.tres")
	same(ResourceSaver.save(data), OK)
	var again := LoopwrightLevel.new()
	same([again.load_file("res://made.tres"), again.text], [OK, level.text])
	data.command_budget = 5
	same([again.load_resource(data), again.get_info().budget], [OK, 5])
	same(again.load_file("res://theme.tres"), ERR_FILE_UNRECOGNIZED)


func test_a_studios_resource_is_read_through_its_mapping() -> void:
	var from_file := LoopwrightLevel.new()
	var from_memory := LoopwrightLevel.new()
	same(from_file.load_file("res://studio/yard.tres"), OK)
	same(from_memory.load_resource(load("res://studio/yard.tres")), OK)
	same(from_file.text, FileAccess.get_file_as_string("res://studio/yard.txt"))
	same(from_memory.text, from_file.text)


func test_the_demo_is_played_in_both_modes() -> void:
	var demo: Control = load("res://main.tscn").instantiate()
	root.add_child(demo)
	await process_frame
	var play: Control = demo.get_node("%Play")
	var played := {}
	for index: int in demo.pack.get_level_count():
		var level: LoopwrightLevel = demo.pack.get_level(index)
		demo.open(index)
		if played.has(level.get_info().mode):
			continue
		played[level.get_info().mode] = true
		for command in level.get_key("solution").split(" "):
			var names: Array = level.get_info().commands.map(func(it: Dictionary) -> String: return it.name)
			_press(KEY_1 + names.find(command))
		_press(KEY_ENTER)
		for frame in 400:
			play._process(1.0)
		same(play.game.get_outcome(), LoopwrightGame.OUTCOME_WON)
		same(demo.get_node("%Go").text, "Next")
	same(played.size(), 2)
	demo.free()


func _press(key: int) -> void:
	var event := InputEventKey.new()
	event.keycode = key as Key
	event.pressed = true
	root.push_input(event)
