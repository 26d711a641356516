@tool
class_name LoopwrightEntitySpawn
extends Resource
## One actor in a [LoopwrightMapData].

const KINDS := "player,enemy,patrol,echo,guard,chaser,sentry,armoured,crate,villager"

## The kind's name.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, KINDS) var kind: String = "enemy"
## Its options as in a legend, such as [code]loop=left,left,right,right[/code].
@export var options: String = ""
## Where it starts, from (0, 0) at the top left.
@export var cell: Vector2i = Vector2i(0, 0)
