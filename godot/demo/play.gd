extends VBoxContainer
## Plays one level in either mode. It takes input and draws; the rules are all in LoopwrightGame.

signal won
signal next_asked

const BEAT_SECONDS := 0.16
const MARK_SHAPES := 12
const DIRECTION_ACTIONS: Array[StringName] = [&"ui_up", &"ui_right", &"ui_down", &"ui_left"]
const LOOP_HELP := "Build a loop with the buttons, arrow keys or number keys, then run it."
const WALK_HELP := "Walk with the arrow keys, the buttons or a click on the map."

var game := LoopwrightGame.new()

var _level: LoopwrightLevel
var _info: Dictionary
var _palette: Array = []
var _loop := PackedStringArray()  # with "" in each empty slot, if the level has slots
var _steps := PackedStringArray()  # of a walk, still to be taken
var _is_looping := false
var _time := 1.0  # through the animation of the latest tick

@onready var _board: LoopwrightBoard = %Board


func _ready() -> void:
	_board.cell_clicked.connect(walk_to)
	%Undo.pressed.connect(undo)
	%Reset.pressed.connect(reset)
	%Go.pressed.connect(go)


func open(level: LoopwrightLevel) -> void:
	_level = level
	_info = level.get_info()
	_palette = _info.commands.map(func(command: Dictionary) -> String: return command.name)
	%Title.text = _info.name
	var goals: Array = _info.goals.map(func(goal: Dictionary) -> String: return goal.summary)
	%Goal.text = level.reword(" ".join(goals)) + " " + _info.hint
	_board.show_level(level)
	_empty(%Palette)
	for command: Dictionary in _info.commands:
		var button := _add_button(%Palette, command.name, give.bind(command.name))
		button.tooltip_text = level.reword(command.summary) + " (key %d)" % %Palette.get_child_count()
	_clear_loop()
	_restart()


## Walks a step, or adds a command to the loop.
func give(command: String) -> void:
	if _walks():
		_steps.append(command)
	elif _stock_left(command) < 1:
		%Message.text = "There is no %s left." % command
	elif "" in _loop:
		_loop[_loop.find("")] = command
		_restart()
	elif _loop.size() < _info.loop:
		_loop.append(command)
		_restart()


func walk_to(cell: Vector2i) -> void:
	if _walks() and game.get_outcome() == LoopwrightGame.OUTCOME_UNFINISHED:
		var path := game.find_quiet_path(cell)
		if path.status == LoopwrightSolver.STATUS_YES:
			_steps = path.commands
		else:
			%Message.text = _level.reword(path.reason)


func undo() -> void:
	if _walks():
		_steps.clear()
		game.undo()
		_rest()
	else:
		var chosen := range(_loop.size()).filter(_is_chosen)
		_remove(chosen.back() if chosen else -1)


func reset() -> void:
	if game.get_tick() == 0:
		_clear_loop()
	_restart()


## Runs the loop, stops it, or moves on after a win.
func go() -> void:
	if game.get_outcome() == LoopwrightGame.OUTCOME_WON:
		next_asked.emit()
	elif not _walks():
		var was_looping := _is_looping
		_restart()
		_is_looping = not was_looping and _is_whole()


func _process(delta: float) -> void:
	if _time < 1:
		_time += delta / (BEAT_SECONDS * game.get_beats())
		_board.sprites = game.get_sprites(_time)
		if _time >= 1:
			_rest()
	elif _is_looping:
		_tick("")
	elif _steps:
		var command := _steps[0]
		_steps.remove_at(0)
		_tick(command)


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed():
		return
	var number: int = (event as InputEventKey).keycode - KEY_1
	if number >= 0 and number < mini(_palette.size(), 9):
		give(_palette[number])
	elif event.is_action(&"ui_accept"):
		go()
	elif event.is_action(&"ui_cancel"):
		reset()
	elif event.is_action(&"ui_text_backspace"):
		undo()
	for action in DIRECTION_ACTIONS:
		if event.is_action(action) and action.trim_prefix("ui_") in _palette and not _steps:
			give(action.trim_prefix("ui_"))


func _walks() -> bool:
	return _info.mode == "walk"


