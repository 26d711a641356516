/* Times SVG pictures of mazes from a small one to the largest. */
#include "base/buffer.h"
#include "base/job.h"
#include "loopwright/draw.h"
#include "support/support.h"

static lw_level *scattered_walls(int side) {
    lw_random random = lw_random_stream(1, 0);
    lw_buffer text = {0};
    lw_buffer_text(&text, "map:\n@X");
    for (int i = 2; i < side * side; i++) {
        lw_buffer_text(&text, i % side ? "" : "\n");
        lw_buffer_text(&text, lw_random_chance(&random, 30) ? "#" : ".");
    }
    lw_level *level = test_level(text.text);
    lw_buffer_release(&text);
    return level;
}

int main(void) {
    static const int sides[] = {10, 128, 512, LW_MAX_SIDE};
    for (size_t i = 0; i < LW_COUNT_OF(sides); i++) {
        lw_level *level = scattered_walls(sides[i]);
        lw_picture *picture = NULL;
        double began = lw_now();
        char *svg = lw_draw_level(level, NULL, NULL, &picture, NULL) == LW_OK
                        ? lw_picture_svg(picture)
                        : NULL;
        if (!svg) {
            return 1;
        }
        printf("SVG of %4d x %-4d %8.2f ms %8zu KiB\n", sides[i], sides[i],
               (lw_now() - began) * 1e3, strlen(svg) / 1024);
        lw_free(svg);
        lw_picture_destroy(picture);
        lw_level_destroy(level);
    }
    return 0;
}
