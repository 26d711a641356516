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
	EditorInterface.edit_resource(load("res://levels/broken.level"))
	await _report("broken")
	await _paint_a_layer()
	ProjectSettings.set_setting("loopwright/rules", "res://tests/rules/arena.gd")
	await get_tree().create_timer(0.3).timeout
	EditorInterface.edit_resource(load("res://levels/loose.level"))
	await _report("own rules")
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


func _report(step: String) -> void:
	await get_tree().process_frame
	while _dock._stale or _dock._is_importing or not _dock._pause.is_stopped() or not _dock.cancel_button.disabled:
		await get_tree().process_frame
	var labels := _dock.find_children("*", "Label", true, false).filter(
		func(label: Label) -> bool: return label.visible
	)
	var texts := labels.map(func(label: Label) -> String: return label.text.replace("\n", " "))
	print("DOCK %s: %s | drawn %d" % [step, " | ".join(texts), _dock.board.faint_routes.size()])
