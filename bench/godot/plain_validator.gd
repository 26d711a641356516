extends RefCounted
## A validator as a studio first writes one: a dictionary for the grid, an object for each command,
## a list of events for each tick, and every loop played for up to 100 ticks. It knows walls,
## portals and enemies that stand still.

const TICK_CAP := 100
const HEADINGS: Array[Vector2i] = [Vector2i.UP, Vector2i.RIGHT, Vector2i.DOWN, Vector2i.LEFT]

var _commands: Array[Command] = [
	Command.new(0, 0), Command.new(1, 0), Command.new(2, 0), Command.new(3, 0),
	Command.new(-1, 1), Command.new(-1, 2), Command.new(-1, 3),
]
var _arrivals := {}
var _first_enemies := {}
var _first_cell: Vector2i
var _enemies: Dictionary
var _cell: Vector2i
var _rotation: int


class Command:
	var heading: int
	var quarters: int

	func _init(its_heading: int, its_quarters: int) -> void:
		heading = its_heading
		quarters = its_quarters


func _init(level: LoopwrightLevel) -> void:
	for cell in level.find_cells(&"floor"):
		_arrivals[cell] = cell
	var waiting := {}
	for cell in level.find_cells(&"portal"):
		var twin: Vector2i = waiting.get_or_add(level.get_options(cell).pair, cell)
		_arrivals[cell] = twin
		_arrivals[twin] = cell
	for cell in level.find_cells(&"enemy"):
		_first_enemies[cell] = true
	_first_cell = level.find_cells(&"player")[0]


## How many of every [param stride]th loop of this length win.
func count_wins(length: int, stride: int = 1) -> int:
	var wins := 0
	for number in range(0, _commands.size() ** length, stride):
		var loop: Array[Command] = []
		for place in length:
			loop.append(_commands[number % _commands.size()])
			@warning_ignore("integer_division")
			number /= _commands.size()
		wins += int(_wins(loop))
	return wins


func _wins(loop: Array[Command]) -> bool:
	_enemies = _first_enemies.duplicate()
	_cell = _first_cell
	_rotation = 0
	for tick in TICK_CAP:
		if &"cleared" in _play(loop[tick % loop.size()]):
			return true
	return false


func _play(command: Command) -> Array:
	if command.quarters:
		_rotation = (_rotation + command.quarters) % 4
		return [&"turned"]
	var target := _cell + HEADINGS[(command.heading + _rotation) % 4]
	if target not in _arrivals:
		return [&"blocked"]
	var events := [&"moved"]
	_cell = _arrivals[target]
	if _enemies.erase(target):
		events.append(&"killed" if _enemies else &"cleared")
	return events
