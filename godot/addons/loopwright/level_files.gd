@tool
extends RefCounted
## Finds a project's levels, and the rules that each is judged by.

const RULES_SETTING := "loopwright/rules"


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


## Every file in or below a folder that has one of these extensions.
static func find(folder: String, extensions: PackedStringArray) -> PackedStringArray:
	var paths := PackedStringArray()
	if FileAccess.file_exists(folder.path_join(".gdignore")):
		return paths
	for file in DirAccess.get_files_at(folder):
		if file.get_extension().to_lower() in extensions:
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
