@tool
extends VBoxContainer
## The dock's controls, and how results are worded in them.

enum Verdict { GOOD, BAD, UNKNOWN }

const Board := preload("../board.gd")
const VERDICT_COLOURS: Array[StringName] = [&"success_color", &"error_color", &"warning_color"]
const NO_SUGGESTION := {
	already_tight = "It is tight already.",
	unwinnable = "It cannot be won, so mend that first.",
	solution_fails = "Mend its solution line first.",
}

var board := Board.new()
var route_list := ItemList.new()
var edit_list := ItemList.new()
var number_box := SpinBox.new()
var check_button := _button("Check", "Validate the level again, and list its routes.")
var tighten_button := _button("Tighten", "Find edits that leave fewer routes.")
var harder_button := _button("Harder", "Find edits that make the level harder.")
var easier_button := _button("Easier", "Find edits that make the level easier.")
var apply_button := _button("Apply", "Make the selected edit in the level's file or scene.")
var cancel_button := _button("Stop", "Stop the search.")

var _title := _label("Open a scene that is a level, or select a level's file, resource or TileMapLayer.")
var _verdict := _label()
var _reasons := _label()
var _difficulty := _label()
var _heading := _label()
var _progress := ProgressBar.new()
var _is_valid := false


func _init() -> void:
	name = "Loopwright"
	_verdict.theme_type_variation = &"HeaderSmall"
	_verdict.autowrap_mode = TextServer.AUTOWRAP_OFF
	_verdict.custom_minimum_size.x = 0
	_title.size_flags_horizontal = SIZE_EXPAND_FILL
	_reasons.max_lines_visible = 6
	_difficulty.tooltip_text = "Each out of 10. Computed with a modelled player, not observed in people."
	board.custom_minimum_size = Vector2(120, 120)
	board.size_flags_vertical = SIZE_EXPAND_FILL
	board.size_flags_stretch_ratio = 2
	for list: ItemList in [route_list, edit_list]:
		list.size_flags_vertical = SIZE_EXPAND_FILL
		list.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
		list.custom_minimum_size.y = 64
	number_box.min_value = 1
	number_box.tooltip_text = "Which level of the file."
	number_box.hide()
	var buttons := GridContainer.new()
	buttons.columns = 3
	for button: Button in [tighten_button, harder_button, easier_button, check_button, apply_button, cancel_button]:
		buttons.add_child(button)
	var top := HBoxContainer.new()
	top.add_child(_title)
	top.add_child(number_box)
	top.add_child(_verdict)
	for child: Control in [top, _reasons, _difficulty, board, _heading, route_list, edit_list, _progress, buttons]:
		add_child(child)
	_clear()


func show_level(level: LoopwrightLevel, file: String, number: int) -> void:
	number_box.visible = level.get_level_count() > 1
	number_box.set_value_no_signal(1)
	number_box.max_value = maxi(level.get_level_count(), 1)
	number_box.set_value_no_signal(number)
	var title := level.get_key("name")
	_title.text = "%s (%s)" % [title, file] if title else file
	if level.rules:
		_title.text += "\nRules: " + level.rules.resource_path.get_file()
	_is_valid = level.is_valid()
	_clear()
	check_button.disabled = false
	board.show_level(level)
	show_verdict(Verdict.UNKNOWN, "Checking…", [])


func show_verdict(verdict: Verdict, text: String, reasons: Array) -> void:
	_verdict.text = text
	_verdict.add_theme_color_override(
		&"font_color", get_theme_color(VERDICT_COLOURS[verdict], &"Editor")
	)
	_write(_reasons, "\n".join(reasons))
	_reasons.tooltip_text = _reasons.text


func show_routes(result: Dictionary) -> void:
	var ways: Array = result.get("ways", [])
	var heading := _count_routes(result.get("routes"))
	if result.has("wins"):
		heading += ", by %d winning loop%s" % [result.wins, "" if result.wins == 1 else "s"]
	_write(_heading, "Routes not known: " + result.message if result.message else heading)
	_write(_difficulty, _describe_difficulty(result.get("difficulty", {})))
	route_list.clear()
	route_list.visible = not ways.is_empty()
	for way: Dictionary in ways:
		route_list.add_item(" ".join(way.commands) + ("  (intended)" if way.intended else ""))


func show_suggestions(result: Dictionary, lines: Array) -> void:
	var nothing: String = NO_SUGGESTION.get(result.get("verdict"), "No edit was found.")
	_write(_heading, "" if lines else nothing + " " + result.message)
	edit_list.clear()
	edit_list.visible = not lines.is_empty()
	route_list.visible = route_list.visible and lines.is_empty()
	for index in lines.size():
		var suggestion: Dictionary = result.suggestions[index]
		var effect := _count_routes(suggestion.routes)
		if result.aim in ["harder", "easier"]:
			effect = "difficulty %.1f (now %.1f): " % [suggestion.difficulty, result.difficulty]
			effect += "%.1f to work out, %.1f to guess" % [suggestion.reasoning, suggestion.guesswork]
		edit_list.add_item("%s: %s" % [effect, lines[index]])


func show_selected_edit(index: int) -> void:
	_write(_heading, "Leaves " + edit_list.get_item_text(index))


func show_progress(stage: String, fraction: float) -> void:
	_progress.indeterminate = fraction < 0
	_progress.ratio = maxf(fraction, 0)
	_progress.tooltip_text = stage


func set_busy(is_busy: bool) -> void:
	show_progress("", -1)
	_progress.visible = is_busy
	cancel_button.disabled = not is_busy
	for button: Button in [tighten_button, harder_button, easier_button]:
		button.disabled = is_busy or not _is_valid


func _clear() -> void:
	for control: Control in [_reasons, _difficulty, _heading, route_list, edit_list]:
		control.hide()
	check_button.disabled = true
	apply_button.disabled = true
	set_busy(false)


static func _count_routes(routes: Variant) -> String:
	if routes == null:
		return "Over 1,000 routes"
	return "%d route%s" % [routes, "" if routes == 1 else "s"]


static func _describe_difficulty(rated: Dictionary) -> String:
	if rated.is_empty():
		return ""
	var guesswork := ("at least %.1f" if rated.gave_up else "%.1f") % rated.guesswork
	return "Difficulty %.1f: %.1f to work out, %s to guess" % [rated.score, rated.reasoning, guesswork]


static func _write(label: Label, text: String) -> void:
	label.text = text
	label.visible = not text.is_empty()


static func _label(text: String = "") -> Label:
	var label := Label.new()
	label.text = text
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	label.custom_minimum_size.x = 120
	label.mouse_filter = MOUSE_FILTER_PASS
	return label


static func _button(text: String, tooltip: String) -> Button:
	var button := Button.new()
	button.text = text
	button.tooltip_text = tooltip
	button.size_flags_horizontal = SIZE_EXPAND_FILL
	return button
