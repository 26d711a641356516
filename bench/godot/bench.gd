extends SceneTree
## Times the add-on beside plain GDScript and AStarGrid2D. Arguments: [--full] [LEVEL] [MAP...]
## The validator takes minutes, so without --full it plays every 53rd loop and its time is scaled.

const PlainValidator := preload("plain_validator.gd")
const Arena := preload("../rules/arena.gd")
const LiveArena := preload("../rules/live_arena.gd")
const LENGTH := 7
const STRIDE := 53
const QUERIES := 200
const OWN_LEVEL := "map:\n..e.#....\n.#..1.#e.\n@..#..e..\n.e..#..1.\n..#.e...e\n"


class Undeclared:
	extends Arena

	func _turns() -> Dictionary:
		return {}


func _initialize() -> void:
	var arguments := Array(OS.get_cmdline_user_args())
	var text := OWN_LEVEL
	for path: String in arguments.filter(func(word: String) -> bool: return word.ends_with(".level")):
		text = FileAccess.get_file_as_string(path)
	await _race_counts(text, 1 if "--full" in arguments else STRIDE)
	print("\n%-22s %14s %14s %8s %24s" % ["map", "AStarGrid2D", "Loopwright", "times", "when just edited"])
	for side: int in [32, 256]:
		_race_paths("scattered %d" % side, _scattered_rows(side))
	for path: String in arguments.filter(func(word: String) -> bool: return word.ends_with(".map")):
		var lines := FileAccess.get_file_as_string(path).replace("\r", "").split("\n", false)
		_race_paths(path.get_file(), lines.slice(4))
	quit()


func _race_counts(text: String, stride: int) -> void:
	var level := LoopwrightLevel.new()
	level.text = text
	var validator := PlainValidator.new(level)
	var began := Time.get_ticks_usec()
	var wins := 0
	for length in range(1, LENGTH + 1):
		wins += validator.count_wins(length, stride)
	var plain := (Time.get_ticks_usec() - began) * stride / 1000.0
	print("%-44s %12s %8s %6s" % ["loops up to %d" % LENGTH, "ms", "times", "wins"])
	var title := "plain validator" + (", scaled from 1 loop in %d" % stride if stride > 1 else "")
	print("%-44s %12.2f %8d %6s" % [title, plain, 1, wins if stride == 1 else "-"])
	var entrants := {
		"built-in rules": null,
		"_step with turns declared": Arena,
		"_step without": Undeclared,
		"_execute and _undo without": LiveArena,
	}
	for entrant: String in entrants:
		level.rules = entrants[entrant]
		await _time_count(entrant + ", run()", level, plain, false)
	level.rules = Arena
	await _time_count("_step with turns declared, start()", level, plain, true)


# The median of five, each from the start: nothing is kept between tasks.
func _time_count(title: String, level: LoopwrightLevel, plain: float, in_background: bool) -> void:
	var solver := LoopwrightSolver.new()
	solver.max_loop = LENGTH
	solver.threads = 1
	var times: Array[float] = []
	var result: Dictionary
	for attempt in 5:
		var began := Time.get_ticks_usec()
		if in_background:
			solver.start(level, LoopwrightSolver.TASK_COUNT)
			result = await solver.finished
		else:
			result = solver.run(level, LoopwrightSolver.TASK_COUNT)
		times.append((Time.get_ticks_usec() - began) / 1000.0)
	times.sort()
	print("%-44s %12.2f %8d %6d" % [title, times[2], plain / times[2], result.wins])


func _scattered_rows(side: int) -> PackedStringArray:
	seed(side)
	var rows := PackedStringArray()
	for y in side:
		rows.append("".join(range(side).map(func(_x: int) -> String: return "#...."[randi() % 5])))
	return rows


# Microseconds a query, between random open cells, with the whole path returned. AStarGrid2D is
# given its better time of the two with and without jumping.
func _race_paths(title: String, rows: PackedStringArray) -> void:
	var size := Vector2i(rows[0].length(), rows.size())
	var finder := LoopwrightPathfinder.new()
	var astar := AStarGrid2D.new()
	finder.set_grid(size)
	astar.region = Rect2i(Vector2i.ZERO, size)
	astar.diagonal_mode = AStarGrid2D.DIAGONAL_MODE_NEVER
	astar.default_compute_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	astar.default_estimate_heuristic = AStarGrid2D.HEURISTIC_MANHATTAN
	astar.update()
	var open: Array[Vector2i] = []
	for y in size.y:
		for x in size.x:
			if rows[y][x] == ".":
				open.append(Vector2i(x, y))
			else:
				finder.set_solid(Vector2i(x, y))
				astar.set_point_solid(Vector2i(x, y))
	seed(1)
	open.shuffle()
	var ours := _time_queries(finder.find_grid_path, open)
	var theirs := _time_queries(astar.get_id_path, open)
	if ours.cells != theirs.cells:
		printerr("The paths differ in length on ", title)
	astar.jumping_enabled = true
	var best: float = minf(theirs.time, _time_queries(astar.get_id_path, open).time)
	var after_edit := func(from: Vector2i, to: Vector2i) -> Array[Vector2i]:
		finder.set_solid(from, true)
		finder.set_solid(from, false)
		return finder.find_grid_path(from, to)
	var cold: float = _time_queries(after_edit, open).time
	var figures := [title, best, ours.time, best / ours.time, cold, best / cold]
	print("%-22s %11.1f us %11.1f us %8.1f %12.1f us %8.1f" % figures)


func _time_queries(find: Callable, ends: Array[Vector2i]) -> Dictionary:
	var cells := 0
	var began := Time.get_ticks_usec()
	for query in QUERIES:
		cells += find.call(ends[query], ends[-1 - query]).size()
	return {time = float(Time.get_ticks_usec() - began) / QUERIES, cells = cells}
