/* Pieces and their options, known only by what their kinds declare. */
#include "edit/editor.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool lw_piece_is_ground(const lw_draft *draft, const lw_piece *piece) {
    const char *ground = lw_registry_ruleset(lw_draft_registry(draft))->ground;
    return ground && strcmp(piece->text, ground) == 0;
}

const lw_piece *lw_piece_over_ground(const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_draft_stack(draft, cell);
    for (int i = stack.count - 1; i >= 0; i--) {
        if (!lw_piece_is_ground(draft, stack.pieces[i])) {
            return stack.pieces[i];
        }
    }
    return NULL;
}

lw_status lw_put_ground(lw_draft *draft, lw_cell cell, lw_error *error) {
    const char *ground = lw_registry_ruleset(lw_draft_registry(draft))->ground;
    return lw_draft_put_stack(draft, cell, ground, error);
}

lw_status lw_lay_piece(lw_draft *draft, lw_cell cell, const lw_piece *piece, lw_error *error) {
    lw_stack old = lw_draft_stack(draft, cell);
    const lw_piece *pieces[LW_MAX_LAYERS];
    pieces[0] = piece;
    int count = 1;
    for (int i = 0; i < old.count; i++) {
        const lw_piece *other = old.pieces[i];
        const lw_piece *lower = other->layer < piece->layer ? other : piece;
        bool is_shut_out = lower->kind->flags & LW_SOLID && !lw_is_free_map(draft);
        if (other->layer != piece->layer && !is_shut_out) {
            pieces[count++] = other;
        }
    }
    return lw_draft_set_stack(draft, cell, (lw_stack){pieces, count}, error);
}

bool lw_piece_is_sole_hero(const lw_draft *draft, const lw_piece *piece) {
    return piece && piece->kind->category == LW_ACTOR && piece->kind->role == LW_PLAYER &&
           !lw_is_free_map(draft);
}

lw_status lw_remove_heroes(lw_draft *draft, lw_error *error) {
    lw_rect map = lw_map_bounds(draft);
    LW_EACH_CELL(cell, map) {
        const lw_piece *actor = lw_draft_actor(draft, cell);
        if (lw_piece_is_sole_hero(draft, actor)) {
            LW_TRY(lw_draft_remove(draft, cell, actor->layer, error));
        }
    }
    return LW_OK;
}

int lw_kind_pair_option(const lw_kind *kind) {
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        if (kind->options[i].type == LW_OPTION_PAIR) {
            return i;
        }
    }
    return -1;
}

