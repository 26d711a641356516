extends "../suite.gd"
## What happens around a studio's script: how it is called, and how its faults are reported.


## Walks along a line of ten cells, and wins at the far end. `twist` may change each step.
class Line:
	extends LoopwrightRules
	var twist := func(state: Variant) -> Variant: return state
	var turns := {}
	var calls := {}
	var threads := {}

	func _commands() -> Variant:
		return {up = 1, right = 1, down = 1, left = 1, cw = 2}

	func _turns() -> Dictionary:
		return turns

	func _start() -> int:
		return 0

	func _step(state: int, command: StringName) -> Variant:
		calls[[state, command]] = calls.get([state, command], 0) + 1
		threads[OS.get_thread_caller_id()] = true
		state = clampi(state + int(command == &"right") - int(command == &"left"), 0, 9)
		if state == 9:
			win()
		return twist.call(state)

	func _cell(state: int) -> Vector2i:
		return Vector2i(state, 0)


class Counter:
	extends LoopwrightRules
	var count := 0
	var hidden := 0
	var forgets := false

	func _commands() -> Array:
		return ["more", "prime"]

	func _key() -> int:
		return count

	func _execute(command: StringName) -> void:
		hidden += int(command == &"prime")
		count += int(command == &"more")
		if count == 5 or hidden >= 2 and count == 2 and forgets:
			win()

	func _undo(command: StringName) -> void:
		hidden -= int(command == &"prime")
		count -= int(command == &"more")


class Guided:
	extends Line
	var is_hopeless := false

	func _distance(state: int, cell: Vector2i) -> int:
		return absi(cell.x - state)

	func _estimate(state: int) -> int:
		return -1 if is_hopeless else 9 - state


class Lift:
	extends LoopwrightRules
	var storey := 0

	func _commands() -> Array:
		return ["sink", "rise"]

	func _key() -> int:
		return storey

	func _execute(command: StringName) -> void:
		storey += 1 if command == &"rise" else -1
		if storey < 0:
			lose()
		elif storey == 9:
			win()

	func _undo(command: StringName) -> void:
		storey -= 1 if command == &"rise" else -1


## Goes through a list of states, as long as each is handed back exactly.
class Parade:
	extends LoopwrightRules
	var states: Array

	func _commands() -> Array:
		return ["next"]

	func _start() -> Variant:
		return states[0]

	func _step(state: Variant, _command: StringName) -> Variant:
		var place := states.map(var_to_str).find(var_to_str(state))
		if place < 0:
			lose()
		elif place == states.size() - 1:
			win()
		return states[(place + 1) % states.size()]


class BadUndo:
	extends Counter

	func _undo(_command: StringName) -> void:
		pass


class Mutating:
	extends LoopwrightRules

	func _commands() -> Array:
		return ["a", "b"]

	func _start() -> PackedByteArray:
		return [0, 0]

	func _step(state: PackedByteArray, command: StringName) -> PackedByteArray:
		state[int(command == &"b")] += 1
		if state[0] > 2 or state[1] > 2:
			lose()
		elif state[0] == 2 and state[1] == 2:
			win()
		return state


func fails_with(rules: LoopwrightRules, words: String) -> void:
	for result: Dictionary in [run(rules), await in_background(rules)]:
		same(result.status, INVALID)
		same(words in result.message and not result.has("wins"), true, result.message)
	printed(words)


func twisted(twist: Callable) -> Line:
	var rules := Line.new()
	rules.twist = twist
	return rules


func test_each_step_is_asked_once_on_the_main_thread() -> void:
	var rules := Line.new()
	var solver := LoopwrightSolver.new()
	solver.spot_checks = 0
	solver.max_loop = 7
	solver.start(rules)
	var result: Dictionary = await solver.finished
	same(result.by_length[0], 1)
	same(rules.calls.size(), 9 * 5)
	same(rules.calls.values().max(), 1)
	same(rules.threads.keys(), [OS.get_main_thread_id()])


