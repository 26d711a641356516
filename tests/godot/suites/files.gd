extends "../suite.gd"
## Games, collections and scenes as levels.

const Crates := preload("../rules/crates.gd")
const GAME := """title Moths
background_color #102030

OBJECTS

Background
black

Player
orange

Lamp
yellow

LEGEND
. = Background
P = Player
L = Lamp

SOUNDS

COLLISIONLAYERS
Background
Player, Lamp

RULES
[ > Player | Lamp ] -> [ | Player ]

WINCONDITIONS
no Lamp

LEVELS

PL

message On we go

P.L
..L
"""
const COLLECTION := "; Near\n#####\n#@$.#\n#####\n\n; Far\n#######\n#@ $ .#\n#######\n"


func saved(path: String, text: String) -> String:
	FileAccess.open(path, FileAccess.WRITE).store_string(text)
	return path


func play_to_the_end(level: LoopwrightLevel, steps: int) -> void:
	var game := LoopwrightGame.new()
	game.start(level)
	var at_start := game.get_sprites()
	for command: String in run(level, LoopwrightSolver.TASK_WALK).solution:
		game.tick(command)
	same([game.get_outcome(), game.get_tick()], [LoopwrightGame.OUTCOME_WON, steps])
	same(game.get_sprites() != at_start, true)


func test_a_puzzlescript_game_is_played_with_its_own_sprites() -> void:
	var level := LoopwrightLevel.new()
	same([level.load_file(saved("user://moths.txt", GAME), 2), level.get_level_count()], [OK, 2])
	play_to_the_end(level, 3)
	var board := LoopwrightBoard.new()
	board.show_level(level)
	var sprite: Image = board._atlas.get_texture(int(board.sprites[-5])).get_image()
	var colour := sprite.get_pixelv(sprite.get_size() / 2)
	same([colour.r > 0.8, colour.b < 0.5, board.background], [true, true, Color("102030")])
	board.free()
	same(level.load_file("user://moths.txt", 3) != OK, true)
	printed("2")


func test_a_collection_is_read_by_number_or_as_a_pack_under_any_rules() -> void:
	for rules: Script in [null, Crates]:
		var level := LoopwrightLevel.new()
		level.rules = rules
		same(level.load_file(saved("user://two.xsb", COLLECTION), 2), OK)
		play_to_the_end(level, 3)
		var pack := LoopwrightPack.new()
		pack.rules = rules
		same([pack.load_file("user://two.xsb"), pack.get_level_count()], [OK, 2])
		play_to_the_end(pack.get_level(0), 1)


func test_a_scene_is_the_same_level_on_disk_and_in_memory() -> void:
	var on_disk := LoopwrightLevel.new()
	same(on_disk.load_file("res://scenes/cellar.tscn"), OK)
	var scene: Node = load("res://scenes/cellar.tscn").instantiate(PackedScene.GEN_EDIT_STATE_DISABLED)
	var in_memory := LoopwrightLevel.new()
	same(in_memory.load_scene(scene), OK)
	same(in_memory.text, on_disk.text)
	scene.free()
