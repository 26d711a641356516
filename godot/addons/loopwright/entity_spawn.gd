@tool
class_name LoopwrightEntitySpawn
extends Resource
## One actor in a [LoopwrightMapData].

## The kind's name.
@export var kind: String = "enemy"
## Its options as in a legend, such as [code]loop=left,left,right,right[/code].
@export var options: String = ""
## Where it starts, from (0, 0) at the top left.
@export var cell: Vector2i = Vector2i(0, 0)


## Suggests the add-on's kinds in the inspector. This script also runs in games without the add-on.
func _validate_property(property: Dictionary) -> void:
	if property.name == "kind" and ClassDB.class_exists(&"LoopwrightLevel"):
		var names := PackedStringArray()
		for kind: Dictionary in ClassDB.instantiate(&"LoopwrightLevel").get_kinds():
			if kind.category == "actor":
				names.append(kind.name)
		property.hint = PROPERTY_HINT_ENUM_SUGGESTION
		property.hint_string = ",".join(names)
