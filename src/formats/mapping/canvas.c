#include "formats/mapping/canvas.h"

#include "level/draft/draft_data.h"
#include "rules/builtin.h"

#include <stdlib.h>
#include <string.h>

const lw_piece lw_void_piece = {.text = "void"};

/* The lines of remembered text are not those of the file, so no message may point at them. */
static void forget_lines(lw_draft *draft) {
    for (size_t i = 0; i < draft->entry_count; i++) {
        draft->entries[i].line = draft->entries[i].column = 0;
    }
    for (size_t i = 0; i < draft->symbol_count; i++) {
        draft->symbols[i].line = 0;
    }
    for (int y = 0; draft->row_lines && y < draft->height; y++) {
        draft->row_lines[y] = 0;
    }
    draft->map_line = 0;
}

lw_status lw_canvas_start(lw_canvas *canvas, const lw_registry *registry, const char *remembered) {
    /* Remembered text that no longer reads costs only its comments, so it is passed over. */
    if (remembered && *remembered &&
        lw_draft_read(registry, remembered, strlen(remembered), &canvas->draft, NULL) ==
            LW_STOPPED) {
        return lw_fail_memory(canvas->error);
    }
    if (!canvas->draft) {
        canvas->draft = lw_draft_create(registry);
    }
    if (!canvas->draft) {
        return lw_fail_memory(canvas->error);
    }
    forget_lines(canvas->draft);
    canvas->fill = &lw_void_piece;
    return lw_draft_piece(canvas->draft, lw_floor_kind.name, &canvas->floor, canvas->error);
}

void lw_canvas_release(lw_canvas *canvas) {
    lw_draft_destroy(lw_canvas_take(canvas));
    free(canvas->cells);
    canvas->cells = NULL;
}

lw_draft *lw_canvas_take(lw_canvas *canvas) {
    lw_draft *draft = canvas->draft;
    canvas->draft = NULL;
    return draft;
}

lw_status lw_canvas_size(lw_canvas *canvas, int64_t width, int64_t height) {
    if (width < 0 || height < 0 || width > LW_MAX_SIDE || height > LW_MAX_SIDE) {
        return lw_fail(canvas->error, width < 0 || height < 0 ? LW_E_BAD_VALUE : LW_E_TOO_LARGE,
                       "the map is %lld by %lld cells; a side may be from 0 to %d",
                       (long long)width, (long long)height, LW_MAX_SIDE);
    }
    free(canvas->cells);
    canvas->width = (int)width;
    canvas->height = (int)height;
    canvas->cells = calloc((size_t)(width * height) + 1, sizeof *canvas->cells);
    return canvas->cells ? LW_OK : lw_fail_memory(canvas->error);
}

lw_status lw_canvas_paint(lw_canvas *canvas, int64_t x, int64_t y, lw_stamp stamp) {
    if (!stamp.tile && !stamp.actor) {
        return LW_OK;
    }
    if (x < 0 || y < 0 || x >= canvas->width || y >= canvas->height) {
        return lw_fail(canvas->error, LW_E_BAD_VALUE,
                       "'%s' at (%lld, %lld) is outside the map, which is %d by %d",
                       (stamp.actor ? stamp.actor : stamp.tile)->text, (long long)x, (long long)y,
                       canvas->width, canvas->height);
    }
    lw_stamp *cell = &canvas->cells[y * canvas->width + x];
    if (stamp.actor && cell->actor) {
        return lw_fail(canvas->error, LW_E_DUPLICATE,
                       "'%s' and '%s' are both at (%d, %d); a cell holds one actor",
                       cell->actor->text, stamp.actor->text, (int)x, (int)y);
    }
    cell->tile = stamp.tile ? stamp.tile : cell->tile;
    if (stamp.actor) {
        cell->actor = stamp.actor;
        canvas->has_player |= stamp.actor->kind->role == LW_PLAYER;
    }
    return LW_OK;
}

lw_status lw_canvas_piece(lw_canvas *canvas, const char *text, lw_stamp *stamp) {
    const lw_piece *piece = &lw_void_piece;
    if (!lw_span_is(lw_span_trim(lw_span_of(text)), piece->text)) {
        LW_TRY(lw_draft_piece(canvas->draft, text, &piece, canvas->error));
    }
    *(piece->kind && piece->kind->category == LW_ACTOR ? &stamp->actor : &stamp->tile) = piece;
    return LW_OK;
}

