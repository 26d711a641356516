@tool
class_name LoopwrightTileSpawn
extends Resource
## One kind of tile or item in a [LoopwrightMapData], and the cells that it covers.

## The kind's name. [code]void[/code] cuts the cells out of the map.
@export var kind: String = "wall"
## Its options as in a legend, such as [code]channel=a action=hold[/code].
@export var options: String = ""
## The cells, from (0, 0) at the top left.
@export var cells: Array[Vector2i] = []


## Suggests the add-on's kinds in the inspector. This script also runs in games without the add-on.
func _validate_property(property: Dictionary) -> void:
	if property.name == "kind" and ClassDB.class_exists(&"LoopwrightLevel"):
		var names := PackedStringArray(["void"])
		for kind: Dictionary in ClassDB.instantiate(&"LoopwrightLevel").get_kinds():
			if kind.category in ["tile", "item"]:
				names.append(kind.name)
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(names)
