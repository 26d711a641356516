extends SceneTree
## Checks levels without the editor, by the project's own rules if it has any:
## [code]godot --headless -s addons/loopwright/check.gd -- [--rules=SCRIPT] [--suggest] PATH...[/code]
## Exits with 0 if all pass, 1 if one fails, 2 for bad input and 3 if a search was stopped.

const LevelFiles := preload("level_files.gd")

var _rules_path := ""
var _suggests := false
var _statuses: Array[int] = []


func _initialize() -> void:
	var paths := PackedStringArray()
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--rules="):
			_rules_path = argument.trim_prefix("--rules=")
		elif argument == "--suggest":
			_suggests = true
		else:
			paths.append(argument)
	for path in paths:
		if DirAccess.dir_exists_absolute(path):
			for file in LevelFiles.find(path, ["level", "tres"]):
				_check_file(file, true)
		else:
			_check_file(path, false)
	if _statuses.is_empty():
		printerr("No level was found. Name files or folders after --.")
	var is_bad := _statuses.is_empty() or LoopwrightSolver.STATUS_INVALID in _statuses
	quit(LoopwrightSolver.STATUS_INVALID if is_bad else _statuses.max())


func _check_file(path: String, may_be_no_level: bool) -> void:
	var level := LoopwrightLevel.new()
	level.rules = LevelFiles.load_rules(_rules_path) if _rules_path else LevelFiles.rules_for(path)
	if level.load_file(path) == ERR_FILE_UNRECOGNIZED and may_be_no_level:
		return
	var result := {status = LoopwrightSolver.STATUS_INVALID, message = level.get_error()}
	if level.is_valid():
		result = LoopwrightSolver.new().run(level, LoopwrightSolver.TASK_CHECK)
	_statuses.append(result.status)
	print("%s: %s" % [path, result.message if result.message else result.result])
	for fault: Dictionary in result.get("faults", []):
		print("  ", fault.message)
	if _suggests and result.status == LoopwrightSolver.STATUS_NO:
		var found := LoopwrightSolver.new().run(level, LoopwrightSolver.TASK_TIGHTEN)
		for suggestion: Dictionary in found.get("suggestions", []):
			print("  try: ", LevelFiles.describe_changes(suggestion))