/* An actor that faces no way is often flipped only to look right, so its loop is left alone. */
static bool turns_with_picture(const lw_piece *piece) {
    bool turns = piece && piece->kind && piece->kind->category != LW_ACTOR;
    for (int i = 0; piece && piece->kind && i < LW_MAX_OPTIONS; i++) {
        turns |=
            piece->kind->options[i].name && piece->kind->options[i].type == LW_OPTION_DIRECTION;
    }
    return turns;
}

lw_status lw_canvas_turn(lw_canvas *canvas, unsigned flips, int quarters, lw_stamp *stamp) {
    /* Any flips are the same as mirroring (for an odd number) and then turning by these quarters.
     */
    static const int turns[8] = {0, 3, 2, 3, 0, 1, 2, 1};
    bool mirror = (flips ^ flips >> 1 ^ flips >> 2) & 1;
    const lw_piece *pieces[] = {stamp->tile, stamp->actor};
    for (size_t i = 0; (flips || quarters) && i < LW_COUNT_OF(pieces); i++) {
        if (turns_with_picture(pieces[i])) {
            char *text = lw_piece_transform(lw_draft_registry(canvas->draft), pieces[i],
                                            (turns[flips] + quarters) % 4, mirror);
            lw_status status =
                text ? lw_canvas_piece(canvas, text, stamp) : lw_fail_memory(canvas->error);
            free(text);
            LW_TRY(status);
        }
    }
    return LW_OK;
}

bool lw_same_piece(const lw_piece *a, const lw_piece *b) {
    return a == b || (a && b && a->kind == b->kind && strcmp(a->text, b->text) == 0);
}

bool lw_same_stamp(lw_stamp a, lw_stamp b) {
    return lw_same_piece(a.tile, b.tile) && lw_same_piece(a.actor, b.actor);
}

lw_stamp lw_stamp_at(const lw_draft *draft, lw_cell cell) {
    const lw_piece *tile = lw_draft_tile(draft, cell);
    return (lw_stamp){tile ? tile : &lw_void_piece, lw_draft_actor(draft, cell)};
}

/* A cell as it would be in the draft, once a tile has been put under any actor. */
static lw_stamp settled(const lw_canvas *canvas, lw_cell cell, bool with_actor) {
    lw_stamp stamp = canvas->cells[cell.y * canvas->width + cell.x];
    stamp.tile = stamp.tile ? stamp.tile : canvas->fill;
    if (stamp.tile == &lw_void_piece && (stamp.actor || with_actor)) {
        stamp.tile = canvas->floor;
    }
    return stamp;
}

lw_status lw_canvas_finish(lw_canvas *canvas) {
    lw_draft *draft = canvas->draft;
    if (lw_draft_width(draft) != canvas->width || lw_draft_height(draft) != canvas->height) {
        LW_TRY(lw_draft_resize(draft, canvas->width, canvas->height, 0, 0, canvas->error));
    }
    for (int y = 0; y < canvas->height; y++) {
        for (int x = 0; x < canvas->width; x++) {
            lw_cell cell = lw_cell_at(x, y);
            lw_stamp stamp = settled(canvas, cell, false);
            const lw_piece *pieces[] = {stamp.tile, stamp.actor};
            lw_stack stack = {pieces, stamp.tile->kind ? 1 + (stamp.actor != NULL) : 0};
            LW_TRY(lw_draft_set_stack(draft, cell, stack, canvas->error));
        }
    }
    return LW_OK;
}

bool lw_canvas_keeps(const lw_canvas *canvas, const lw_draft *target, lw_cell cell,
                     lw_stamp stamp) {
    if (!stamp.tile && !stamp.actor) {
        return true;
    }
    if (cell.x >= lw_draft_width(target) || cell.y >= lw_draft_height(target)) {
        return false;
    }
    lw_stamp wanted = lw_stamp_at(target, cell);
    /* A tile that another one covers stays for as long as that one does. */
    bool tile_stays = !stamp.tile || lw_same_piece(stamp.tile, wanted.tile) ||
                      lw_same_piece(lw_stamp_at(canvas->draft, cell).tile, wanted.tile);
    return tile_stays && (!stamp.actor || lw_same_piece(stamp.actor, wanted.actor));
}

lw_stamp lw_canvas_lacks(const lw_canvas *canvas, const lw_draft *target, lw_cell cell) {
    lw_stamp wanted = lw_stamp_at(target, cell);
    lw_stamp has = settled(canvas, cell, wanted.actor != NULL);
    return (lw_stamp){lw_same_piece(has.tile, wanted.tile) ? NULL : wanted.tile,
                      has.actor ? NULL : wanted.actor};
}
