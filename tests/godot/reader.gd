@tool
extends RefCounted
## Reads a .row file, or a node's metadata, as a map of one row.


func read_level(source: Variant) -> String:
	if source is Node:
		return "map:\n" + source.get_meta("row") if source.has_meta("row") else ""
	return "map:\n" + FileAccess.get_file_as_string(source) if source.ends_with(".row") else ""
