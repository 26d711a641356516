extends "../suite.gd"

const STYLED := """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8" fill="#00f">
<defs><style>.st0 {
  fill: url(#g);
}</style>
<linearGradient id="g"><stop stop-color="{0}"/><stop offset="1" stop-color="{0}"/></linearGradient>
</defs><rect class="st0" width="8" height="4"/>
<rect y="4" width="8" height="4"/></svg>"""


func _write(path: String, text: String) -> void:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func _colour_of(level: LoopwrightLevel, id: String, at: Vector2i) -> String:
	var atlas := Image.new()
	atlas.load_svg_from_string(level.get_sheet())
	var number := LoopwrightSprites.find(id)
	@warning_ignore("integer_division")
	var colour := atlas.get_pixelv(Vector2i(number % 12, number / 12) * 64 + at)
	return colour.to_html(false).replace("fe", "ff")  # Godot rounds a picture that it shrinks.


func test_a_packs_levels_wear_its_theme() -> void:
	var pack := LoopwrightPack.new()
	same(pack.load_file("res://low-tide/low-tide.pack"), OK)
	var level := pack.get_level(1)
	same(level.reword(level.get_info().goals[0].summary), "Defeat every sandcastle.")
	for id: String in ["player", "logo"]:
		same(_colour_of(level, id, Vector2i(30, 50)), "e8553f", id)
	var board := LoopwrightBoard.new()
	board.show_level(level)
	same(LoopwrightTheme.get_colour(board.level_theme, "trail"), Color("126a94"))
	board.free()
	var game := LoopwrightGame.new()
	game.start(level, [])
	same(game.get_sprites(), level.get_sprites())
	same(LoopwrightTheme.get_sound(level.theme, "music").get_length() > 19, true)
	same(LoopwrightTheme.get_sound(level.theme, "win").get_length() > 0.5, true)
	same(LoopwrightTheme.get_picture(level.theme).get_width(), 112)
	same(level_of(CORRIDOR).theme, {})


func test_drawings_and_paintings_keep_their_colours() -> void:
	var painting := Image.create(300, 300, false, Image.FORMAT_RGB8)
	painting.fill(Color.RED)
	painting.fill_rect(Rect2i(151, 0, 149, 149), Color.YELLOW)
	painting.save_png("user://painting.png")
	_write("user://a.svg", STYLED.format(["#f00"]))
	_write("user://b.svg", STYLED.format(["#0f0"]))
	_write("user://a.level", CORRIDOR)
	var lines := "sprite: wall = a.svg\nsprite: exit = b.svg\nsprite: gem = painting.png\n"
	lines += "sprite: key = painting.png x=151 size=140\n"
	_write("user://a.pack", "pack: 1\nlevel: a.level\n" + lines)
	var pack := LoopwrightPack.new()
	same(pack.load_file("user://a.pack"), OK)
	var level := pack.get_level(0)
	var colours := []
	for id: String in ["wall", "exit", "gem", "key", "key-taken", "door-open"]:
		colours.append([_colour_of(level, id, Vector2i(50, 16)), _colour_of(level, id, Vector2i(16, 48))])
	same(colours.slice(0, 4), [["ff0000", "0000ff"], ["00ff00", "0000ff"], ["ffff00", "ff0000"], ["ffff00", "ffff00"]])
	same(colours[5][1], _colour_of(level_of(CORRIDOR), "door-open", Vector2i(16, 48)))


func test_a_path_over_several_lines_is_drawn_and_a_clip_is_not() -> void:
	var clip := '<clipPath id="c"><rect width="8" height="8"/></clipPath>'
	_write("user://a.svg", '<svg viewBox="0 0 8 6"><path fill="#0f0" d="M0 0h8\n\tv8H0z"/>%s</svg>' % clip)
	_write("user://a.level", CORRIDOR)
	_write("user://a.pack", "pack: 1\nlevel: a.level\nsprite: wall = a.svg\n")
	var pack := LoopwrightPack.new()
	same(pack.load_file("user://a.pack"), OK)
	same(_colour_of(pack.get_level(0), "wall", Vector2i(10, 40)), "00ff00")
	same(_colour_of(pack.get_level(0), "wall", Vector2i(10, 62)), "000000", "beside the page")


func test_a_bad_asset_is_named() -> void:
	_write("user://a.level", CORRIDOR)
	_write("user://bad.svg", "<svg>")
	DirAccess.open("user://").create_link("bad.svg", "link.svg")
	for file: String in ["gone.png", "bad.svg", "link.svg"]:
		_write("user://a.pack", "pack: 1\nlevel: a.level\nsprite: wall = %s\n" % file)
		same(LoopwrightPack.new().load_file("user://a.pack") == OK, false)
		printed("link.svg' is a link" if file == "link.svg" else file)
