extends Node2D

enum Heading { NORTH, EAST, SOUTH, WEST }

@export var heading := Heading.NORTH
@export var twin: Node2D
@export var opens: NodePath
@export var tint := 0