func test_slow_rules_leave_frames_running() -> void:
	var slow := func(state: int) -> int:
		OS.delay_usec(1000)
		return state
	var solver := LoopwrightSolver.new()
	solver.slice_seconds = 0.002
	solver.spot_checks = 0
	var first_frame := Engine.get_process_frames()
	solver.start(twisted(slow))
	await solver.finished
	same(Engine.get_process_frames() - first_frame >= 9, true)


func test_limits_and_costs_count() -> void:
	var rules := Line.new()
	rules.budget = 8
	same(run(rules).status, NO)
	rules.budget = 9
	same(run(rules).by_length, [1, 1, 1, 1])
	rules.tick_limit = 8
	same(run(rules, LoopwrightSolver.TASK_WALK).status, NO)
	same(LoopwrightPathfinder.new().find_path(rules, Vector2i(9, 0)).steps, 9)
	same(LoopwrightPathfinder.new().find_path(rules, Vector2i(0, 0)).cells, [Vector2i(0, 0)])


func test_a_step_may_change_its_argument() -> void:
	same(run(Mutating.new()).by_length, [0, 2, 2, 6])


func test_a_script_error_ends_the_solve() -> void:
	await fails_with(twisted(func(state: int) -> int: return [0, 1, 2][state]), "own_rules.gd:")
	var complain := func(state: int) -> int:
		push_error("no such door")
		return state
	await fails_with(twisted(complain), "no such door")


func test_a_state_that_is_not_plain_data_is_refused() -> void:
	await fails_with(twisted(func(_state: int) -> Variant: return null), "plain data")
	await fails_with(twisted(func(_state: int) -> Variant: return [{a = self}]), "plain data")
	await fails_with(twisted(func(_state: int) -> Variant: return "far"), "could not be called")


func test_rules_that_lack_a_function_are_told_which() -> void:
	await fails_with(LoopwrightRules.new(), "_commands()")


func test_rules_that_are_not_deterministic_are_reported() -> void:
	await fails_with(twisted(func(state: int) -> int: return state * (randi() % 2)), "deterministic")
	var counter := Counter.new()
	counter.forgets = true
	await fails_with(counter, "deterministic")
	await fails_with(BadUndo.new(), "did not restore")


func test_turns_that_are_declared_wrongly_are_reported() -> void:
	var rules := Line.new()
	rules.turns = {cw = 1}
	await fails_with(rules, "do not turn as _turns() says")


func test_live_rules_are_put_back() -> void:
	var counter := Counter.new()
	same(run(counter).by_length, [1, 3, 7, 15])
	same([counter.count, counter.hidden], [0, 0])


func test_endless_states_stop_the_search() -> void:
	var rules := Mutating.new()
	var solver := LoopwrightSolver.new()
	solver.max_states = 4
	var result := solver.run(rules)
	same(result.status, STOPPED)
	same("more than 4 states" in result.message, true)


func test_the_cap_blames_a_counter_only_where_there_may_be_one() -> void:
	var solver := LoopwrightSolver.new()
	solver.max_states = 4
	same(["counter" in solver.run(Mutating.new()).message, "counter" in solver.run(Line.new()).message], [true, false])


func test_every_sort_of_state_comes_back_as_it_was_given() -> void:
	var typed: Dictionary[Vector2i, String] = {Vector2i(-3, 900): "é"}
	var states := [
		true, -(1 << 62), 0.1, "", &"a", Vector3i(1, -2, 3), Rect2i(1, 2, 3, 4), Vector2(0.5, -0.0), typed, {1: [null]},
		[Vector2i.LEFT] as Array[Vector2i], [], PackedByteArray(), PackedByteArray([0, 255]),
		PackedInt32Array([-(1 << 31), 7]), PackedInt64Array([1 << 40]), PackedVector2Array([Vector2.ONE]),
	]
	var rules := Parade.new()
	rules.states = states
	same(run(rules, LoopwrightSolver.TASK_WALK).get("steps"), states.size())


