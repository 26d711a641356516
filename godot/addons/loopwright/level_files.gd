@tool
extends RefCounted
## Finds and reads a project's levels, each with the rules that it is judged by.

const RULES_SETTING := "loopwright/rules"
const READER_SETTING := "loopwright/reader"
## Files that are levels or hold several, and files that may be.
const LEVELS: PackedStringArray = ["level", "xsb", "sok"]
const MAYBE_LEVELS: PackedStringArray = ["tres", "tscn", "json", "csv", "txt"]


## The script chosen in the Import dock for this file, or else for the whole project; or null.
static func rules_for(path: String) -> Script:
	var settings := ConfigFile.new()
	if FileAccess.file_exists(path + ".import"):
		settings.load(path + ".import")
	return load_rules(settings.get_value("params", "rules", ""))


## An empty [param path] means the project's rules. A script that cannot be loaded gives an empty
## one, which every level refuses; null would judge the level by the built-in rules.
static func load_rules(path: String) -> Script:
	if path.is_empty():
		path = ProjectSettings.get_setting(RULES_SETTING, "")
	if path.is_empty():
		return null
	var script := load(path) as Script
	return script if script else GDScript.new()


## The project's reader or, with a [param path], that one; or null. It is a script with
## [code]read_level(source: Variant) -> String[/code].
static func load_reader(path: String = "") -> Object:
	path = path if path else ProjectSettings.get_setting(READER_SETTING, "")
	var script: GDScript = load(path) as GDScript if path else null
	var reader: Object = script.new() if script else null
	if path and not (reader and reader.has_method("read_level")):
		push_error("The reader %s must be a script with read_level(source)." % path)
		return null
	return reader


## The text that a reader makes of a node or a file's path, or "". A scene is offered both ways.
static func ask_reader(reader: Object, source: Variant) -> String:
	var text: Variant = reader.read_level(source) if reader else ""
	if reader and not text and source is String and source.get_extension() in ["tscn", "scn"]:
		var scene := load(source) as PackedScene
		if scene:
			var root := scene.instantiate()
			text = reader.read_level(root)
			root.free()
	return text if text is String else ""


static func with_text(text: String, rules: Script) -> LoopwrightLevel:
	var level := LoopwrightLevel.new()
	level.rules = rules
	level.text = text
	return level


## Loads a level without printing its mistakes, which the caller shows. Returns whether the source
## is a level at all, however mistaken.
static func load_quietly(loading: Callable) -> bool:
	var printed := Engine.print_error_messages
	Engine.print_error_messages = false
	var error: Error = loading.call()
	Engine.print_error_messages = printed
	return error != ERR_FILE_UNRECOGNIZED


## The same for a file. Of .txt files, only games and collections count.
static func load_file(level: LoopwrightLevel, path: String, number: int = 1) -> bool:
	var is_level := load_quietly(level.load_file.bind(path, number))
	return is_level and (path.get_extension().to_lower() != "txt" or level.get_level_count() > 0)


## Every file in or below a folder that has one of these extensions, or any if there are none.
static func find(folder: String, extensions: PackedStringArray) -> PackedStringArray:
	var paths := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	for file in DirAccess.get_files_at(folder):
		if extensions.is_empty() or file.get_extension().to_lower() in extensions:
			paths.append(folder.path_join(file))
	for child in DirAccess.get_directories_at(folder):
		if not child.begins_with("."):
			paths.append_array(find(folder.path_join(child), extensions))
	return paths


## A suggestion's changes as one line.
static func describe_changes(suggestion: Dictionary) -> String:
	var summaries := PackedStringArray()
	for change: Dictionary in suggestion.changes:
		summaries.append(change.summary)
	return ", ".join(summaries)
