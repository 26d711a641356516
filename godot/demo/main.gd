extends Control
## Lists a pack's chapters and levels, and hands the chosen one to the play screen.

const Play := preload("play.gd")
const CHAPTER_COLOUR := Color("f2b544")

@export var pack: LoopwrightPack

var _info: Dictionary
var _index := 0
var _rows: Array[int] = []
var _stories: Array[String] = []
var _afterwords: Array[String] = []

@onready var _levels: ItemList = %Levels
@onready var _play: Play = %Play


func _ready() -> void:
	_info = pack.get_info()
	%PackTitle.text = _info.title
	for chapter: Dictionary in _info.chapters:
		var heading := _levels.add_item(chapter.title, null, false)
		_levels.set_item_custom_fg_color(heading, CHAPTER_COLOUR)
		for entry: Dictionary in chapter.levels:
			var title := pack.get_level(_rows.size()).get_key("name")
			_rows.append(_levels.add_item("%d  %s" % [_rows.size() + 1, title if title else entry.file]))
			var setting: String = _info.intro if _rows.size() == 1 else chapter.text
			_stories.append(entry.foreword if entry.foreword else setting)
			_afterwords.append(entry.afterword)
	_levels.item_selected.connect(func(row: int) -> void: open(_rows.find(row)))
	_play.won.connect(_on_won)
	_play.next_asked.connect(func() -> void: open((_index + 1) % _rows.size()))
	open(0)


func open(index: int) -> void:
	_index = index
	_levels.select(_rows[index])
	_levels.ensure_current_is_visible()
	%Story.text = _stories[index]
	_play.open(pack.get_level(index))


func _on_won() -> void:
	_levels.set_item_icon(_rows[_index], LoopwrightBoard.get_icon("effect-sparkle"))
	if _index == _rows.size() - 1:
		%Story.text = (_afterwords[_index] + "\n" + _info.ending).strip_edges()
	elif _afterwords[_index]:
		%Story.text = _afterwords[_index]
