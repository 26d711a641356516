extends LoopwrightRules
## The arena as commands that are executed and undone on one live state, with no turns declared.

const Arena := preload("arena.gd")

var history: Array[int] = []

var _arena := Arena.new()


func _commands() -> Array:
	return _arena._commands()


func _build(level: LoopwrightLevel) -> bool:
	_arena._build(level)
	history = [_arena._start()]
	return true


func _key() -> Array:
	return [history[-1] & Arena.CELL_MASK, {rest = history[-1] >> Arena.ROTATION}]


func _execute(command: StringName) -> void:
	var before := history[-1]
	history.append(_arena._step(before, command))
	var spikes_are_up := (before >> Arena.PHASE & 3) >= 2
	for state: int in [before, history[-1]]:
		if spikes_are_up and (state & Arena.CELL_MASK) in _arena._spikes:
			lose()
	if history[-1] >> Arena.ENEMIES == 0:
		win()


func _undo(_command: StringName) -> void:
	history.pop_back()


func _cell(_key_now: Array) -> Vector2i:
	return _arena._cell(history[-1])
