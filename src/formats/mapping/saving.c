#include "formats/mapping/saving.h"

#include "formats/mapping/keys.h"

#include <stdlib.h>
#include <string.h>

typedef struct extent {
    int top, right, bottom; /* the last two are one past the last cell that is not void */
} extent;

static extent extent_of(const lw_draft *draft) {
    extent box = {0};
    int width = lw_draft_width(draft);
    for (int y = 0; y < lw_draft_height(draft); y++) {
        int end = width;
        while (end > 0 && !lw_draft_tile(draft, lw_cell_at(end - 1, y))) {
            end--;
        }
        if (end) {
            box = (extent){box.bottom ? box.top : y, LW_MAX(box.right, end), y + 1};
        }
    }
    return box;
}

lw_status lw_restore_margins(const lw_draft *draft, const lw_draft *previous, lw_draft **copy,
                             lw_error *error) {
    *copy = lw_draft_copy(draft);
    if (!*copy) {
        return lw_fail_memory(error);
    }
    extent old = extent_of(previous);
    if (lw_draft_width(draft) != old.right || lw_draft_height(draft) != old.bottom - old.top) {
        return LW_OK;
    }
    return lw_draft_resize(*copy, lw_draft_width(previous), lw_draft_height(previous), 0, old.top,
                           error);
}

static int pair_option(const lw_piece *piece) {
    for (int i = 0; piece && piece->kind && i < LW_MAX_OPTIONS; i++) {
        if (piece->kind->options[i].name && piece->kind->options[i].type == LW_OPTION_PAIR) {
            return i;
        }
    }
    return -1;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct lw_link_end *)a)->name, ((const struct lw_link_end *)b)->name);
}

lw_status lw_links_find(const lw_draft *draft, lw_links *pairs, lw_error *error) {
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            const lw_piece *tile = lw_draft_tile(draft, lw_cell_at(x, y));
            int option = pair_option(tile);
            if (option < 0) {
                continue;
            }
            if (!LW_RESERVE(pairs->items, pairs->capacity, pairs->count + 1)) {
                return lw_fail_memory(error);
            }
            pairs->items[pairs->count++] =
                (struct lw_link_end){tile->option[option], lw_cell_at(x, y)};
        }
    }
    if (pairs->count) {
        qsort(pairs->items, pairs->count, sizeof *pairs->items, by_name);
    }
    return LW_OK;
}

lw_cell lw_links_partner(const lw_links *pairs, const lw_draft *draft, lw_cell cell) {
    const lw_piece *tile = lw_draft_tile(draft, cell);
    int option = pair_option(tile);
    if (option < 0 || !pairs->count) {
        return LW_NOWHERE;
    }
    struct lw_link_end key = {tile->option[option], cell};
    const struct lw_link_end *found =
        bsearch(&key, pairs->items, pairs->count, sizeof key, by_name);
    size_t at = found ? (size_t)(found - pairs->items) : 0;
    for (size_t i = at - (at > 0); i <= at + 1 && i < pairs->count; i++) {
        if (by_name(&key, &pairs->items[i]) == 0 && !lw_same_cell(pairs->items[i].cell, cell)) {
            return pairs->items[i].cell;
        }
    }
    return LW_NOWHERE;
}

/* Pairs that a file links by cell have no names of their own, so only the link must survive. */
static bool same_link(const lw_draft *drafts[2], const lw_links pairs[2], lw_cell cell) {
    const lw_piece *a = lw_draft_tile(drafts[0], cell);
    const lw_piece *b = lw_draft_tile(drafts[1], cell);
    lw_cell partner = lw_links_partner(&pairs[0], drafts[0], cell);
    if (partner.x < 0 || !b || a->kind != b->kind) {
        return false;
    }
    for (int i = 0; i < LW_MAX_OPTIONS && a->kind->options[i].name; i++) {
        if (i != pair_option(a) && strcmp(a->option[i], b->option[i]) != 0) {
            return false;
        }
    }
    return lw_same_cell(partner, lw_links_partner(&pairs[1], drafts[1], cell));
}

static lw_status compare_maps(const lw_draft *drafts[2], lw_links pairs[2], lw_error *error) {
    LW_TRY(lw_links_find(drafts[0], &pairs[0], error));
    LW_TRY(lw_links_find(drafts[1], &pairs[1], error));
    int width = LW_MAX(lw_draft_width(drafts[0]), lw_draft_width(drafts[1]));
    int height = LW_MAX(lw_draft_height(drafts[0]), lw_draft_height(drafts[1]));
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            lw_stamp wanted = lw_stamp_at(drafts[0], lw_cell_at(x, y));
            lw_stamp got = lw_stamp_at(drafts[1], lw_cell_at(x, y));
            bool same_actor = lw_same_piece(wanted.actor, got.actor);
            if (!same_actor || !(lw_same_piece(wanted.tile, got.tile) ||
                                 same_link(drafts, pairs, lw_cell_at(x, y)))) {
                return lw_fail(error, LW_E_UNSUPPORTED,
                               "this file has no way to hold '%s' at (%d, %d), so it was left as "
                               "it is; save the level under another name",
                               (!same_actor && wanted.actor ? wanted.actor : wanted.tile)->text, x,
                               y);
            }
        }
    }
    return LW_OK;
}

static lw_status compare_keys(const lw_draft *wanted, const lw_draft *got, lw_error *error) {
    for (int i = 0; lw_key_at(i); i++) {
        char *values = lw_key_values(wanted, lw_key_at(i));
        if (!values) {
            return lw_fail_memory(error);
        }
        bool same = lw_key_holds(got, lw_key_at(i), values);
        free(values);
        if (!same) {
            return lw_fail(error, LW_E_UNSUPPORTED,
                           "this file has no way to hold the level's '%s', so it was left as it "
                           "is; give it a property in the mapping, as in '%s: {property}'",
                           lw_key_at(i), lw_key_at(i));
        }
    }
    return LW_OK;
}

lw_status lw_check_saved(lw_reader *read, const lw_source *previous, lw_buffer *written,
                         const lw_draft *wanted, char **text, lw_error *error) {
    if (written->failed) {
        return lw_fail_memory(error);
    }
    lw_source source = *previous;
    source.bytes = written->text;
    source.size = written->size;
    lw_draft *got = NULL;
    LW_TRY(lw_locate(read(&source, &got, error), error, 0, 0));
    lw_links pairs[2] = {{0}, {0}};
    lw_status status = compare_maps((const lw_draft *[]){wanted, got}, pairs, error);
    status = status == LW_OK ? compare_keys(wanted, got, error) : status;
    free(pairs[0].items);
    free(pairs[1].items);
    lw_draft_destroy(got);
    if (status == LW_OK) {
        *text = lw_buffer_take(written);
    }
    return status;
}
