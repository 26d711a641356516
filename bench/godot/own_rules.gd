extends SceneTree
## Times searches over rules in GDScript: paths beside a plain breadth-first search, the search's
## share of a Sokoban, and commands that need frames. The paths are in processor time.

const SIDE := 48
const QUERIES := 200
const STORE := """mode: walk
map:
##########
#....#...#
#.c..c.t.#
#..#...t.#
#.c@...t.#
#....#...#
##########
legend:
c = crate
t = target
"""
const Crates := preload("../rules/crates.gd")


## A village with two plates, each of which toggles a gate. A state is 4 times the cell, plus both.
class Village:
	extends LoopwrightRules
	const OFFSETS := {&"up": -SIDE, &"right": 1, &"down": SIDE, &"left": -1}
	var tiles := PackedByteArray()

	func _commands() -> Array:
		return OFFSETS.keys()

	func _start() -> int:
		return (SIDE + 1) * 4

	func _cell(state: int) -> Vector2i:
		@warning_ignore("integer_division")
		return Vector2i((state >> 2) % SIDE, (state >> 2) / SIDE)

	func _step(state: int, command: StringName) -> int:
		var to: int = (state >> 2) + OFFSETS[command]
		var tile := tiles[to]
		if tile == 1 or tile >= 4 and not state & (tile - 3):
			return state
		return to << 2 | (state & 3 ^ (tile - 1 if tile == 2 or tile == 3 else 0))


## Times its calls where they happen, less what reading the clock takes.
class Timed:
	extends Crates
	static var microseconds := 0

	func _step(state: PackedByteArray, command: StringName) -> PackedByteArray:
		var began := Time.get_ticks_usec()
		var next := super(state, command)
		var ended := Time.get_ticks_usec()
		var again := Time.get_ticks_usec()
		microseconds += ended - began - (again - ended)
		return next


class Paced:
	extends LoopwrightRules
	var x := 0
	var commands := 0

	func _commands() -> Array:
		return ["on"]

	func _key() -> int:
		return x

	func _execute(_command: StringName) -> void:
		commands += 1
		await Engine.get_main_loop().physics_frame
		x += 1
		if x == 30:
			win()

	func _undo(_command: StringName) -> void:
		x -= 1


func _initialize() -> void:
	_time_sokoban()
	_time_paths()
	var paced := Paced.new()
	var solver := LoopwrightSolver.new()
	var began := Time.get_ticks_usec()
	solver.start(paced, LoopwrightSolver.TASK_WALK)
	await solver.finished
	print("across frames: %.0f commands a second" % (paced.commands * 1e6 / (Time.get_ticks_usec() - began)))
	quit()


# Milliseconds that this thread has run, from Linux's scheduler.
func _clock() -> float:
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().split(" ")[0].to_int() / 1e6


func _peak_bytes() -> int:
	var file := FileAccess.open("/proc/self/status", FileAccess.READ)
	var line := file.get_line()
	while not line.begins_with("VmHWM"):
		line = file.get_line()
	return line.to_int() * 1024


func _time_sokoban() -> void:
	var level := LoopwrightLevel.new()
	level.rules = Crates
	level.text = STORE
	var solver := LoopwrightSolver.new()
	solver.spot_checks = 0
	var solve := solver.run.bind(level, LoopwrightSolver.TASK_WALK)
	var memory := _peak_bytes()
	var steps: int = solve.call().steps
	var calls := Crates.calls
	memory = _peak_bytes() - memory
	var whole := INF
	var script := INF
	for attempt in 3:
		level.rules = Crates
		var began := Time.get_ticks_usec()
		solve.call()
		whole = minf(whole, (Time.get_ticks_usec() - began) / 1e3)
		level.rules = Timed
		Timed.microseconds = 0
		solve.call()
		script = minf(script, Timed.microseconds / 1e3)
	print("sokoban: %d steps, %d calls, %.0f ms, of which the script's %.0f%%" % [steps, calls, whole, 100 * script / whole])
	print("  %.0f bytes for each 4-byte state that was expanded" % (memory * 4.0 / calls))


func _time_paths() -> void:
	seed(1)
	var rules := Village.new()
	var open: Array[int] = []
	for index in SIDE * SIDE:
		var cell := rules._cell(index * 4)
		var is_edge := cell.x % (SIDE - 1) == 0 or cell.y % (SIDE - 1) == 0 or cell.x == 24
		rules.tiles.append(int(is_edge or randf() < 0.12 and absi(cell.x - 24) > 1))
	for special: Array in [[5, 5, 2], [40, 40, 3], [24, 10, 4], [24, 38, 5]]:
		rules.tiles[special[0] + special[1] * SIDE] = special[2]
	open.assign(range(SIDE * SIDE).filter(func(index: int) -> bool: return rules.tiles[index] == 0))
	open.shuffle()
	var finder := LoopwrightPathfinder.new()
	var ours := func(from: int, to: int) -> int:
		var steps: Variant = finder.find_path(rules, rules._cell(to * 4), from * 4).steps
		return steps if steps else 0
	var plain := _time_queries("plain breadth-first search", _search_plainly.bind(rules), open, 0)
	_time_queries("find_path", ours, open, plain)
	rules.remembers_steps = true
	_time_queries("remembering, from nothing", ours, open, plain)


func _time_queries(title: String, find: Callable, cells: Array[int], plain: float) -> float:
	var steps := 0
	var began := _clock()
	for query in QUERIES:
		steps += find.call(cells[query], cells[-1 - query])
	var each := (_clock() - began) / QUERIES
	print("%-28s %7.3f ms a query %6.1f times %8d steps" % [title, each, plain / each if plain else 1.0, steps])
	return each


func _search_plainly(from: int, to: int, rules: Village) -> int:
	var depths := PackedInt32Array()
	depths.resize(SIDE * SIDE * 4)
	depths[from * 4] = 1
	var queue := PackedInt32Array([from * 4])
	var commands := rules._commands()
	var index := 0
	while index < queue.size():
		var state := queue[index]
		index += 1
		if state >> 2 == to:
			return depths[state] - 1
		for command: StringName in commands:
			var next := rules._step(state, command)
			if not depths[next]:
				depths[next] = depths[state] + 1
				queue.append(next)
	return 0
