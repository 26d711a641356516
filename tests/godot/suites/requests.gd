extends "../suite.gd"
## Puts the requests that every front end is tested with, and saves the answers for comparing.


func _plain(value: Variant) -> Variant:
	if value is Vector2i:
		return [value.x, value.y]
	if value is Array:
		return Array(value.duplicate(), TYPE_NIL, &"", null).map(_plain)
	if value is Dictionary:
		var copy := {}
		for key: String in value:
			copy[key] = _plain(value[key])
		return copy
	return value


func _ask(level: LoopwrightLevel, how: Dictionary) -> Dictionary:
	if "to" in how:
		return LoopwrightPathfinder.new().find_path(level, Vector2i(how.to[0], how.to[1]))
	if "task" not in how:
		return {"status": YES, "message": "", "kinds": level.get_kinds()}
	var solver := LoopwrightSolver.new()
	solver.max_loop = how.get("max_loop", solver.max_loop)
	solver.max_routes = how.get("max_routes", solver.max_routes)
	return solver.run(level, ClassDB.class_get_integer_constant(&"LoopwrightSolver", "TASK_" + how.task))


func test_requests_are_answered() -> void:
	var table: Dictionary = str_to_var(FileAccess.get_file_as_string("res://requests.json"))
	var answers := []
	for row: Dictionary in table.requests:
		answers.append(_plain(_ask(level_of(table.levels[row.level]), row.godot)))
	FileAccess.open("res://answers.json", FileAccess.WRITE).store_string(JSON.stringify(answers))


func test_cells_are_vectors_and_other_pairs_are_not() -> void:
	var found := run(level_of("loop: 1\nmap:\n@e\n"), LoopwrightSolver.TASK_ROUTES)
	same(found.ways[0].cells[0], Vector2i(0, 0))
	same(found.heat[0][0], 1)


func test_the_inspector_suggests_the_kinds_that_there_are() -> void:
	for case: Array in [["tile_spawn", "gem", "guard"], ["entity_spawn", "guard", "gem"]]:
		var spawn: Resource = load("res://addons/loopwright/%s.gd" % case[0]).new()
		var is_kind := func(property: Dictionary) -> bool: return property.name == "kind"
		var names: PackedStringArray = spawn.get_property_list().filter(is_kind)[0].hint_string.split(",")
		same([case[1] in names, case[2] in names], [true, false], case[0])
