@tool
class_name LoopwrightTheme
extends RefCounted
## Makes colours, sounds and a picture of what [method LoopwrightPack.get_theme] gives.

const OURS := {background = 0x14111f, text = 0xfff3d6, trail = 0x6ff0e0, danger = 0xef5a5f}


## A theme that gives any colour has them all. Without one, there are the four that a board uses.
static func get_colour(theme: Dictionary, role: String) -> Color:
	var colours: Dictionary = theme.get("colours", {})
	return Color.hex(colours.get(role, OURS.get(role, 0)) << 8 | 0xff)


## The sound for an event such as [code]win[/code], or for [code]music[/code]; or null.
static func get_sound(theme: Dictionary, event: String) -> AudioStream:
	var number: Variant = theme.get("sounds", {}).get(event)
	if number == null:
		return null
	var bytes := Marshalls.base64_to_raw(theme.audio[number])
	match bytes.slice(0, 4).get_string_from_ascii():
		"RIFF":
			return AudioStreamWAV.load_from_buffer(bytes)
		"OggS":
			return AudioStreamOggVorbis.load_from_buffer(bytes)
	return AudioStreamMP3.load_from_buffer(bytes)


## The title picture, or null.
static func get_picture(theme: Dictionary) -> Texture2D:
	if not theme.get("picture"):
		return null
	var bytes := Marshalls.base64_to_raw(theme.picture.get_slice(",", 1))
	var image := Image.new()
	if theme.picture.begins_with("data:image/png"):
		image.load_png_from_buffer(bytes)
	else:
		image.load_svg_from_buffer(bytes)
	return ImageTexture.create_from_image(image)
