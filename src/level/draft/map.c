/* A draft's cells. */
#include "level/draft/draft_data.h"
#include "level/draft/locks.h"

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

lw_stack lw_draft_stack(const lw_draft *draft, lw_cell cell) {
    return symbol_at(draft, cell)->stack;
}

const lw_piece *lw_draft_piece_on(const lw_draft *draft, lw_cell cell, int layer) {
    lw_stack stack = lw_draft_stack(draft, cell);
    for (int i = 0; i < stack.count; i++) {
        if (stack.pieces[i]->layer == layer) {
            return stack.pieces[i];
        }
    }
    return NULL;
}

static const lw_piece *topmost(lw_stack stack, bool is_actor) {
    for (int i = stack.count - 1; i >= 0; i--) {
        if ((stack.pieces[i]->kind->category == LW_ACTOR) == is_actor) {
            return stack.pieces[i];
        }
    }
    return NULL;
}

const lw_piece *lw_draft_tile(const lw_draft *draft, lw_cell cell) {
    return topmost(lw_draft_stack(draft, cell), false);
}

const lw_piece *lw_draft_actor(const lw_draft *draft, lw_cell cell) {
    return topmost(lw_draft_stack(draft, cell), true);
}

char *lw_draft_cell_text(const lw_draft *draft, lw_cell cell) {
    lw_buffer out = {0};
    lw_buffer_text(&out, "");
    lw_stack_spell(draft, lw_draft_stack(draft, cell), &out);
    return lw_buffer_take(&out);
}

const char *lw_draft_glyph(const lw_draft *draft, lw_cell cell) {
    return symbol_at(draft, cell)->glyph;
}

lw_status lw_draft_locate(const lw_draft *draft, lw_cell cell, lw_status status, lw_error *error) {
    if (!contains(draft, cell.x, cell.y)) {
        return lw_locate(status, error, draft->map_line, draft->map_line > 0);
    }
    return lw_locate(status, error, draft->row_lines ? draft->row_lines[cell.y] : 0, cell.x + 1);
}

lw_status lw_draft_resize(lw_draft *draft, int width, int height, int shift_x, int shift_y,
                          lw_error *error) {
    if (width < 0 || height < 0 || width > LW_MAX_SIDE || height > LW_MAX_SIDE) {
        return lw_fail(error, LW_E_TOO_LARGE, "a map cannot be %dx%d; the most is %dx%d", width,
                       height, LW_MAX_SIDE, LW_MAX_SIDE);
    }
    uint16_t *cells = calloc((size_t)width * (size_t)height + 1, sizeof *cells);
    lw_status status = cells ? LW_OK : lw_fail_memory(error);
    if (cells && draft->height) { /* a first map leaves the locks that were waiting for it */
        status = lw_move_locks(
            draft, (lw_cell_mapping){1, 0, shift_x, 0, 1, shift_y, width, height}, error);
    }
    if (status != LW_OK) {
        free(cells);
        return status;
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

/* `stack` has the draft's own pieces. With none it is void, unless `keeps_ground`. */
static lw_status place(lw_draft *draft, lw_cell cell, lw_stack_builder *stack, bool keeps_ground,
                       lw_error *error) {
    if (!contains(draft, cell.x, cell.y)) {
        return lw_fail(error, LW_E_ARGUMENT, "%d,%d is outside the %dx%d map", cell.x, cell.y,
                       draft->width, draft->height);
    }
    if (stack->count || keeps_ground) {
        LW_TRY(lw_stack_add_ground(draft, stack, error));
    }
    uint16_t *slot = &draft->cells[cell.y * draft->width + cell.x];
    if (lw_same_stack(draft->symbols[*slot].stack, lw_stack_built(stack))) {
        return LW_OK;
    }
    /* Given up first, so that a piece whose options change keeps its invented glyph. */
    draft->symbols[*slot].uses--;
    int index = 0;
    lw_status status = lw_draft_symbol_for(draft, lw_stack_built(stack), &index, error);
    if (status == LW_OK) {
        *slot = (uint16_t)index;
    }
    draft->symbols[*slot].uses++;
    return status;
}

static lw_status add_text(lw_draft *draft, const char *text, lw_stack_builder *stack,
                          lw_error *error) {
    const char *fault;
    return text && *text ? lw_stack_parse(draft, lw_span_of(text), stack, &fault, error) : LW_OK;
}

lw_status lw_draft_put_stack(lw_draft *draft, lw_cell cell, const char *pieces, lw_error *error) {
    lw_stack_builder stack;
    stack.count = 0;
    LW_TRY(add_text(draft, pieces, &stack, error));
    return place(draft, cell, &stack, false, error);
}

lw_status lw_draft_put(lw_draft *draft, lw_cell cell, const char *tile, const char *actor,
                       lw_error *error) {
    lw_stack_builder stack;
    stack.count = 0;
    LW_TRY(add_text(draft, tile, &stack, error));
    const lw_piece *misplaced = topmost(lw_stack_built(&stack), true);
    if (misplaced) {
        return lw_fail(error, LW_E_BAD_VALUE, "'%s' is not a tile", misplaced->kind->name);
    }
    LW_TRY(add_text(draft, actor, &stack, error));
    if (actor && !topmost(lw_stack_built(&stack), true)) {
        return lw_fail(error, LW_E_BAD_VALUE, "'%.*s' is not an actor",
                       LW_SHOWN(lw_span_of(actor)));
    }
    return place(draft, cell, &stack, false, error);
}

lw_status lw_draft_set_stack(lw_draft *draft, lw_cell cell, lw_stack stack, lw_error *error) {
    lw_stack_builder own;
    own.count = 0;
    for (int i = 0; i < stack.count; i++) {
        const lw_piece *piece = stack.pieces[i];
        bool is_own = (size_t)piece->number < draft->piece_count &&
                      &draft->pieces[piece->number]->piece == piece;
        LW_TRY(is_own ? LW_OK : lw_draft_piece(draft, piece->text, &piece, error));
        if (lw_stack_put(&own, piece)) {
            return lw_fail(error, LW_E_DUPLICATE, "two pieces are on the layer of '%s'",
                           piece->kind->name);
        }
    }
    return place(draft, cell, &own, false, error);
}

static void copy_except(lw_stack stack, int layer, lw_stack_builder *copy) {
    copy->count = 0;
    for (int i = 0; i < stack.count; i++) {
        if (stack.pieces[i]->layer != layer) {
            copy->pieces[copy->count++] = stack.pieces[i];
        }
    }
}

lw_status lw_draft_put_piece(lw_draft *draft, lw_cell cell, const char *piece, lw_error *error) {
    const lw_piece *read;
    LW_TRY(lw_draft_piece(draft, piece, &read, error));
    lw_stack_builder stack;
    copy_except(lw_draft_stack(draft, cell), read->layer, &stack);
    lw_stack_put(&stack, read);
    return place(draft, cell, &stack, false, error);
}

lw_status lw_draft_remove(lw_draft *draft, lw_cell cell, int layer, lw_error *error) {
    lw_stack old = lw_draft_stack(draft, cell);
    lw_stack_builder stack;
    copy_except(old, layer, &stack);
    return place(draft, cell, &stack, old.count > 0, error);
}
