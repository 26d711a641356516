extends SceneTree
## Checks levels without the editor, by the project's own rules and reader if it has any:
## [code]godot --headless -s addons/loopwright/check.gd -- [OPTION...] PATH...[/code]
## The options are --rules=SCRIPT, --reader=SCRIPT and --suggest.
## Exits with 0 if all pass, 1 if one fails, 2 for bad input and 3 if a search was stopped.

const LevelFiles := preload("level_files.gd")

var _rules_path := ""
var _reader: Object
var _suggests := false
var _statuses: Array[int] = []


func _initialize() -> void:
	# Rules may use autoloads and add nodes, which need the tree to be running.
	await process_frame
	var paths := PackedStringArray()
	var reader_path: String = ProjectSettings.get_setting(LevelFiles.READER_SETTING, "")
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--rules="):
			_rules_path = argument.trim_prefix("--rules=")
		elif argument.begins_with("--reader="):
			reader_path = argument.trim_prefix("--reader=")
		elif argument == "--suggest":
			_suggests = true
		else:
			paths.append(argument)
	_reader = LevelFiles.load_reader(reader_path)
	for path in paths if _reader or not reader_path else PackedStringArray():
		if DirAccess.dir_exists_absolute(path):
			for file in LevelFiles.find(path, []):
				await _check_file(file, true)
		else:
			await _check_file(path, false)
	if _statuses.is_empty():
		printerr("No level was checked. Name files or folders after --.")
	var is_bad := _statuses.is_empty() or LoopwrightSolver.STATUS_INVALID in _statuses
	quit(LoopwrightSolver.STATUS_INVALID if is_bad else _statuses.max())


func _check_file(path: String, may_be_no_level: bool) -> void:
	var text := LevelFiles.ask_reader(_reader, path)
	var is_known := path.get_extension().to_lower() in LevelFiles.LEVELS + LevelFiles.MAYBE_LEVELS
	if may_be_no_level and not text and not is_known:
		return
	var level := LoopwrightLevel.new()
	level.rules = LevelFiles.load_rules(_rules_path) if _rules_path else LevelFiles.rules_for(path)
	if text:
		level.text = text
	elif not LevelFiles.load_file(level, path) and may_be_no_level:
		for note in level.get_notes():
			print("%s: %s" % [path, note])
		return
	var count := level.get_level_count()
	await _check(level, path + "#1" if count else path)
	for number in range(2, count + 1):
		LevelFiles.load_file(level, path, number)
		await _check(level, "%s#%d" % [path, number])


func _check(level: LoopwrightLevel, title: String) -> void:
	var result := {status = LoopwrightSolver.STATUS_INVALID, message = level.get_error()}
	if level.is_valid():
		result = await _ask(level, LoopwrightSolver.TASK_CHECK)
	_statuses.append(result.status)
	print("%s: %s" % [title, result.message if result.message else result.result])
	for note in level.get_notes():
		print("  note: ", note)
	for fault: Dictionary in result.get("faults", []):
		print("  ", fault.message)
	if _suggests and result.status == LoopwrightSolver.STATUS_NO:
		var found := await _ask(level, LoopwrightSolver.TASK_TIGHTEN)
		for suggestion: Dictionary in found.get("suggestions", []):
			print("  try: ", LevelFiles.describe_changes(suggestion))


# Rules that need frames get them only in the background.
func _ask(level: LoopwrightLevel, task: LoopwrightSolver.Task) -> Dictionary:
	var solver := LoopwrightSolver.new()
	solver.slice_seconds = 1.0
	if level.rules and solver.start(level, task) == OK:
		return await solver.finished
	return solver.run(level, task)
