class_name TileSpawn
extends Resource

@export var position: Vector2i
@export var type: Kinds.Tile
@export var target: Vector2i
@export
var direction := Kinds.Heading.EAST
@export var variant: int = 0
