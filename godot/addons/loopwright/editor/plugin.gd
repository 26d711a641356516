@tool
extends EditorPlugin
## Adds the importers and the dock, and tells the dock what is selected.

const Dock := preload("dock.gd")
const Importer := preload("importer.gd")
const LevelFiles := preload("../level_files.gd")

var _importers: Array[EditorImportPlugin] = []
var _dock: Dock
var _listeners: Dictionary[Signal, Callable] = {}


func _enter_tree() -> void:
	_add_setting(LevelFiles.RULES_SETTING)
	_add_setting(LevelFiles.READER_SETTING)
	_importers = [
		Importer.new(["level"], "LoopwrightLevel"), Importer.new(["pack", "xsb", "sok"], "LoopwrightPack")
	]
	for importer in _importers:
		add_import_plugin(importer)
	_dock = Dock.new()
	_dock.history = get_undo_redo()
	add_control_to_dock(DOCK_SLOT_RIGHT_BL, _dock)

	var files := EditorInterface.get_file_system_dock()
	if files.has_signal("selection_changed"):
		_listen(Signal(files, "selection_changed"), _on_files_selected)
	_listen(EditorInterface.get_inspector().edited_object_changed, _on_object_edited)
	_listen(EditorInterface.get_resource_filesystem().resources_reimported, _on_reimported)
	_listen(EditorInterface.get_resource_filesystem().sources_changed, _follow_rules_setting.unbind(1))
	_listen(get_undo_redo().history_changed, _dock.refresh)
	_listen(get_undo_redo().version_changed, _dock.refresh)
	_listen(ProjectSettings.settings_changed, _follow_rules_setting)
	_listen(resource_saved, _on_resource_saved)
	_listen(scene_changed, _dock.offer)


# The editor goes on sending signals as it is taken apart, when what they tell of is half freed.
func _exit_tree() -> void:
	for source in _listeners:
		source.disconnect(_listeners[source])
	_listeners = {}
	for importer in _importers:
		remove_import_plugin(importer)
	_importers = []
	remove_control_from_docks(_dock)
	_dock.free()


func _listen(source: Signal, listener: Callable) -> void:
	source.connect(listener)
	_listeners[source] = listener


func _add_setting(setting: String) -> void:
	ProjectSettings.set_setting(setting, ProjectSettings.get_setting(setting, ""))
	ProjectSettings.set_initial_value(setting, "")
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info(
		{name = setting, type = TYPE_STRING, hint = PROPERTY_HINT_FILE, hint_string = "*.gd"}
	)


func _on_files_selected() -> void:
	var paths := EditorInterface.get_selected_paths()
	if paths.size() == 1 and FileAccess.file_exists(paths[0]):
		_dock.offer(paths[0])


func _on_object_edited() -> void:
	_dock.offer(EditorInterface.get_inspector().get_edited_object())


# An imported pack holds copies of the levels below it.
func _on_reimported(paths: PackedStringArray) -> void:
	_dock.refresh()
	var levels := Array(paths).filter(func(path: String) -> bool: return path.ends_with(".level"))
	var stale := PackedStringArray()
	for pack in LevelFiles.find("res://", ["pack"]) if levels else PackedStringArray():
		var is_below := func(level: String) -> bool: return level.begins_with(pack.get_base_dir())
		if pack not in paths and levels.any(is_below):
			stale.append(pack)
	_dock.reimport(stale)


func _on_resource_saved(resource: Resource) -> void:
	if resource is Script:
		_dock.refresh(true)


# Imported levels hold their rules, so they follow the setting only by being imported again.
# It may also have changed while the editor was closed.
func _follow_rules_setting() -> void:
	var memory := EditorInterface.get_editor_settings()
	var path: String = ProjectSettings.get_setting(LevelFiles.RULES_SETTING, "")
	if path != memory.get_project_metadata("loopwright", "rules", ""):
		memory.set_project_metadata("loopwright", "rules", path)
		_dock.reimport(LevelFiles.find("res://", ["level", "pack", "xsb", "sok"]))
