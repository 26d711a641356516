extends "unclosed
@export var a: int
