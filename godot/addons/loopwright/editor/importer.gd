@tool
extends EditorImportPlugin
## Imports files as a LoopwrightLevel or a LoopwrightPack.

const LevelFiles := preload("../level_files.gd")

var _extensions: PackedStringArray
var _type: String


func _init(extensions: PackedStringArray = ["level"], type: String = "LoopwrightLevel") -> void:
	_extensions = extensions
	_type = type


func _get_importer_name() -> String:
	return "loopwright." + _extensions[0]


func _get_visible_name() -> String:
	return "Loopwright " + _extensions[0].capitalize()


func _get_recognized_extensions() -> PackedStringArray:
	return _extensions


func _get_save_extension() -> String:
	return "res"


func _get_resource_type() -> String:
	return _type


func _get_preset_count() -> int:
	return 0


func _can_import_threaded() -> bool:
	return false


func _get_import_options(_path: String, _preset: int) -> Array[Dictionary]:
	return [
		{name = "rules", default_value = "", property_hint = PROPERTY_HINT_FILE, hint_string = "*.gd"}
	]


func _get_option_visibility(_path: String, _name: StringName, _options: Dictionary) -> bool:
	return true


# A level with a mistake in its text is imported all the same, so that the dock can show it.
func _import(
	source: String, target: String, options: Dictionary, _variants: Array[String], _made: Array[String]
) -> Error:
	var resource: Resource = ClassDB.instantiate(_type)
	resource.rules = LevelFiles.load_rules(options.rules)
	var error: Error = resource.load_file(source)
	if error != OK and resource.text.is_empty():
		return error
	return ResourceSaver.save(resource, "%s.%s" % [target, _get_save_extension()])
