class_name EntitySpawn
extends Resource

@export var position: Vector2i
@export var loot: int = 0
