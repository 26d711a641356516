@tool
class_name Board extends "res://a.gd"
enum Tile { AIR, WALL = 4 }
enum { FIRST = -1 }
const Other := preload('other.gd')
const SIDE = 1_0 # ten
@export_enum("A", "B:5") var mode: int
@export var size := Vector2i(SIDE, FIRST)
@export var tile_spawns: Array[Board] = []
@export var kind := Other.Tile.WALL:
	set(value): kind = value
export(int) var budget = 3 setget set_budget
func _init(p := Vector2i.ONE):
	if p: mode = 1
	self.size = p
