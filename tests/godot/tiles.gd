@tool
extends RefCounted


## A TileSet whose tiles, from the left of its atlas, name these pieces.
static func naming(pieces: PackedStringArray) -> TileSet:
	var tiles := TileSet.new()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "loopwright")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(160, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for index in pieces.size():
		atlas.create_tile(Vector2i(index, 0))
		atlas.get_tile_data(Vector2i(index, 0), 0).set_custom_data("loopwright", pieces[index])
	return tiles
