extends "entity_spawn.gd"

@export var moves: Array[Vector2i] = [Vector2i.LEFT, Vector2i.RIGHT]
