extends "../suite.gd"
## Leaves solvers running when Godot quits.

var _solvers: Array[LoopwrightSolver] = []


func test_quitting_mid_solve() -> void:
	for rules: Script in [null, preload("../rules/arena.gd"), preload("../rules/live_arena.gd")]:
		_solvers.append(LoopwrightSolver.new())
		_solvers[-1].start(level_of(ENDLESS, rules), LoopwrightSolver.TASK_COUNT)
	await _solvers[0].progress
	for solver in _solvers:
		same(solver.is_running(), true)
