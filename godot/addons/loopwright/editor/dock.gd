@tool
extends "dock_view.gd"
## Validates the selected level in the background, and lists its routes and suggested edits.

const LevelFiles := preload("../level_files.gd")
const PAUSE_SECONDS := 0.25
const MOST_FAINT_ROUTES := 50

var history: EditorUndoRedoManager

var _source: Object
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
	tighten_button.pressed.connect(_tighten)
	apply_button.pressed.connect(_apply)
	cancel_button.pressed.connect(func() -> void: _solver.cancel())


## Shows a selected object, if it is a level in any form.
func offer(source: Object) -> void:
	var level := _read(source) if source != _source else null
	if level:
		_source = source
		_validate(level)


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


func _read_again() -> void:
	var level := _read(_source) if is_instance_valid(_source) else null
	if level and not (_level and level.text == _level.text and level.rules == _level.rules):
		_validate(level)


func _read(source: Object) -> LoopwrightLevel:
	var level := LoopwrightLevel.new()
	if source is LoopwrightLevel:
		return _with_text(source.text, source.rules)
	var layer := source as TileMapLayer
	var is_map := layer and layer.tile_set and layer.tile_set.has_custom_data_layer_by_name("loopwright")
	if not is_map and not (source is Resource and source.get_script() and _path_of(source)):
		return null
	while layer and layer.get_parent() is TileMapLayer:
		layer = layer.get_parent()
	level.rules = LevelFiles.load_rules("")
	# A half-drawn level's mistakes are shown here, and would only flood the output.
	var printed := Engine.print_error_messages
	Engine.print_error_messages = false
	var error := level.load_tile_map(layer) if is_map else level.load_file(_path_of(source))
	if not is_map and error != ERR_FILE_UNRECOGNIZED:
		level.load_resource(source)
	Engine.print_error_messages = printed
	return null if error == ERR_FILE_UNRECOGNIZED else level


# The file that edits can be saved to, or "".
func _path_of(source: Object) -> String:
	var path: String = source.resource_path if source is Resource else ""
	var extension := "level" if source is LoopwrightLevel else "tres"
	return path if path.get_extension().to_lower() == extension else ""


func _validate(level: LoopwrightLevel) -> void:
	_level = level
	_solver = null
	_ways = []
	_suggestions = []
	show_level(level, _source.name if _source is Node else _source.resource_path.get_file())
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
	show_verdict(Verdict.BAD if faults else Verdict.GOOD, "Fails" if faults else "Passes", faults)
	_begin(LoopwrightSolver.TASK_ROUTES, _on_routes)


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


func _tighten() -> void:
	if _level:
		_begin(LoopwrightSolver.TASK_TIGHTEN, _on_suggestions)


func _on_suggestions(result: Dictionary) -> void:
	_suggestions = result.get("suggestions", [])
	show_suggestions(result, _suggestions.map(LevelFiles.describe_changes))
	if _suggestions:
		edit_list.select(0)
		_show_suggestion(0)


func _show_suggestion(index: int) -> void:
	if not _level:
		return
	var suggestion: Dictionary = _suggestions[index]
	show_selected_edit(index)
	apply_button.disabled = not is_instance_valid(_source) or _path_of(_source).is_empty()
	board.show_level(_with_text(suggestion.level, _level.rules))
	board.route = suggestion.best.cells if suggestion.best else []
	for change: Dictionary in suggestion.changes:
		board.marked_cells += [change.from, change.to].filter(
			func(cell: Variant) -> bool: return cell != null
		)


func _with_text(text: String, rules: Script) -> LoopwrightLevel:
	var level := LoopwrightLevel.new()
	level.rules = rules
	level.text = text
	return level


func _apply() -> void:
	if not _level:
		return
	var suggestion: Dictionary = _suggestions[edit_list.get_selected_items()[0]]
	history.create_action("Tighten Level: " + LevelFiles.describe_changes(suggestion))
	history.add_do_method(self, "_save", _source, _with_text(suggestion.level, _level.rules))
	history.add_undo_method(self, "_save", _source, _level)
	history.commit_action()


func _save(resource: Resource, level: LoopwrightLevel) -> void:
	var path := resource.resource_path
	var is_imported := resource is LoopwrightLevel
	# Changes to the resource's other properties must reach the file before it is read back.
	if not is_imported and ResourceSaver.save(resource) != OK:
		return
	if level.save_file(path, true) != OK:
		return
	if is_imported:
		reimport([path])
	else:
		ResourceLoader.load(path, "", ResourceLoader.CACHE_MODE_REPLACE)
		refresh()
