/* stb_image, which is a header, and so builds for wasm and Godot too. */
#include "draw/theme/png_decoder.h"

#include "loopwright/theme.h"

#include <stdlib.h>

/* The analyzer would follow the call into code that is not ours. */
#ifndef __clang_analyzer__
/* A small file can inflate to any size. The largest picture takes 8 bytes a pixel, and buffers
 * double. */
static void *grow(void *memory, size_t size) {
    size_t most = (size_t)17 * LW_MAX_PICTURE_SIDE * LW_MAX_PICTURE_SIDE;
    return size > most ? NULL : realloc(memory, size ? size : 1);
}

#define STBI_MALLOC(size) grow(NULL, size)
#define STBI_REALLOC grow
#define STBI_FREE free
#define STBI_ASSERT(condition) ((void)0)
#define STBI_MAX_DIMENSIONS LW_MAX_PICTURE_SIDE
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#define STB_IMAGE_STATIC
#define STB_IMAGE_IMPLEMENTATION
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_image.h>

uint8_t *lw_png_decode(lw_span file, int *width, int *height) {
    return stbi_load_from_memory((const stbi_uc *)file.at, (int)file.size, width, height, NULL, 4);
}
#endif
