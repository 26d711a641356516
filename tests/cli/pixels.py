"""Decodes PNG and GIF with gdk-pixbuf, which comes with librsvg and shares no code with our writer."""
import ctypes
from collections import namedtuple

PIXBUF = ctypes.CDLL("libgdk_pixbuf-2.0.so.0")
Pointer = ctypes.c_void_p
Time = ctypes.c_long * 2

Frame = namedtuple("Frame", "width height rgba")


def call(name, result, *arguments):
    function = getattr(PIXBUF, "gdk_pixbuf_" + name)
    function.restype = result
    value = function(*arguments)
    return Pointer(value) if result is Pointer else value


def read_frame(path, seconds=0.0):
    """A still picture, or what an animation shows at that time."""
    animation = call("animation_new_from_file", Pointer, bytes(path), None)
    if not animation:
        raise ValueError(f"{path} is not a picture")
    position = call("animation_get_iter", Pointer, animation, Time(1, 0))
    call("animation_iter_advance", ctypes.c_int, position, Time(1 + int(seconds), int(seconds % 1 * 1e6)))
    shown = call("animation_iter_get_pixbuf", Pointer, position)
    image = call("add_alpha", Pointer, shown, 0, 0, 0, 0)
    width, height = (call(name, ctypes.c_int, image) for name in ("get_width", "get_height"))
    return Frame(width, height, ctypes.string_at(call("get_pixels", Pointer, image), 4 * width * height))


def difference(first, second):
    """The mean, over every channel of every pixel, from 0 to 255."""
    return sum(abs(a - b) for a, b in zip(first.rgba, second.rgba, strict=True)) / len(first.rgba)