func _is_whole() -> bool:
	return not _loop.is_empty() and "" not in _loop


func _is_fixed(place: int) -> bool:
	return place < _info.slots.size() and _info.slots[place] >= 0


func _is_chosen(place: int) -> bool:
	return place >= 0 and place < _loop.size() and _loop[place] != "" and not _is_fixed(place)


func _stock_left(command: String) -> int:
	var stock: Variant = _info.commands[_palette.find(command)].stock
	return _info.loop if stock == null else stock - _loop.count(command)


func _clear_loop() -> void:
	_loop.clear()
	for fixed: int in _info.slots:
		_loop.append(_palette[fixed] if fixed >= 0 else "")


func _remove(place: int) -> void:
	if not _is_chosen(place):
		return
	if _info.slots:
		_loop[place] = ""
	else:
		_loop.remove_at(place)
	_restart()


func _restart() -> void:
	_is_looping = false
	_steps.clear()
	game.start(_level, _loop if _is_whole() else PackedStringArray())
	_empty(%Slots)
	for place: int in 0 if _walks() else _info.loop:
		var command := _loop[place] if place < _loop.size() else ""
		_add_button(%Slots, command, _remove.bind(place)).disabled = _is_fixed(place)
	for button: Button in %Palette.get_children():
		var command: Dictionary = _info.commands[button.get_index()]
		button.text = str(command.cost) if _info.budget != null else ""
		button.text += " ×%d" % _stock_left(command.name) if command.stock != null else ""
	_rest()


func _tick(command: String) -> void:
	if game.tick(command):
		_time = 0
		_show_progress()
	else:
		_is_looping = false


func _rest() -> void:
	_time = 1
	_board.sprites = game.get_sprites()
	var outcome := game.get_outcome()
	if outcome == LoopwrightGame.OUTCOME_UNFINISHED:
		%Message.text = WALK_HELP if _walks() else "Running…" if _is_looping else LOOP_HELP
	else:
		var why := _level.reword(game.describe_outcome())
		var verdict := "Solved" if outcome == LoopwrightGame.OUTCOME_WON else "Not this time"
		%Message.text = "%s: %s." % [verdict, why]
		_is_looping = false
	_show_progress()
	if outcome == LoopwrightGame.OUTCOME_WON:
		won.emit()


func _show_progress() -> void:
	var tick := game.get_tick()
	var parts := ["Tick %d" % tick + (" of %d" % _info.ticks if _info.ticks else "")]
	if _info.budget != null:
		parts.append("Budget %d" % maxi(_info.budget - game.get_spent(), 0))
	var counters: Dictionary = game.get_standing().counters
	for counter: String in counters:
		parts.append("%s %d" % [_level.reword(counter).capitalize(), counters[counter]])
	%Counters.text = "     ".join(parts)
	var has_won := game.get_outcome() == LoopwrightGame.OUTCOME_WON
	%Go.text = "Next" if has_won or _walks() else "Stop" if _is_looping else "Run"
	%Go.disabled = not has_won and not _is_whole()
	for slot: Button in %Slots.get_children():
		var is_current := tick == 0 or slot.get_index() == (tick - 1) % _loop.size()
		slot.modulate.a = 1.0 if is_current else 0.5


func _add_button(parent: Control, command: String, on_press: Callable) -> Button:
	var button := Button.new()
	if command:
		var offer: Dictionary = _info.commands[_palette.find(command)]
		button.icon = _board.get_own_icon("command-" + offer.kind)
		if offer.mark != null:
			var mark := TextureRect.new()
			mark.texture = _board.get_own_icon("mark-%d" % (int(offer.mark) % MARK_SHAPES))
			mark.expand_mode = TextureRect.EXPAND_IGNORE_SIZE
			mark.size = Vector2(24, 24)
			button.add_child(mark)
	button.custom_minimum_size = Vector2(60, 56)
	button.focus_mode = FOCUS_NONE
	button.pressed.connect(on_press)
	parent.add_child(button)
	return button


func _empty(parent: Control) -> void:
	for child in parent.get_children():
		parent.remove_child(child)
		child.queue_free()
