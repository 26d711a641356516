@tool
extends "dock_view.gd"
## Validates the selected level in the background, and lists its routes and suggested edits.

const LevelFiles := preload("../level_files.gd")
const LevelSource := preload("level_source.gd")
const SceneEdit := preload("scene_edit.gd")
const PAUSE_SECONDS := 0.25
const MOST_FAINT_ROUTES := 50

var history: EditorUndoRedoManager

var _source: LevelSource
var _level: LoopwrightLevel
var _solver: LoopwrightSolver
var _ways: Array = []
var _suggestions: Array = []
var _stale := PackedStringArray()
var _is_importing := false
var _pause := Timer.new()


func _init() -> void:
	super()
	_pause.one_shot = true
	_pause.timeout.connect(_read_again)
	add_child(_pause)
	route_list.item_selected.connect(_show_way)
	edit_list.item_selected.connect(_show_suggestion)
	check_button.pressed.connect(refresh.bind(true))
	tighten_button.pressed.connect(_suggest.bind(LoopwrightSolver.TASK_TIGHTEN))
	harder_button.pressed.connect(_suggest.bind(LoopwrightSolver.TASK_HARDEN))
	easier_button.pressed.connect(_suggest.bind(LoopwrightSolver.TASK_EASE))
	number_box.value_changed.connect(_choose_level)
	apply_button.pressed.connect(_apply)
	cancel_button.pressed.connect(func() -> void: _solver.cancel())


## Shows a selected object or a file's path, if it is a level in any form.
func offer(selected: Variant) -> void:
	for source: LevelSource in LevelSource.candidates(selected):
		if source.is_same_as(_source):
			return
		var level := source.read()
		if level:
			_source = source
			_validate(level)
			return


## Reads the level again soon, and validates it if it has changed.
func refresh(even_if_unchanged: bool = false) -> void:
	if even_if_unchanged:
		_level = null
	_pause.start(PAUSE_SECONDS)


## Imports files again in the next frame: the editor refuses to in a deferred call or in an import.
func reimport(paths: PackedStringArray) -> void:
	_stale.append_array(paths)


func _process(_delta: float) -> void:
	var files := EditorInterface.get_resource_filesystem()
	if _stale and not _is_importing and not files.is_scanning():
		var paths := _stale
		_stale = PackedStringArray()
		_is_importing = true
		files.reimport_files(paths)
		_is_importing = false


func _choose_level(number: float) -> void:
	_source.number = int(number)
	refresh(true)


# Returns whether the level had changed.
func _read_again() -> bool:
	var level := _source.read() if _source else null
	var has_changed := level and not (_level and level.text == _level.text and level.rules == _level.rules)
	if has_changed:
		_validate(level)
	return has_changed


func _validate(level: LoopwrightLevel) -> void:
	_level = level
	_solver = null
	_ways = []
	_suggestions = []
	show_level(level, _source.get_title(), _source.number)
	if level.is_valid():
		_begin(LoopwrightSolver.TASK_CHECK, _on_checked)
	else:
		show_verdict(Verdict.BAD, "Invalid", [level.get_error()])


# Dropping the former solver ends its task.
func _begin(task: LoopwrightSolver.Task, on_finished: Callable) -> void:
	_solver = LoopwrightSolver.new()
	_solver.progress.connect(show_progress)
	_solver.finished.connect(_on_finished.bind(on_finished))
	set_busy(_solver.start(_level, task) == OK)


func _on_finished(result: Dictionary, on_finished: Callable) -> void:
	set_busy(false)
	if not _level:
		return
	if result.status == LoopwrightSolver.STATUS_INVALID:
		show_verdict(Verdict.BAD, "Error", [result.message])
	elif result.status == LoopwrightSolver.STATUS_STOPPED and on_finished == _on_checked:
		show_verdict(Verdict.UNKNOWN, "Not known", [result.message])
	else:
		on_finished.call(result)


func _on_checked(result: Dictionary) -> void:
	var faults: Array = result.faults.map(func(fault: Dictionary) -> String: return fault.message)
	var reasons := faults + Array(_level.get_notes())
	show_verdict(Verdict.BAD if faults else Verdict.GOOD, "Fails" if faults else "Passes", reasons)
	_begin(LoopwrightSolver.TASK_DIFFICULTY, _on_routes)


func _on_routes(result: Dictionary) -> void:
	_ways = result.get("ways", [])
	show_routes(result)
	if _ways:
		route_list.select(0)
		_show_way(0)


func _show_way(index: int) -> void:
	if not _level:
		return
	board.show_level(_level)
	board.faint_routes = _ways.slice(0, MOST_FAINT_ROUTES).map(
		func(way: Dictionary) -> Array: return way.cells
	)
	board.route = _ways[index].cells


func _suggest(task: LoopwrightSolver.Task) -> void:
	if _level:
		_begin(task, _on_suggestions)


func _on_suggestions(result: Dictionary) -> void:
	_suggestions = result.get("suggestions", [])
	apply_button.disabled = true
	show_suggestions(result, _suggestions.map(LevelFiles.describe_changes))
	if _suggestions:
		edit_list.select(0)
		_show_suggestion(0)


func _show_suggestion(index: int) -> void:
	if not _level:
		return
	var suggestion: Dictionary = _suggestions[index]
	show_selected_edit(index)
	apply_button.disabled = not _source.can_save()
	board.show_level(LevelFiles.with_text(suggestion.level, _level.rules))
	board.route = suggestion.best.cells if suggestion.best else []
	for change: Dictionary in suggestion.changes:
		board.marked_cells += [change.from, change.to].filter(
			func(cell: Variant) -> bool: return cell != null
		)


# An edit that was found for the level as it used to be would undo what has been done since.
func _apply() -> void:
	if not _level or not _source.can_save() or _read_again():
		return
	var suggestion: Dictionary = _suggestions[edit_list.get_selected_items()[0]]
	var title := "Edit Level: " + LevelFiles.describe_changes(suggestion)
	var edited := LevelFiles.with_text(suggestion.level, _level.rules)
	apply_button.disabled = true
	if _source.form != LevelSource.Form.SCENE:
		history.create_action(title)
		history.add_do_method(self, "_save", _source.subject, edited)
		history.add_undo_method(self, "_save", _source.subject, _level)
		history.commit_action()
		return
	var scene := edited.edit_scene(_source.subject)
	if scene:
		SceneEdit.apply(history, title, _source.subject, scene)
	else:
		show_verdict(Verdict.BAD, "Not applied", ["The scene cannot hold this edit; the Output panel says why."])


func _save(subject: Variant, level: LoopwrightLevel) -> void:
	var path: String = subject if subject is String else subject.resource_path
	var is_edited_resource: bool = subject is Resource and subject is not LoopwrightLevel
	# Changes to the resource's other properties must reach the file before it is read back.
	if is_edited_resource and ResourceSaver.save(subject) != OK:
		return
	if level.save_file(path, true) != OK:
		return
	if is_edited_resource:
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
	elif subject is LoopwrightLevel:
		reimport([path])
	refresh()
