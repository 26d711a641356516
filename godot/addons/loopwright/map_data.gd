@tool
class_name LoopwrightMapData
extends Resource
## A Loopwright level that can be edited in the inspector.
##
## Every [code]loopwright[/code] command reads it, and [code]loopwright convert[/code] writes it.

## How the player gives commands.
enum Mode {
	LOOP, ## A short list of commands repeats.
	WALK, ## One command a tick, chosen freely.
}

## A direction on the map.
enum Facing { UP, RIGHT, DOWN, LEFT }

# A game's own class would take the place of a constant of the same name, so these are prefixed.
const LoopwrightTile := preload("tile_spawn.gd")
const LoopwrightEntity := preload("entity_spawn.gd")

## The title that players see.
@export var level_name: String = ""
## Who made the level.
@export var author: String = ""
## A nudge for a player who is stuck.
@export var hint: String = ""

@export_group("Map")
## Width and height in cells. A cell that no tile spawn covers is floor.
@export var grid_size: Vector2i = Vector2i(8, 8)
## Walls, exits, items and every other tile. A later spawn covers an earlier one.
@export var tile_spawns: Array[LoopwrightTile] = []
## Enemies, villagers and every other actor but the player.
@export var entity_spawns: Array[LoopwrightEntity] = []
## The player's cell, from (0, 0) at the top left. (-1, -1) means that there is no player yet.
@export var player_start: Vector2i = Vector2i(-1, -1)
## The player's rotation at the start.
@export var player_facing: Facing = Facing.UP

@export_group("Rules")
## How the player gives commands.
@export var mode: Mode = Mode.LOOP
## The most commands in a loop.
@export_range(1, 20) var longest_loop: int = 4
## The palette, such as [code]up down cw=2[/code]. Empty means the mode's usual one.
@export var commands: String = ""
## The total cost allowed. -1 means no limit.
@export_range(-1, 1000, 1, "or_greater") var command_budget: int = -1
## The most ticks that a run may take. -1 means no limit.
@export_range(-1, 1000, 1, "or_greater") var tick_limit: int = -1
## What wins, such as [code]defeat escape[/code]. Empty means that it follows from the map.
@export var goal: String = ""

@export_group("Intent")
## The one thing that the player finds out.
@export var point: String = ""
## Intended solutions, such as [code]right down[/code].
@export var solutions: PackedStringArray = PackedStringArray()
## The most routes that may win. -1 means any number.
@export_range(-1, 100, 1, "or_greater") var most_routes: int = -1
## What every win must do, such as [code]portal cw|ccw[/code] or [code]a crate is pushed[/code].
@export var requires: PackedStringArray = PackedStringArray()

## The text that this resource was converted from, kept for its comments and glyphs.
## Wherever the properties above differ from it, they win.
@export_storage var remembered_text: String = ""
