/* A draft's cells. */
#include "rules/builtin.h"
#include "rules/draft_data.h"

#include <stdlib.h>

int lw_draft_width(const lw_draft *draft) {
    return draft->width;
}

int lw_draft_height(const lw_draft *draft) {
    return draft->height;
}

static bool contains(const lw_draft *draft, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < draft->width && y < draft->height;
}

static const lw_symbol *symbol_at(const lw_draft *draft, lw_cell cell) {
    bool inside = contains(draft, cell.x, cell.y);
    return &draft->symbols[inside ? draft->cells[cell.y * draft->width + cell.x] : 0];
}

const lw_piece *lw_draft_tile(const lw_draft *draft, lw_cell cell) {
    return symbol_at(draft, cell)->tile;
}

const lw_piece *lw_draft_actor(const lw_draft *draft, lw_cell cell) {
    return symbol_at(draft, cell)->actor;
}

const char *lw_draft_glyph(const lw_draft *draft, lw_cell cell) {
    return symbol_at(draft, cell)->glyph;
}

lw_status lw_draft_resize(lw_draft *draft, int width, int height, int shift_x, int shift_y,
                          lw_error *error) {
    if (width < 0 || height < 0 || width > LW_MAX_SIDE || height > LW_MAX_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a map cannot be %dx%d; the most is %dx%d", width,
                       height, LW_MAX_SIDE, LW_MAX_SIDE);
    }
    uint16_t *cells = calloc((size_t)width * (size_t)height + 1, sizeof *cells);
    if (!cells) {
        return lw_fail_memory(error);
    }
    for (int y = 0; draft->height && y < height; y++) {
        for (int x = 0; x < width; x++) {
            int64_t old_x = (int64_t)x - shift_x;
            int64_t old_y = (int64_t)y - shift_y;
            if (contains(draft, old_x, old_y)) {
                cells[y * width + x] = draft->cells[old_y * draft->width + old_x];
            }
        }
    }
    for (size_t i = 0; i < draft->remark_count; i++) {
        lw_remark *remark = &draft->remarks[i];
        if (!remark->in_legend) {
            remark->before = (int)LW_MIN(LW_MAX((int64_t)remark->before + shift_y, 0), LW_MAX_SIDE);
        }
    }
    free(draft->cells);
    free(draft->row_lines);
    draft->cells = cells;
    draft->row_lines = NULL;
    draft->width = width;
    draft->height = height;
    lw_draft_recount(draft);
    return LW_OK;
}

static lw_status read_for_slot(lw_draft *draft, const char *text, bool is_actor,
                               const lw_piece **piece, lw_error *error) {
    LW_TRY(lw_draft_piece(draft, text, piece, error));
    if (((*piece)->kind->category == LW_ACTOR) != is_actor) {
        return lw_fail(error, LW_E_BAD_VALUE, "'%s' is not %s", (*piece)->kind->name,
                       is_actor ? "an actor" : "a tile");
    }
    return LW_OK;
}

lw_status lw_draft_put(lw_draft *draft, lw_cell cell, const char *tile, const char *actor,
                       lw_error *error) {
    if (!contains(draft, cell.x, cell.y)) {
        return lw_fail(error, LW_E_ARGUMENT, "%d,%d is outside the %dx%d map", cell.x, cell.y,
                       draft->width, draft->height);
    }
    const lw_piece *ground = NULL;
    const lw_piece *stander = NULL;
    if (tile || actor) {
        LW_TRY(read_for_slot(draft, tile ? tile : lw_floor_kind.name, false, &ground, error));
    }
    if (actor) {
        LW_TRY(read_for_slot(draft, actor, true, &stander, error));
    }
    return lw_draft_place(draft, cell, ground, stander, error);
}

lw_status lw_draft_place(lw_draft *draft, lw_cell cell, const lw_piece *ground,
                         const lw_piece *stander, lw_error *error) {
    uint16_t *slot = &draft->cells[cell.y * draft->width + cell.x];
    if (draft->symbols[*slot].tile == ground && draft->symbols[*slot].actor == stander) {
        return LW_OK;
    }
    /* Given up first, so that a piece whose options change keeps its invented glyph. */
    draft->symbols[*slot].uses--;
    int index = 0;
    lw_status status = ground ? lw_draft_symbol_for(draft, ground, stander, &index, error) : LW_OK;
    if (status == LW_OK) {
        *slot = (uint16_t)index;
    }
    draft->symbols[*slot].uses++;
    return status;
}