const char *lw_piece_pair(const lw_piece *piece) {
    int option = piece ? lw_kind_pair_option(piece->kind) : -1;
    return option >= 0 ? piece->option[option] : NULL;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

lw_status lw_pairs_collect(lw_pairs *pairs, const lw_draft *draft, lw_error *error) {
    lw_rect map = lw_map_bounds(draft);
    LW_EACH_CELL(cell, map) {
        lw_stack stack = lw_draft_stack(draft, cell);
        for (int i = 0; i < stack.count; i++) {
            const char *name = lw_piece_pair(stack.pieces[i]);
            if (name && !LW_RESERVE(pairs->names, pairs->capacity, pairs->count + 1)) {
                return lw_fail_memory(error);
            }
            if (name) {
                pairs->names[pairs->count++] = name;
            }
        }
    }
    if (pairs->count > 0) {
        qsort(pairs->names, pairs->count, sizeof *pairs->names, compare_names);
    }
    return LW_OK;
}

int lw_pairs_find(const lw_pairs *pairs, const char *name) {
    const char **found =
        pairs->count > 0 ? bsearch(&name, pairs->names, pairs->count, sizeof name, compare_names)
                         : NULL;
    while (found && found > pairs->names && strcmp(found[-1], name) == 0) {
        found--;
    }
    return found ? (int)(found - pairs->names) : -1;
}

bool lw_pairs_is_single(const lw_pairs *pairs, const char *name) {
    size_t next = (size_t)lw_pairs_find(pairs, name) + 1;
    return next == pairs->count || strcmp(pairs->names[next], name) != 0;
}

/* Adds the name of a piece that waits for its twin, or else the lowest number not in use. */
static lw_status add_pair_name(const lw_draft *draft, lw_buffer *text, lw_error *error) {
    lw_pairs pairs = {0};
    lw_status status = lw_pairs_collect(&pairs, draft, error);
    const char *name = NULL;
    for (size_t i = 0; status == LW_OK && i < pairs.count && !name; i++) {
        name = lw_pairs_is_single(&pairs, pairs.names[i]) ? pairs.names[i] : NULL;
    }
    char number[16];
    for (int next = 1; status == LW_OK && !name; next++) {
        snprintf(number, sizeof number, "%d", next);
        name = lw_pairs_find(&pairs, number) < 0 ? number : NULL;
    }
    lw_buffer_text(text, name ? name : "");
    free(pairs.names);
    return status;
}

static const char *first_value(const lw_option *option) {
    static const char *const by_type[] = {
        [LW_OPTION_DIRECTION] = "right", [LW_OPTION_NUMBER] = "1",
        [LW_OPTION_CHANNEL] = "a",       [LW_OPTION_PATTERN] = "01",
        [LW_OPTION_LOOP] = "right,left", [LW_OPTION_COLOUR] = "red",
    };
    return option->type == LW_OPTION_CHOICE ? option->choices[0] : by_type[option->type];
}

static bool gives_option(lw_span text, const char *option) {
    for (lw_span word, name, value; lw_next_word(&text, &word);) {
        if (lw_span_split(word, '=', &name, &value) && lw_span_is(name, option)) {
            return true;
        }
    }
    return false;
}

/* Reads the buffer's text, and empties it. */
static lw_status take_piece(lw_draft *draft, lw_buffer *buffer, const lw_piece **piece,
                            lw_error *error) {
    char *text = lw_buffer_take(buffer);
    lw_status status = text ? lw_draft_piece(draft, text, piece, error) : lw_fail_memory(error);
    free(text);
    return status;
}

lw_status lw_complete_piece(lw_draft *draft, const char *text, const lw_piece **piece,
                            lw_error *error) {
    lw_span rest = lw_span_of(text);
    lw_span word = {"", 0};
    lw_next_word(&rest, &word);
    char name[64];
    snprintf(name, sizeof name, "%.*s", LW_SHOWN(word));
    const lw_kind *kind = lw_registry_find(lw_draft_registry(draft), name);

    lw_buffer whole = {0};
    lw_buffer_text(&whole, text);
    for (int i = 0; kind && i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        const lw_option *option = &kind->options[i];
        if (option->fallback || gives_option(rest, option->name)) {
            continue;
        }
        lw_buffer_format(&whole, " %s=", option->name);
        if (option->type != LW_OPTION_PAIR) {
            lw_buffer_text(&whole, first_value(option));
        } else if (add_pair_name(draft, &whole, error) != LW_OK) {
            whole.failed = true;
        }
    }
    return take_piece(draft, &whole, piece, error);
}

lw_status lw_change_option(lw_draft *draft, lw_cell cell, int layer, const char *option,
                           const char *value, lw_error *error) {
    const lw_piece *old = lw_draft_piece_on(draft, cell, layer);
    if (!old) {
        return lw_fail(error, LW_E_ARGUMENT, "there is nothing on layer %d at %d,%d", layer, cell.x,
                       cell.y);
    }
    lw_buffer text = {0};
    lw_buffer_text(&text, old->kind->name);
    for (int i = 0; i < LW_MAX_OPTIONS && old->kind->options[i].name; i++) {
        const char *name = old->kind->options[i].name;
        if (*old->option[i] && !lw_span_is(lw_span_of(option), name)) {
            lw_buffer_format(&text, " %s=%s", name, old->option[i]);
        }
    }
    if (*value) {
        lw_buffer_format(&text, " %s=%s", option, value);
    }
    const lw_piece *changed;
    LW_TRY(take_piece(draft, &text, &changed, error));
    return lw_draft_put_piece(draft, cell, changed->text, error);
}

lw_status lw_editor_set_option(lw_editor *editor, lw_cell cell, int layer, const char *option,
                               const char *value, lw_error *error) {
    lw_canvas canvas;
    LW_TRY(lw_edit_begin(editor, &canvas, error));
    lw_status status = lw_change_option(canvas.draft, cell, layer, option, value, error);
    return lw_edit_end(editor, &canvas, "option", status, error);
}

lw_status lw_editor_brush(lw_editor *editor, const char *text, const lw_piece **piece,
                          lw_error *error) {
    return lw_complete_piece(lw_editor_canvas(editor)->draft, text, piece, error);
}