func test_steps_are_remembered_only_if_asked_and_until_forgotten() -> void:
	var rules := Line.new()
	var finder := LoopwrightPathfinder.new()
	var calls_of := func(to: int, from: int) -> int:
		rules.calls.clear()
		same(finder.find_path(rules, Vector2i(to, 0), from).steps, absi(to - from))
		return rules.calls.size()
	same(calls_of.call(8, 0), calls_of.call(8, 0))
	rules.remembers_steps = true
	same([calls_of.call(8, 0) > 0, calls_of.call(8, 0), calls_of.call(1, 3)], [true, 0, 0])
	rules.forget_steps()
	same(calls_of.call(1, 3) > 0, true)
	same(finder.find_path(rules, Vector2i(1, 0), Vector2i(3, 0)).status, INVALID)
	printed("is a state")


func test_live_rules_that_remember_may_move_between_queries() -> void:
	var counter := Lift.new()
	counter.remembers_steps = true
	for storey: int in [5, 2, 7, 5]:
		counter.storey = storey
		same(run(counter, LoopwrightSolver.TASK_WALK).steps, 9 - storey)
		same(counter.storey, storey)


func test_estimates_save_steps() -> void:
	var finder := LoopwrightPathfinder.new()
	var blind := Line.new()
	var guided := Guided.new()
	for rules: Line in [blind, guided]:
		finder.start(rules, Vector2i(8, 0), 4)
		same((await finder.finished).steps, 4)
	same(guided.calls.size() < blind.calls.size(), true)
	guided.is_hopeless = true
	same(run(guided, LoopwrightSolver.TASK_WALK).status, NO)


func test_rules_may_call_back_into_their_solver() -> void:
	var holder := [LoopwrightSolver.new()]
	var meddle := func(state: int) -> int:
		same(holder[0].start(level_of(CORRIDOR)), ERR_BUSY)
		return state
	same(holder[0].run(twisted(meddle)).status, INVALID)
	printed("busy")
	var cancel := func(state: int) -> int:
		holder[0].cancel()
		return state
	same(holder[0].run(twisted(cancel)).status, STOPPED)
	same(run(twisted(func(state: int) -> int: return state + run(Counter.new()).status)).status, YES)


func test_rules_may_free_their_solver() -> void:
	var holder := [LoopwrightSolver.new()]
	var watch: WeakRef = weakref(holder[0])
	var drop := func(state: int) -> int:
		holder.clear()
		return state
	holder[0].start(twisted(drop))
	while watch.get_ref():
		await process_frame
	same(holder, [])


func test_a_level_may_hold_the_scripts_own_kinds_and_commands() -> void:
	var script := GDScript.new()
	script.source_code = """extends LoopwrightRules
func _commands(): return {hop = 3}
func _build(_level): return true
func _start(): return 0
func _step(state, _command): return state
func _kinds(): return {target = {}, spring = {glyph = "s", options = {power = 2, to = "up", tag = "x"}}}
"""
	script.reload()
	var text := "map:\n@sq\nlegend:\nq = spring power=7 to=left\n"
	same(level_of(text).is_valid(), false)
	var level := level_of(text, script)
	same(level.find_cells(&"spring"), [Vector2i(1, 0), Vector2i(2, 0)] as Array[Vector2i])
	same(level.get_options(Vector2i(2, 0)), {"power": 7, "to": "left", "tag": "x"})
	same(level.get_info().commands.map(func(it: Dictionary) -> Array: return [it.name, it.summary, it.cost]), [["hop", "", 3]])
	same([run(level).status, level.get_info().goals], [NO, []])
	script = GDScript.new()
	script.source_code = "extends LoopwrightRules\nfunc _commands(): return ['hop']"
	script.reload()
	same((await in_background(level_of(CORRIDOR, script))).status, INVALID)
	printed("_build(level)")
	same("extends LoopwrightRules" in level_of(CORRIDOR, ErrorLog).get_error(), true)
