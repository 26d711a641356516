#include "design/census.h"

#include "design/change.h"

bool lw_census_has(const lw_census *census, const lw_kind *kind) {
    for (int i = 0; i < census->count; i++) {
        if (census->kinds[i] == kind) {
            return true;
        }
    }
    return false;
}

bool lw_palette_has(const lw_level_info *info, const lw_kind *command) {
    for (int i = 0; i < info->palette_size; i++) {
        if (info->palette[i].kind == command) {
            return true;
        }
    }
    return false;
}

static void count_kind(lw_census *census, const lw_kind *kind) {
    if (!lw_census_has(census, kind)) {
        census->kinds[census->count++] = kind;
    }
}

lw_census lw_take_census(const lw_level *level) {
    const lw_draft *draft = lw_level_draft(level);
    lw_census census;
    census.count = 0;
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            const lw_piece *tile = lw_draft_tile(draft, lw_cell_at(x, y));
            const lw_piece *actor = lw_removable_piece(draft, lw_cell_at(x, y), true);
            if (tile && !(tile->kind->flags & LW_SOLID) && !lw_is_floor(tile)) {
                count_kind(&census, tile->kind);
            }
            if (actor) {
                count_kind(&census, actor->kind);
            }
        }
    }
    return census;
}
