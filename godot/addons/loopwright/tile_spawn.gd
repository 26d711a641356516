@tool
class_name LoopwrightTileSpawn
extends Resource
## One kind of tile or item in a [LoopwrightMapData], and the cells that it covers.

const KINDS := (
	"void,floor,wall,exit,portal,rune,plate,platform,spikes,crumble,"
	+ "conveyor,turntable,ice,gate,door,target,key,gem"
)

## The kind's name. [code]void[/code] cuts the cells out of the map.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, KINDS) var kind: String = "wall"
## Its options as in a legend, such as [code]channel=a action=hold[/code].
@export var options: String = ""
## The cells, from (0, 0) at the top left.
@export var cells: Array[Vector2i] = []
