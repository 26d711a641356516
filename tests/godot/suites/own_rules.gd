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
	same(level.get_info().commands, [{"name": "hop", "summary": "", "cost": 3}])
	same([run(level).status, level.get_info().goals], [NO, []])
	script = GDScript.new()
	script.source_code = "extends LoopwrightRules\nfunc _commands(): return ['hop']"
	script.reload()
	same((await in_background(level_of(CORRIDOR, script))).status, INVALID)
	printed("_build(level)")
	same("extends LoopwrightRules" in level_of(CORRIDOR, ErrorLog).get_error(), true)
