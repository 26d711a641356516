@tool
extends EditorPlugin
## Prints what the dock shows at each step, for godot_test.py to judge.

var _dock: Control


func _ready() -> void:
	var files := EditorInterface.get_resource_filesystem()
	await get_tree().process_frame
	while files.is_scanning() or not FileAccess.file_exists("res://campaign.pack.import"):
		await get_tree().process_frame
	await get_tree().create_timer(0.3).timeout
	_dock = get_tree().root.find_child("Loopwright", true, false)

	for path: String in ["res://levels/loose.level", "res://levels/loose.tres"]:
		EditorInterface.edit_resource(load(path))
		await _report("opened")
		_dock.tighten_button.pressed.emit()
		await _report("tightened")
		_dock.apply_button.pressed.emit()
		await _report("applied")
		if load("res://levels/one.pack").get_level(0).text == load("res://levels/loose.level").text:
			print("PACK follows its level")
		get_undo_redo().get_history_undo_redo(EditorUndoRedoManager.GLOBAL_HISTORY).undo()
		await _report("undone")
	for button: Button in [_dock.harder_button, _dock.easier_button]:
		button.pressed.emit()
		await _report(button.text)
	EditorInterface.edit_resource(load("res://levels/broken.level"))
	await _report("broken")
	await _paint_a_layer()
	_dock.offer("res://scenes/cellar.tscn")
	await _report("closed scene")
	await _edit_a_scene()
	_dock.offer("res://levels/two.xsb")
	_dock.number_box.value = 2
	await _report("collection")
	ProjectSettings.set_setting("loopwright/reader", "res://tests/reader.gd")
	_dock.offer("res://rows/walled.row")
	await _report("reader")
	ProjectSettings.set_setting("loopwright/rules", "res://tests/rules/arena.gd")
	await get_tree().create_timer(0.3).timeout
	EditorInterface.edit_resource(load("res://levels/loose.level"))
	await _report("own rules")
	EditorInterface.edit_node(EditorInterface.get_edited_scene_root().get_node("Ground"))
	await _report("quitting with a node selected")
	get_tree().quit()


func _paint_a_layer() -> void:
	var layer := TileMapLayer.new()
	layer.name = "Ground"
	layer.tile_set = load("res://tests/tiles.gd").naming(["player", "floor", "exit", "wall"])
	for x in 3:
		layer.set_cell(Vector2i(x, 0), 0, Vector2i(x, 0))
	EditorInterface.inspect_object(layer)
	await _report("layer")
	get_undo_redo().create_action("Paint")
	get_undo_redo().add_do_method(layer, "set_cell", Vector2i(1, 0), 0, Vector2i(3, 0))
	get_undo_redo().commit_action()
	await _report("painted")
	EditorInterface.inspect_object(null)
	layer.free()


func _edit_a_scene() -> void:
	var path := "res://scenes/cellar.tscn"
	EditorInterface.open_scene_from_path(path)
	await _report("scene")
	var root := EditorInterface.get_edited_scene_root()
	var history := get_undo_redo().get_history_undo_redo(get_undo_redo().get_object_history_id(root))
	var untouched := _stored(root)
	var parts: PackedStringArray = _dock._level.text.split("map:")
	var map := parts[1]
	var free := map.find(".")
	var edits := {
		add = map.erase(free).insert(free, "e"),
		move = map.erase(map.find("e")).insert(map.find("e"), ".").erase(free).insert(free, "e"),
		remove = map.erase(map.find("e")).insert(map.find("e"), "."),
		paint = map.erase(free).insert(free, "#"),
	}
	for edit: String in edits:
		var suggestion := {changes = [{summary = edit}], level = parts[0] + "map:" + edits[edit]}
		_dock._suggestions = [suggestion]
		_dock.edit_list.add_item("")
		_dock.edit_list.select(0)
		_dock.apply_button.pressed.emit()
		var level := LoopwrightLevel.new()
		level.load_scene(root)
		var wanted := LoopwrightLevel.new()
		wanted.text = suggestion.level
		var is_applied := _pieces(level) == _pieces(wanted) and _stored(root) != untouched
		history.undo()
		print("SCENE %s: applied %s, undone %s" % [edit, is_applied, _stored(root) == untouched])


func _pieces(level: LoopwrightLevel) -> Array:
	return [level.get_info()] + level.get_kinds().map(func(kind: Dictionary) -> Array: return level.find_cells(kind.name))


func _stored(root: Node) -> String:
	var scene := PackedScene.new()
	scene.pack(root)
	ResourceSaver.save(scene, "user://stored.tscn")
	return FileAccess.get_file_as_string("user://stored.tscn")


func _settle() -> void:
	await get_tree().process_frame
	while _dock._stale or _dock._is_importing or not _dock._pause.is_stopped() or not _dock.cancel_button.disabled:
		await get_tree().process_frame


func _report(step: String) -> void:
	await _settle()
	var labels := _dock.find_children("*", "Label", true, false).filter(
		func(label: Label) -> bool: return label.visible
	)
	var texts := labels.map(func(label: Label) -> String: return label.text.replace("\n", " "))
	print("DOCK %s: %s | drawn %d" % [step, " | ".join(texts), _dock.board.faint_routes.size()])
