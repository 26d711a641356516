/* The readers of a theme's files, alone. A whole theme reads our sheet too, which leaves its fuzzer
 * few runs. */
#include "support/support.h"

#include "draw/theme/audio.h"
#include "draw/theme/png.h"
#include "draw/theme/svg_file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    lw_span file = {(const char *)data, size};
    lw_error error;
    lw_audio audio;
    lw_pixels pixels;
    lw_buffer symbol = {0};
    if (lw_audio_read(file, &audio, &error) == LW_OK && !(audio.seconds > 0)) {
        abort();
    }
    if (lw_is_png(file) && lw_png_read(file, &pixels, &error) == LW_OK) {
        lw_region whole = {0, 0, pixels.width, pixels.height};
        if (lw_is_pixel_art(&pixels, whole, 128)) {
            lw_write_pixel_art(&pixels, whole, &symbol);
        }
        free(pixels.rgba);
    } else if (lw_svg_file_as_symbol(file, 0, &symbol, &error) == LW_OK &&
               (strstr(symbol.text, "<script") || strstr(symbol.text, "<foreignObject"))) {
        abort();
    }
    lw_buffer_release(&symbol);
    return 0;
}
