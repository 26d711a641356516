#include "draw/picture.h"

enum { MAX_ATLAS_CELLS = 65536 };

lw_status lw_draw_atlas_for(const lw_registry *registry, const lw_look *looks, size_t count,
                            int columns, int cell, lw_picture **picture, lw_error *error) {
    if (count < 1 || count > MAX_ATLAS_CELLS || columns < 1 || columns > MAX_ATLAS_CELLS ||
        cell < 1 || cell > LW_MAX_CELL_PIXELS) {
        return lw_fail(error, LW_E_ARGUMENT,
                       "an atlas has 1 to %d cells and columns, and its cells 1 to %d pixels",
                       MAX_ATLAS_CELLS, LW_MAX_CELL_PIXELS);
    }
    lw_picture *atlas = NULL;
    LW_TRY(lw_picture_create(registry, NULL, "Tiles", LW_CLEAR, NULL, &atlas, error));
    atlas->width = columns * cell;
    atlas->height = ((int)count + columns - 1) / columns * cell;
    for (int i = 0; i < (int)count; i++) {
        if (!looks[i].kind) {
            continue;
        }
        int row = i / columns;
        (looks[i].kind->category == LW_ACTOR ? lw_sprites_add_look : lw_sprites_add_tile)(
            &atlas->pending, atlas->sheet, looks[i], lw_pose_at(lw_cell_at(0, 0)));
        lw_add_pending(atlas, lw_square(i % columns * cell, row * cell, cell));
    }
    return lw_picture_finish(atlas, LW_OK, picture, error);
}

lw_status lw_draw_atlas(const lw_look *looks, size_t count, int columns, int cell,
                        lw_picture **picture, lw_error *error) {
    return lw_draw_atlas_for(NULL, looks, count, columns, cell, picture, error);
}
