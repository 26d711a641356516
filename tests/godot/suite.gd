extends SceneTree
## Runs every test_ method of the script that extends it. An error that no test expected fails it.

const YES := LoopwrightSolver.STATUS_YES
const NO := LoopwrightSolver.STATUS_NO
const INVALID := LoopwrightSolver.STATUS_INVALID
const STOPPED := LoopwrightSolver.STATUS_STOPPED
const CORRIDOR := "loop: 2\nmap:\n@..\n..e\n"
const ENDLESS := "loop: 20\nmap:\n@.......\n.e.#..e.\n...#.e..\n.e....#.\n..#.e..e\ne.......\n"

var _log := ErrorLog.new()
var _failures := PackedStringArray()
var _current := ""


class ErrorLog:
	extends Logger
	var errors := PackedStringArray()

	func _log_error(
		_function: String, _file: String, _line: int, code: String, rationale: String,
		_notify: bool, _type: int, _backtraces: Array[ScriptBacktrace]
	) -> void:
		errors.append(code + rationale)


func _initialize() -> void:
	OS.add_logger(_log)
	var count := 0
	for method: Dictionary in get_script().get_script_method_list():
		if method.name.begins_with("test_"):
			_current = method.name
			await call(_current)
			same(_log.errors, PackedStringArray())
			_log.errors.clear()
			count += 1
	OS.remove_logger(_log)
	print("\n".join(_failures) if _failures else "passed %d tests" % count)
	quit(1 if _failures else 0)


func same(actual: Variant, expected: Variant, about: String = "") -> void:
	if typeof(actual) != typeof(expected) or actual != expected:
		var caller: Dictionary = get_stack()[1]
		_failures.append(
			"FAILED %s, line %d: got %s, not %s %s"
			% [_current, caller.line, var_to_str(actual), var_to_str(expected), about]
		)


## Takes the errors printed so far, one of which must hold these words.
func printed(words: String) -> void:
	var errors := "\n".join(_log.errors)
	same(words in errors, true, "for '%s' in '%s'" % [words, errors])
	_log.errors.clear()


func level_of(text: String, rules: Script = null) -> LoopwrightLevel:
	var level := LoopwrightLevel.new()
	level.rules = rules
	level.text = text
	return level


func run(subject: RefCounted, task := LoopwrightSolver.TASK_SOLVE) -> Dictionary:
	return LoopwrightSolver.new().run(subject, task)


func in_background(subject: RefCounted, task := LoopwrightSolver.TASK_SOLVE) -> Dictionary:
	var solver := LoopwrightSolver.new()
	same(solver.start(subject, task), OK)
	return await solver.finished
