#include "level/draft/locks.h"

#include "base/memory.h"
#include "level/registry.h"

typedef struct lock {
    lw_span text;
    bool is_block; /* otherwise it is a name */
    int64_t left, top, right, bottom;
} lock;

static bool take_mark(lw_span *rest, char mark) {
    lw_span ahead = lw_span_trim(*rest);
    bool found = ahead.size && *ahead.at == mark;
    *rest = found ? (lw_span){ahead.at + 1, ahead.size - 1} : *rest;
    return found;
}

static bool take_number(lw_span *rest, int64_t *number) {
    lw_skip_spaces(rest, "");
    return lw_span_number(lw_take_token(rest, ",-"), 0, LW_MAX_SIDE, number);
}

static bool take_cell(lw_span *rest, int64_t *x, int64_t *y) {
    return take_number(rest, x) && take_mark(rest, ',') && take_number(rest, y);
}

static bool next_lock(lw_span *rest, lock *next) {
    lw_skip_spaces(rest, ",");
    lw_span ahead = *rest;
    int64_t x[2] = {0};
    int64_t y[2] = {0};
    bool is_block = take_cell(&ahead, &x[0], &y[0]);
    int far = is_block && take_mark(&ahead, '-');
    is_block = is_block && (!far || take_cell(&ahead, &x[1], &y[1]));
    *next = (lock){{rest->at, (size_t)(ahead.at - rest->at)},
                   is_block,
                   LW_MIN(x[0], x[far]),
                   LW_MIN(y[0], y[far]),
                   LW_MAX(x[0], x[far]),
                   LW_MAX(y[0], y[far])};
    if (is_block) {
        *rest = ahead;
    }
    return is_block || lw_next_word(rest, &next->text);
}

static lw_status check_lock(const lw_draft *draft, const lock *one, lw_error *error) {
    static const char *const limits[] = {"loop", "budget", "ticks", "commands", "slots", "stock"};
    if (one->is_block) {
        bool fits = one->right < lw_draft_width(draft) && one->bottom < lw_draft_height(draft);
        return fits ? LW_OK
                    : lw_fail(error, LW_E_BAD_VALUE, "cannot lock %.*s: the map is %dx%d, from 0,0",
                              LW_SHOWN(one->text), lw_draft_width(draft), lw_draft_height(draft));
    }
    for (size_t i = 0; i < LW_COUNT_OF(limits); i++) {
        if (lw_span_is(one->text, limits[i])) {
            return LW_OK;
        }
    }
    if (*one->text.at < 'A') {
        return lw_fail(error, LW_E_SYNTAX,
                       "cannot lock '%.*s'; give cells, blocks or kinds, as in '1,1 3,2-5,4'",
                       LW_SHOWN(one->text));
    }
    const lw_kind *kind;
    return lw_registry_lookup(lw_draft_registry(draft), one->text, LW_PIECE_KINDS, "piece to lock",
                              &kind, error);
}

lw_status lw_read_locks(const lw_draft *draft, const char *text, const char **fault,
                        lw_error *error) {
    lock one;
    for (lw_span rest = lw_span_of(text ? text : ""); next_lock(&rest, &one);) {
        *fault = one.text.at;
        LW_TRY(check_lock(draft, &one, error));
    }
    return LW_OK;
}

lw_status lw_check_locks(const lw_draft *draft, const char *more, lw_error *error) {
    const char *fault;
    LW_TRY(lw_read_locks(draft, lw_draft_get(draft, "locked", 0), &fault, error));
    return lw_read_locks(draft, more, &fault, error);
}

static bool covers(const char *text, lw_cell cell, const char *name) {
    lock one;
    for (lw_span rest = lw_span_of(text ? text : ""); next_lock(&rest, &one);) {
        if (one.is_block ? cell.x >= one.left && cell.x <= one.right && cell.y >= one.top &&
                               cell.y <= one.bottom
                         : name && lw_span_is(one.text, name)) {
            return true;
        }
    }
    return false;
}

bool lw_is_locked(const lw_draft *draft, const char *more, lw_cell cell, const char *name) {
    return covers(lw_draft_get(draft, "locked", 0), cell, name) || covers(more, cell, name);
}

void lw_write_moved_locks(const char *text, lw_cell_mapping mapping, lw_buffer *out) {
    const char *gap = "";
    lock one;
    for (lw_span rest = lw_span_of(text); next_lock(&rest, &one);) {
        int64_t x[] = {mapping.xx * one.left + mapping.xy * one.top + mapping.x0,
                       mapping.xx * one.right + mapping.xy * one.bottom + mapping.x0};
        int64_t y[] = {mapping.yx * one.left + mapping.yy * one.top + mapping.y0,
                       mapping.yx * one.right + mapping.yy * one.bottom + mapping.y0};
        long long left = LW_MAX(LW_MIN(x[0], x[1]), 0);
        long long top = LW_MAX(LW_MIN(y[0], y[1]), 0);
        long long right = LW_MIN(LW_MAX(x[0], x[1]), mapping.width - 1);
        long long bottom = LW_MIN(LW_MAX(y[0], y[1]), mapping.height - 1);
        if (!one.is_block) {
            lw_buffer_format(out, "%s%.*s", gap, (int)one.text.size, one.text.at);
        } else if (left > right || top > bottom) {
            continue;
        } else if (left == right && top == bottom) {
            lw_buffer_format(out, "%s%lld,%lld", gap, left, top);
        } else {
            lw_buffer_format(out, "%s%lld,%lld-%lld,%lld", gap, left, top, right, bottom);
        }
        gap = " ";
    }
}

lw_status lw_move_locks(lw_draft *draft, lw_cell_mapping mapping, lw_error *error) {
    const char *text = lw_draft_get(draft, "locked", 0);
    if (!text) {
        return LW_OK;
    }
    lw_buffer moved = {0};
    lw_write_moved_locks(text, mapping, &moved);
    lw_status status =
        moved.failed ? lw_fail_memory(error) : lw_draft_set(draft, "locked", moved.text, error);
    lw_buffer_release(&moved);
    return status;
}
