extends "../suite.gd"
## The add-on against the command line, and rules in GDScript against the built-in ones.

const Arena := preload("../rules/arena.gd")
const LiveArena := preload("../rules/live_arena.gd")

var _cases: Dictionary = str_to_var(FileAccess.get_file_as_string("res://cases.json"))


func test_counts_equal_the_command_lines() -> void:
	for case: Dictionary in _cases.campaign + _cases.arenas:
		var result := run(level_of(case.text))
		for key: String in case.answer:
			same(result[key], case.answer[key], case.text)


func test_rules_in_gdscript_give_the_same_counts_and_routes() -> void:
	for case: Dictionary in _cases.arenas:
		var ours := run(level_of(case.text))
		same(run(level_of(case.text, Arena)), ours, case.text)
		same(run(level_of(case.text, LiveArena)), ours, case.text)


func test_the_background_gives_the_same_answers() -> void:
	for case: Dictionary in _cases.arenas.slice(0, 5):
		for rules: Script in [null, Arena, LiveArena]:
			same(await in_background(level_of(case.text, rules)), run(level_of(case.text)))


func test_rules_in_gdscript_give_the_same_paths() -> void:
	var finder := LoopwrightPathfinder.new()
	for case: Dictionary in _cases.arenas:
		var ours := level_of(case.text)
		var target: Vector2i = ours.find_cells(&"enemy")[0]
		for rules: Script in [Arena, LiveArena]:
			var theirs := level_of(case.text, rules)
			var task := LoopwrightSolver.TASK_WALK
			same(run(theirs, task).steps, run(ours, task).steps, case.text)
			# A script's paths keep to the level's palette, so they are comparable if it has every move.
			if "down" in ours.get_key("commands") or not ours.get_key("commands"):
				same(finder.find_path(theirs, target).steps, finder.find_path(ours, target).steps)


func test_rules_in_gdscript_give_the_same_checks_and_suggestions() -> void:
	var text := "loop: 3\nroutes: 1\nsolution: right down\nmap:\n@..\n...\n..e\n"
	for task: LoopwrightSolver.Task in [LoopwrightSolver.TASK_CHECK, LoopwrightSolver.TASK_ROUTES]:
		same(run(level_of(text, Arena), task), run(level_of(text), task))
	var found := await in_background(level_of(text, Arena), LoopwrightSolver.TASK_TIGHTEN)
	same(found.status, YES)
	for suggestion: Dictionary in found.suggestions:
		same(run(level_of(suggestion.level)).routes, suggestion.routes, suggestion.level)
	same("commands:" in found.suggestions[0].level, false)


func test_notes_tell_stories_apart() -> void:
	var text := "mode: walk\ncommands: left right\nmap:\ne.@.e\n"
	same(run(level_of(text, Arena)).routes, 2)


func test_grid_paths_are_as_short_as_astar_grids() -> void:
	var size := Vector2i(30, 20)
	var finder := LoopwrightPathfinder.new()
	var astar := AStarGrid2D.new()
	astar.region = Rect2i(Vector2i.ZERO, size)
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	astar.update()
	same(finder.set_grid(size), OK)
	seed(1)
	for attempt in 500:
		var cells: Array[Vector2i] = []
		for count in 3:
			cells.append(Vector2i(randi() % size.x, randi() % size.y))
		finder.set_solid(cells[2])
		astar.set_point_solid(cells[2])
		if not finder.is_solid(cells[0]) and not finder.is_solid(cells[1]):
			var path := finder.find_grid_path(cells[0], cells[1])
			same(path.size(), astar.get_id_path(cells[0], cells[1]).size())
			same(path.is_empty() or (path[0] == cells[0] and path[-1] == cells[1]), true)
