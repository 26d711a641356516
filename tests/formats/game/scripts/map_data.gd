class_name MapData
extends Resource

const SIDE := 6

@export var title := "Untitled"
@export var grid_size: Vector2i = Vector2i(SIDE, 4) # Levels often leave this out.
@export var player_start := Vector2i.ONE
@export_range(1, 12) var max_loop_length: int = 4
@export var command_budget: int = -1
@export var tile_spawns: Array[TileSpawn] = []
@export var entity_spawns: Array[EntitySpawn] = []
@export var tint: Color = Color.WHITE
