#include "design/change.h"

#include "base/buffer.h"
#include "design/census.h"
#include "level/level_data.h"

#include <string.h>

static lw_cell find_twin(const lw_draft *draft, lw_cell cell, const lw_piece *piece) {
    bool is_paired = lw_kind_option_of_type(piece->kind, LW_OPTION_PAIR) >= 0;
    for (int y = 0; is_paired && y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            lw_cell at = lw_cell_at(x, y);
            const lw_piece *other = lw_draft_piece_on(draft, at, piece->layer);
            if (other && other->kind == piece->kind && !lw_same_cell(at, cell) &&
                strcmp(lw_link_of(other), lw_link_of(piece)) == 0) {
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

static lw_status take_from(lw_draft *draft, lw_cell cell, int layer, lw_error *error) {
    return lw_same_cell(cell, LW_NOWHERE) ? LW_OK : lw_draft_remove(draft, cell, layer, error);
}

lw_status lw_change_apply(lw_draft *draft, const lw_change *change, lw_error *error) {
    if (change->type == LW_CHANGE_KEY) {
        return lw_draft_set(draft, change->key, change->text, error);
    }
    const lw_piece *piece;
    LW_TRY(lw_draft_piece(draft, change->text, &piece, error));
    LW_TRY(take_from(draft, change->from, piece->layer, error));
    return change->type == LW_CHANGE_REMOVE
               ? take_from(draft, change->to, piece->layer, error)
               : lw_draft_put_piece(draft, change->to, change->text, error);
}

/* Takes over the draft, which may be NULL for lack of memory. */
static lw_status adopt_edited(lw_draft *draft, lw_level **level, lw_error *error) {
    lw_error cause;
    lw_status status = lw_level_adopt(draft, level, &cause);
    if (status != LW_OK && error) {
        *error = cause;
    }
    /* The edit has brought chance into play. */
    if (status == LW_OK && lw_level_model(*level)->no_verdict) {
        lw_model_validate(lw_level_model(*level), error);
        lw_level_destroy(*level);
        *level = NULL;
        return LW_NO;
    }
    return status == LW_INVALID && cause.code != LW_E_RULES ? LW_NO : status;
}

lw_status lw_load_edited(const lw_draft *draft, lw_level **level, lw_error *error) {
    return adopt_edited(lw_draft_copy(draft), level, error);
}

lw_status lw_level_vary(const lw_level *level, const lw_change *changes, int count,
                        lw_level **variant, lw_error *error) {
    *variant = NULL;
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    for (int i = 0; draft && i < count; i++) {
        lw_status status = lw_change_apply(draft, &changes[i], error);
        if (status != LW_OK) {
            lw_draft_destroy(draft);
            return status == LW_INVALID ? LW_NO : status;
        }
    }
    return adopt_edited(draft, variant, error);
}

lw_status lw_level_under(const lw_level *level, const lw_rules_source *rules, const lw_level **used,
                         lw_level **owned, lw_error *error) {
    *used = level;
    *owned = NULL;
    if (!rules) {
        return lw_model_validate(lw_level_model(level), error);
    }
    lw_draft *draft = lw_draft_copy(lw_level_draft(level));
    if (draft) {
        lw_draft_set_rules(draft, rules);
    }
    LW_TRY(lw_level_adopt(draft, owned, error));
    *used = *owned;
    return LW_OK;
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
