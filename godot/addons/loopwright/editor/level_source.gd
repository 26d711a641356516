@tool
extends RefCounted
## Something selected in the editor that holds a level: a file, a resource, a node or a scene.

enum Form { READER, IMPORTED, RESOURCE, FILE, SCENE, TILE_MAP }

const LevelFiles := preload("../level_files.gd")

## A file's path, or an object.
var subject: Variant
var form: Form
## Which level of a game or a collection, from 1.
var number := 1


func _init(selected: Variant, how: Form) -> void:
	subject = selected
	form = how


## The ways in which a selection might hold a level, most particular first.
static func candidates(selected: Variant) -> Array:
	var root := EditorInterface.get_edited_scene_root()
	# The open scene may have edits that its file lacks.
	if selected is String and root and selected == root.scene_file_path:
		selected = root
	if selected is LoopwrightLevel:
		return [new(selected, Form.IMPORTED)]
	if selected is Resource:
		var is_saved: bool = selected.get_script() and selected.resource_path.ends_with(".tres")
		return [new(selected, Form.RESOURCE)] if is_saved else []
	if selected is String:
		var extension: String = selected.get_extension().to_lower()
		if extension in ["level", "tres"]:
			return [new(selected, Form.READER)] + candidates(load(selected))
		var is_known := extension in LevelFiles.LEVELS + LevelFiles.MAYBE_LEVELS
		return [new(selected, Form.READER)] + ([new(selected, Form.FILE)] if is_known else [])
	if selected is not Node:
		return []
	var found := [new(selected, Form.READER)]
	if root and (root == selected or root.is_ancestor_of(selected)):
		found += [new(root, Form.READER), new(root, Form.SCENE)]
	var layer := selected as TileMapLayer
	if layer and layer.tile_set and layer.tile_set.has_custom_data_layer_by_name("loopwright"):
		while layer.get_parent() is TileMapLayer:
			layer = layer.get_parent()
		found.append(new(layer, Form.TILE_MAP))
	return found


func exists() -> bool:
	return typeof(subject) == TYPE_STRING or is_instance_valid(subject)


func is_same_as(other: RefCounted) -> bool:
	return other and other.exists() and is_same(subject, other.subject) and form == other.form


func get_title() -> String:
	if subject is Node:
		return subject.name
	return (subject if subject is String else subject.resource_path).get_file()


func can_save() -> bool:
	if not exists():
		return false
	if form == Form.FILE:
		return subject.get_extension().to_lower() in ["json", "csv"]
	if form == Form.IMPORTED:
		return subject.resource_path.get_extension().to_lower() == "level"
	return form == Form.RESOURCE or form == Form.SCENE and subject == EditorInterface.get_edited_scene_root()


## The level as it is now, or null if there is none.
func read() -> LoopwrightLevel:
	if not exists():
		return null
	if form == Form.IMPORTED:
		return LevelFiles.with_text(subject.text, subject.rules)
	if form == Form.READER:
		var text := LevelFiles.ask_reader(LevelFiles.load_reader(), subject)
		return LevelFiles.with_text(text, LevelFiles.load_rules("")) if text else null
	var level := LoopwrightLevel.new()
	level.rules = LevelFiles.rules_for(subject) if form == Form.FILE else LevelFiles.load_rules("")
	return level if _load(level) else null


func _load(level: LoopwrightLevel) -> bool:
	match form:
		Form.FILE:
			return LevelFiles.load_file(level, subject, number)
		Form.SCENE:
			return LevelFiles.load_quietly(level.load_scene.bind(subject))
		Form.TILE_MAP:
			return LevelFiles.load_quietly(level.load_tile_map.bind(subject))
	# The file tells quickly whether a resource is a level, without saving a copy of it.
	var is_level := LevelFiles.load_file(level, subject.resource_path)
	return is_level and LevelFiles.load_quietly(level.load_resource.bind(subject))
