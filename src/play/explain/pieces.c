#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "loopwright/explain.h"

#include <stdlib.h>
#include <string.h>

const char *lw_piece_topic(const lw_piece *piece) {
    const char *text = piece->kind->describe ? piece->kind->describe(piece->option) : NULL;
    text = text ? text : piece->kind->summary;
    return text ? text : "";
}

static const char *option_named(const lw_piece *piece, lw_span name) {
    for (int i = 0; i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        if (lw_span_equals(name, piece->kind->options[i].name)) {
            return piece->option[i];
        }
    }
    return NULL;
}

static const char *option_of_type(const lw_piece *piece, lw_option_type type) {
    for (int i = 0; i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        if (piece->kind->options[i].type == type) {
            return piece->option[i];
        }
    }
    return NULL;
}

static void add_value(lw_buffer *out, const char *value) {
    lw_span rest = lw_span_of(value), word;
    for (const char *gap = ""; lw_next_word(&rest, &word); gap = ", ") {
        lw_buffer_format(out, "%s%.*s", gap, (int)word.size, word.at);
    }
}

char *lw_piece_describe(const lw_piece *piece) {
    lw_buffer out = {0};
    lw_span rest = lw_span_of(lw_piece_topic(piece)), before, name, after;
    while (lw_span_split(rest, '{', &before, &after) && lw_span_split(after, '}', &name, &after) &&
           option_named(piece, name)) {
        lw_buffer_add(&out, before.at, before.size);
        add_value(&out, option_named(piece, name));
        rest = after;
    }
    lw_buffer_add(&out, rest.at, rest.size);
    return lw_buffer_take(&out);
}

const char *lw_piece_beats(const lw_piece *piece) {
    const char *pattern = option_of_type(piece, LW_OPTION_PATTERN);
    return pattern && strchr(pattern, '0') && strchr(pattern, '1') ? pattern : NULL;
}

const char *lw_tile_beats(const lw_draft *draft, lw_cell cell) {
    enum { MOST_BEATS = 12 };
    lw_stack stack = lw_draft_stack(draft, cell);
    for (int i = 0; i < stack.count; i++) {
        const char *beats = lw_piece_beats(stack.pieces[i]);
        if (beats && stack.pieces[i]->kind->category == LW_TILE && strlen(beats) <= MOST_BEATS) {
            return beats;
        }
    }
    return NULL;
}

static bool share_option(const lw_piece *a, const lw_piece *b, lw_option_type type) {
    const char *first = option_of_type(a, type), *second = option_of_type(b, type);
    return first && second && strcmp(first, second) == 0;
}

static bool holds_link(lw_stack stack, const lw_piece *piece) {
    for (int i = 0; i < stack.count; i++) {
        const lw_piece *other = stack.pieces[i];
        if (share_option(piece, other, LW_OPTION_PAIR) ||
            (other->kind != piece->kind && share_option(piece, other, LW_OPTION_CHANNEL))) {
            return true;
        }
    }
    return false;
}

lw_status lw_piece_links(const lw_draft *draft, const lw_piece *piece, lw_cell cell,
                         lw_cell **cells, size_t *count, lw_error *error) {
    *cells = NULL;
    *count = 0;
    if (!option_of_type(piece, LW_OPTION_PAIR) && !option_of_type(piece, LW_OPTION_CHANNEL)) {
        return LW_OK;
    }
    size_t capacity = 0;
    int width = lw_draft_width(draft);
    for (int i = 0; i < width * lw_draft_height(draft); i++) {
        lw_cell other = lw_cell_at(i % width, i / width);
        if (lw_same_cell(other, cell) || !holds_link(lw_draft_stack(draft, other), piece)) {
            continue;
        }
        if (!LW_RESERVE(*cells, capacity, *count + 1)) {
            free(*cells);
            *cells = NULL;
            *count = 0;
            return lw_fail_memory(error);
        }
        (*cells)[(*count)++] = other;
    }
    return LW_OK;
}

static lw_seen_piece seen(const lw_level *level, lw_look look, int actor, lw_cell drafted_at) {
    lw_stack stack = lw_draft_stack(lw_level_draft(level), drafted_at);
    lw_seen_piece result = {look, actor, NULL, drafted_at};
    for (int i = 0; i < stack.count; i++) {
        if (stack.pieces[i]->kind == look.kind) {
            result.piece = stack.pieces[i];
        }
    }
    return result;
}

int lw_state_cell(const lw_level *level, const void *state, lw_cell cell, lw_seen_piece *pieces,
                  int most) {
    const lw_level_info *info = lw_level_about(level);
    int count = 0;
    if (!lw_level_contains(level, cell)) {
        return 0;
    }
    for (int actor = 0; actor < info->actor_count && count < most; actor++) {
        lw_look look = lw_state_actor(level, state, actor);
        if (look.kind && lw_same_cell(look.cell, cell)) {
            lw_cell start = lw_state_actor(level, lw_level_start(level), actor).cell;
            pieces[count++] = seen(level, look, actor, start);
        }
    }
    for (int layer = info->layer_count - 1; layer >= 0 && count < most; layer--) {
        lw_look look = lw_state_piece(level, state, cell, layer);
        if (look.kind) {
            pieces[count++] = seen(level, look, LW_NOBODY, cell);
        }
    }
    return count;
}
