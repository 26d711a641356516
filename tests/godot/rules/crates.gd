extends LoopwrightRules
## Sokoban as a step function. A state is the hero's cell and then the crates', in order.

const MOVES: Dictionary[StringName, Vector2i] = {
	&"up": Vector2i.UP, &"right": Vector2i.RIGHT, &"down": Vector2i.DOWN, &"left": Vector2i.LEFT
}

static var remembers := false
static var calls := 0

var _width: int
var _walls: Dictionary[int, bool] = {}
var _targets := PackedByteArray()
var _first := PackedByteArray()


func _commands() -> Array:
	return MOVES.keys()


func _build(level: LoopwrightLevel) -> bool:
	remembers_steps = remembers
	_width = level.get_info().width
	for cell in level.find_cells(&"wall"):
		_walls[_index(cell)] = true
	_targets = level.find_cells(&"target").map(_index)
	_first = (level.find_cells(&"player") + level.find_cells(&"crate")).map(_index)
	return _first.size() == _targets.size() + 1


func _start() -> PackedByteArray:
	return _first


func _step(state: PackedByteArray, command: StringName) -> PackedByteArray:
	calls += 1
	var offset := _index(MOVES[command])
	var to := state[0] + offset
	if to in _walls:
		return state
	var crates := state.slice(1)
	if to in crates:
		if to + offset in _walls or to + offset in crates:
			return state
		crates[crates.find(to)] += offset
		crates.sort()
		if crates == _targets:
			win()
	return PackedByteArray([to]) + crates


func _cell(state: PackedByteArray) -> Vector2i:
	return _place(state[0])


func _pieces(state: PackedByteArray) -> Dictionary:
	return {player = [_cell(state)], crate = Array(state.slice(1)).map(_place)}


func _index(cell: Vector2i) -> int:
	return cell.y * _width + cell.x


func _place(index: int) -> Vector2i:
	@warning_ignore("integer_division")
	return Vector2i(index % _width, index / _width)
