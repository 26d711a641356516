extends LoopwrightRules
## Walls, portals, enemies and spikes as a step function. A state packs the player's cell, its
## rotation, the spikes' phase and a bit for each living enemy.

const DIRECTIONS: Dictionary[StringName, int] = {&"up": 0, &"right": 1, &"down": 2, &"left": 3}
const QUARTERS: Dictionary[StringName, int] = {&"cw": 1, &"ccw": 3, &"flip": 2}
const ROTATION := 10
const PHASE := 12
const ENEMIES := 14
const CELL_MASK := (1 << ROTATION) - 1

var _width: int
var _first: int
var _offsets: PackedInt32Array
var _arrivals: Dictionary[int, int] = {}
var _enemy_bits: Dictionary[int, int] = {}
var _spikes: Dictionary[int, bool] = {}


func _commands() -> Array:
	return ["up", "down", "left", "right", "cw", "ccw", "flip"]


func _turns() -> Dictionary:
	return {cw = 1, ccw = -1, flip = 2, wait = 0} if _spikes else QUARTERS


func _build(level: LoopwrightLevel) -> bool:
	_width = level.get_size().x + 1
	_offsets = [-_width, 1, _width, -1]
	for cell in level.find_cells(&"floor") + level.find_cells(&"spikes"):
		_arrivals[_index(cell)] = _index(cell)
	for cell in level.find_cells(&"spikes"):
		_spikes[_index(cell)] = true
	var portals := level.find_cells(&"portal")
	for cell in portals:
		for twin in portals:
			if twin != cell and level.get_options(twin) == level.get_options(cell):
				_arrivals[_index(cell)] = _index(twin)
	_first = _index(level.find_cells(&"player")[0])
	for cell in level.find_cells(&"enemy"):
		_enemy_bits[_index(cell)] = 1 << (ENEMIES + _enemy_bits.size())
		_first |= _enemy_bits[_index(cell)]
	return true


func _start() -> int:
	return _first


func _step(state: int, command: StringName) -> int:
	var at := state & CELL_MASK
	var rotation := state >> ROTATION & 3
	var phase := state >> PHASE & 3
	var alive := state >> ENEMIES << ENEMIES
	var began := at
	if command in DIRECTIONS:
		at = _arrivals.get(at + _offsets[(DIRECTIONS[command] + rotation) & 3], at)
		var bit: int = _enemy_bits.get(at, 0)
		if alive & bit:
			alive ^= bit
			note(at)
			if not alive:
				win()
	else:
		rotation = (rotation + QUARTERS.get(command, 0)) & 3
	if _spikes:
		if phase >= 2 and (began in _spikes or at in _spikes):
			lose()
		phase = (phase + 1) & 3
	return alive | phase << PHASE | rotation << ROTATION | at


func _cell(state: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i((state & CELL_MASK) % _width, (state & CELL_MASK) / _width)


func _index(cell: Vector2i) -> int:
	return cell.y * _width + cell.x
