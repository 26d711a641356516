@tool
class_name LoopwrightBoard
extends Control
## Draws a level or a game in its theme's sprites, as large as fits, and routes over it.

## The left mouse button was pressed on a cell.
signal cell_clicked(cell: Vector2i)

const SHEET_COLUMNS := 12
const SHEET_CELL := 64
# 160 pixels a sprite, which pixel art of 5, 8, 10, 16 or 32 divides.
const SHEET_SCALE := 2.5
const ROW_SIZE := 5
const LARGEST_CELL := 96.0
const FAINT_ALPHA := 0.35

## The map's width and height in cells.
var grid_size := Vector2i.ONE:
	set(value):
		grid_size = value.max(Vector2i.ONE)
		queue_redraw()
## From [method LoopwrightLevel.get_sprites] or [method LoopwrightGame.get_sprites].
var sprites := PackedFloat32Array():
	set(value):
		sprites = value
		queue_redraw()
## Arrays of cells, each drawn faintly.
var faint_routes: Array = []:
	set(value):
		faint_routes = value
		queue_redraw()
## Cells, drawn as one bold route with arrows.
var route: Array = []:
	set(value):
		route = value
		queue_redraw()
## Cells to outline.
var marked_cells: Array = []:
	set(value):
		marked_cells = value
		queue_redraw()

## The SVG that the sprites are cut from, as [method LoopwrightLevel.get_sheet] gives it. Empty for
## Loopwright's own.
var sheet := "":
	set(value):
		sheet = value
		_atlas = _atlas_of(value)
		queue_redraw()

## What is drawn behind the sprites.
var background := Color.TRANSPARENT:
	set(value):
		background = value
		queue_redraw()

## Gives the colours of routes and marks, as [member LoopwrightLevel.theme] does.
var level_theme := {}:
	set(value):
		level_theme = value
		queue_redraw()

static var _atlases: Dictionary[String, Atlas] = {}
var _atlas: Atlas


class Atlas:
	var _image := Image.new()
	var _textures: Dictionary[int, Texture2D] = {}

	func _init(svg: String) -> void:
		_image.load_svg_from_string(svg, SHEET_SCALE)

	func get_texture(number: int) -> Texture2D:
		if number not in _textures:
			@warning_ignore("integer_division")
			var place := Vector2i(number % SHEET_COLUMNS, number / SHEET_COLUMNS)
			var side := int(SHEET_CELL * SHEET_SCALE)
			var image := _image.get_region(Rect2i(place * side, Vector2i(side, side)))
			image.fix_alpha_edges()
			image.generate_mipmaps()
			_textures[number] = ImageTexture.create_from_image(image)
		return _textures[number]


static func _atlas_of(svg: String) -> Atlas:
	if svg not in _atlases:
		_atlases[svg] = Atlas.new(svg if svg else LoopwrightSprites.get_sheet())
	return _atlases[svg]


## One sprite of [LoopwrightSprites], by number.
static func get_texture(number: int) -> Texture2D:
	return _atlas_of("").get_texture(number)


## The same, by an id such as [code]command-up[/code].
static func get_icon(id: String) -> Texture2D:
	return get_texture(LoopwrightSprites.find(id))


## As [method get_icon], but from this board's [member sheet].
func get_own_icon(id: String) -> Texture2D:
	return _atlas_of(sheet).get_texture(LoopwrightSprites.find(id))


func _init() -> void:
	texture_filter = TEXTURE_FILTER_LINEAR_WITH_MIPMAPS


## Shows a level at its start, with no routes.
func show_level(level: LoopwrightLevel) -> void:
	grid_size = level.get_size()
	sheet = level.get_sheet()
	level_theme = level.theme
	background = level.get_background()
	sprites = level.get_sprites()
	faint_routes = []
	route = []
	marked_cells = []


func _gui_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	if click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT:
		var cell := Vector2i(((click.position - _corner()) / _side()).floor())
		if Rect2i(Vector2i.ZERO, grid_size).has_point(cell):
			cell_clicked.emit(cell)


func _draw() -> void:
	if not _atlas:
		_atlas = _atlas_of(sheet)
	draw_rect(Rect2(_corner(), Vector2(grid_size) * _side()), background)
	for row in range(0, sprites.size(), ROW_SIZE):
		_draw_row(sprites.slice(row, row + ROW_SIZE))
	draw_set_transform(Vector2.ZERO)
	# Each step once, or those that many routes share would add up to solid lines.
	var steps := {}
	for cells: Array in faint_routes:
		for index in range(1, cells.size()):
			var ends := cells.slice(index - 1, index + 1)
			ends.sort()
			steps[ends] = true
	for ends: Array in steps:
		_draw_route(ends, Color(_colour("text"), FAINT_ALPHA), 0.04, false)
	_draw_route(route, _colour("background"), 0.17, true)
	_draw_route(route, _colour("trail"), 0.09, true)
	for cell: Vector2i in marked_cells:
		var square := Rect2(_place(cell), Vector2.ONE * _side())
		draw_rect(square, _colour("danger"), false, _side() * 0.08)


func _colour(role: String) -> Color:
	return LoopwrightTheme.get_colour(level_theme, role)


func _side() -> float:
	var fitting := minf(size.x / grid_size.x, size.y / grid_size.y)
	return minf(floorf(fitting), LARGEST_CELL) if fitting >= 1 else fitting


func _corner() -> Vector2:
	return ((size - Vector2(grid_size) * _side()) / 2).floor()


func _place(point: Vector2) -> Vector2:
	return _corner() + point * _side()


func _draw_row(row: PackedFloat32Array) -> void:
	var at := _place(Vector2(row[1], row[2]))
	if row[0] < 0:
		draw_set_transform(Vector2.ZERO)
		draw_line(at, _place(Vector2(row[3], row[4])), _colour("danger"), _side() * 0.14, true)
		return
	var extent := Vector2.ONE * row[3] * _side()
	draw_set_transform(at, deg_to_rad(row[4]))
	draw_texture_rect(_atlas.get_texture(int(row[0])), Rect2(-extent / 2, extent), false)


# A step that is not to a neighbour, such as a teleport, is dashed.
func _draw_route(cells: Array, colour: Color, thickness: float, has_arrows: bool) -> void:
	var width := maxf(thickness * _side(), 1.0)
	for index in range(1, cells.size()):
		var step: Vector2i = cells[index] - cells[index - 1]
		var from := _place(Vector2(cells[index - 1]) + Vector2(0.5, 0.5))
		var to := from + Vector2(step) * _side()
		if step.length_squared() > 1:
			draw_dashed_line(from, to, colour, width * 0.7, _side() * 0.2, true, true)
		else:
			draw_line(from, to, colour, width, true)
		if has_arrows and step:
			draw_circle(to, width / 2, colour, true, -1, true)
			var tip := from.lerp(to, 0.62)
			var back := to.direction_to(from) * _side() * 0.2
			var arrow := [tip + back.rotated(0.7), tip, tip + back.rotated(-0.7)]
			draw_polyline(arrow, colour, width * 0.8, true)
