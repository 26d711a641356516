extends Node2D

@export var title := "Untitled"
@export var slots := 4


func on_seen() -> void:
	pass
