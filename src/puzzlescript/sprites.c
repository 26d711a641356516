/* A game's sprites as an SVG sheet. */
#include "base/buffer.h"
#include "puzzlescript/colours.h"
#include "puzzlescript/ruleset.h"

static bool has_colour(const lw_ps_object *object, int x, int y, int colour) {
    return x < LW_PS_SPRITE_SIDE && (object->rows ? object->sprite[y][x] == '0' + colour : !colour);
}

/* One path for each colour, made of its runs. */
static void draw_colour(const lw_ps_object *object, int colour, int32_t shade, lw_buffer *out) {
    bool has_begun = false;
    for (int y = 0; y < LW_PS_SPRITE_SIDE; y++) {
        for (int x = 0; x < LW_PS_SPRITE_SIDE; x++) {
            int left = x;
            while (has_colour(object, x, y, colour)) {
                x++;
            }
            if (x == left) {
                continue;
            }
            if (!has_begun) {
                lw_buffer_format(out, "<path fill=\"#%06x\" d=\"", (unsigned)shade);
                has_begun = true;
            }
            char run[] = "M0 0H0v1H0z";
            run[1] = run[9] = (char)('0' + left);
            run[3] = (char)('0' + y);
            run[5] = (char)('0' + x);
            lw_buffer_text(out, run);
        }
    }
    lw_buffer_text(out, has_begun ? "\"/>" : "");
}

char *lw_ps_sprites(const lw_ps_game *game) {
    lw_buffer out = {0};
    int32_t background =
        game->background_colour ? lw_ps_colour(game->palette, game->background_colour) : 0;
    lw_buffer_format(&out, "<svg xmlns=\"http://www.w3.org/2000/svg\" data-background=\"#%06x\">\n",
                     (unsigned)LW_MAX(background, 0));
    for (size_t i = 0; i < game->object_count; i++) {
        const lw_ps_object *object = &game->objects[i];
        lw_buffer_text(&out, "<symbol id=\"");
        lw_buffer_xml(&out, object->name->text);
        lw_buffer_text(&out, "\" viewBox=\"0 0 5 5\"><g shape-rendering=\"crispEdges\">");
        for (int colour = 0; colour < object->colour_count; colour++) {
            int32_t shade = lw_ps_colour(game->palette, object->colours[colour]);
            if (shade >= 0) {
                draw_colour(object, colour, shade, &out);
            }
        }
        lw_buffer_text(&out, "</g></symbol>\n");
    }
    lw_buffer_text(&out, "</svg>\n");
    return lw_buffer_take(&out);
}
