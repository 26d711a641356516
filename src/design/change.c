#include "design/change.h"

#include "base/buffer.h"

#include <string.h>

bool lw_is_floor(const lw_piece *tile) {
    return tile && strcmp(tile->text, LW_FLOOR_TEXT) == 0;
}

/* Whether a solid tile is part of the map's outline rather than an obstacle within it: it touches
 * void, or has nothing open beside it. */
static bool is_outer_wall(const lw_draft *draft, lw_cell cell) {
    const lw_piece *tile = lw_draft_tile(draft, cell);
    if (!tile || !(tile->kind->flags & LW_SOLID)) {
        return false;
    }
    bool borders_open = false;
    for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
        lw_cell next = lw_neighbour(cell, direction);
        const lw_piece *beside = lw_draft_tile(draft, next);
        /* The inside corner of an outline touches void only diagonally. */
        if (!beside || !lw_draft_tile(draft, lw_neighbour(next, (direction + 1) % 4))) {
            return true;
        }
        borders_open |= !(beside->kind->flags & LW_SOLID);
    }
    return !borders_open;
}

const lw_piece *lw_removable_piece(const lw_draft *draft, lw_cell cell, bool actor) {
    if (actor) {
        const lw_piece *piece = lw_draft_actor(draft, cell);
        return piece && piece->kind->role != LW_PLAYER ? piece : NULL;
    }
    const lw_piece *tile = lw_draft_tile(draft, cell);
    return lw_is_floor(tile) || is_outer_wall(draft, cell) ? NULL : tile;
}

static const char *pair_name(const lw_piece *piece) {
    for (int i = 0; piece && i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        if (piece->kind->options[i].type == LW_OPTION_PAIR) {
            return piece->option[i];
        }
    }
    return NULL;
}

static lw_cell find_twin(const lw_draft *draft, lw_cell cell, const lw_piece *piece) {
    const char *name = pair_name(piece);
    bool is_actor = piece->kind->category == LW_ACTOR;
    for (int y = 0; name && y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            lw_cell at = lw_cell_at(x, y);
            const lw_piece *other = is_actor ? lw_draft_actor(draft, at) : lw_draft_tile(draft, at);
            if (other && other->kind == piece->kind && !lw_same_cell(at, cell) &&
                strcmp(pair_name(other), name) == 0) {
                return at;
            }
        }
    }
    return LW_NOWHERE;
}

lw_change lw_removal(const lw_draft *draft, lw_cell cell, const lw_piece *piece) {
    return (lw_change){.type = LW_CHANGE_REMOVE,
                       .from = cell,
                       .to = find_twin(draft, cell, piece),
                       .text = piece->text};
}

lw_change lw_key_change(const char *key, const char *value) {
    return (lw_change){
        .type = LW_CHANGE_KEY, .from = LW_NOWHERE, .to = LW_NOWHERE, .key = key, .text = value};
}

/* Replaces one of a cell's two layers with `text`, or clears it for NULL. */
static lw_status put_layer(lw_draft *draft, lw_cell cell, bool actor, const char *text,
                           lw_error *error) {
    if (lw_same_cell(cell, LW_NOWHERE)) {
        return LW_OK;
    }
    const lw_piece *kept = actor ? lw_draft_tile(draft, cell) : lw_draft_actor(draft, cell);
    const char *kept_text = kept ? kept->text : NULL;
    return actor ? lw_draft_put(draft, cell, kept_text, text, error)
                 : lw_draft_put(draft, cell, text ? text : LW_FLOOR_TEXT, kept_text, error);
}

lw_status lw_change_apply(lw_draft *draft, const lw_change *change, lw_error *error) {
    if (change->type == LW_CHANGE_KEY) {
        return lw_draft_set(draft, change->key, change->text, error);
    }
    const lw_piece *piece;
    LW_TRY(lw_draft_piece(draft, change->text, &piece, error));
    bool actor = piece->kind->category == LW_ACTOR;
    LW_TRY(put_layer(draft, change->from, actor, NULL, error));
    const char *placed = change->type == LW_CHANGE_REMOVE ? NULL : change->text;
    return put_layer(draft, change->to, actor, placed, error);
}

lw_status lw_subject_vary(const lw_subject *subject, const lw_change *changes, int count,
                          lw_subject *variant, lw_error *error) {
    *variant = (lw_subject){0};
    lw_draft *draft = lw_draft_copy(lw_level_draft(subject->level));
    lw_status status = draft ? LW_OK : lw_fail_memory(error);
    for (int i = 0; status == LW_OK && i < count; i++) {
        status = lw_change_apply(draft, &changes[i], error);
    }
    if (status == LW_OK) {
        status = lw_subject_load(draft, variant, error);
    } else if (status == LW_INVALID) {
        status = LW_NO;
    }
    lw_draft_destroy(draft);
    return status;
}

char *lw_change_summary(const lw_change *change) {
    lw_buffer out = {0};
    lw_cell from = change->from;
    lw_cell to = change->to;
    switch (change->type) {
    case LW_CHANGE_ADD:
        lw_buffer_format(&out, "add %s at %d,%d", change->text, to.x, to.y);
        break;
    case LW_CHANGE_REMOVE:
        lw_buffer_format(&out, "remove %s at %d,%d", change->text, from.x, from.y);
        if (!lw_same_cell(to, LW_NOWHERE)) {
            lw_buffer_format(&out, " and %d,%d", to.x, to.y);
        }
        break;
    case LW_CHANGE_MOVE:
        lw_buffer_format(&out, "move %s from %d,%d to %d,%d", change->text, from.x, from.y, to.x,
                         to.y);
        break;
    case LW_CHANGE_OPTION:
        lw_buffer_format(&out, "change %d,%d to %s", to.x, to.y, change->text);
        break;
    case LW_CHANGE_KEY:
        lw_buffer_format(&out, "set %s: %s", change->key, change->text);
        break;
    }
    return lw_buffer_take(&out);
}
