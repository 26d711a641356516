#include "formats/mapping/saving.h"

#include "formats/mapping/keys.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_LANDMARKS = 1024, FEWEST_LANDMARKS = 8, COMPARISONS = 1 << 23, SLACK = 4 };

typedef struct extent {
    int left, top, right, bottom; /* the last two are one past the last cell that is not void */
} extent;

static extent extent_of(const lw_draft *draft) {
    extent box = {0};
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            if (lw_draft_stack(draft, lw_cell_at(x, y)).count) {
                box = box.bottom
                          ? (extent){LW_MIN(box.left, x), box.top, LW_MAX(box.right, x + 1), y + 1}
                          : (extent){x, y, x + 1, y + 1};
            }
        }
    }
    return box;
}

static bool same_stack(lw_stack a, lw_stack b) {
    bool same = a.count == b.count;
    for (int i = 0; same && i < a.count; i++) {
        same = lw_same_piece(a.pieces[i], b.pieces[i]);
    }
    return same;
}

typedef struct landmarks {
    struct landmark {
        lw_cell cell;
        lw_stack stack;
        double weight;
    } items[MOST_LANDMARKS];
    size_t count;
} landmarks;

/* Samples as many cells of each different stack. A rare one says more about where the map is. */
static lw_status find_landmarks(const lw_draft *draft, size_t most, landmarks *found,
                                lw_error *error) {

    size_t *seen = calloc(draft->symbol_count, sizeof *seen);
    if (!seen) {
        return lw_fail_memory(error);
    }
    size_t share = most / draft->symbol_count + 1;
    for (int at = 0; at < draft->width * draft->height && found->count < most; at++) {
        const lw_symbol *symbol = &draft->symbols[draft->cells[at]];
        size_t stride = symbol->uses / share + 1;
        if (symbol->stack.count && seen[draft->cells[at]]++ % stride == 0) {
            found->items[found->count++] =
                (struct landmark){lw_cell_at(at % draft->width, at / draft->width), symbol->stack,
                                  (double)stride * (1 + 2.0 / (double)symbol->uses)};
        }
    }
    free(seen);
    return LW_OK;
}

static double overlap(const lw_draft *draft, const landmarks *marks, int dx, int dy) {
    double score = 0;
    for (const struct landmark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        lw_stack there = lw_draft_stack(draft, lw_cell_at(mark->cell.x + dx, mark->cell.y + dy));
        score += same_stack(mark->stack, there) ? mark->weight : 0;
    }
    return score;
}

/* Where the corner of `frame`, a part of `previous`, is in the draft. Ties go to the least move. A
 * map may also have grown on one side and shrunk on the other, but that takes far better evidence.
 */
static lw_status find_corner(const lw_draft *draft, const lw_draft *previous, extent frame,
                             lw_cell *corner, lw_error *error) {
    int wider = lw_draft_width(draft) - frame.right;
    int taller = lw_draft_height(draft) - (frame.bottom - frame.top);
    size_t choices = (size_t)(abs(wider) + 2 * SLACK + 1) * (size_t)(abs(taller) + 2 * SLACK + 1);
    size_t most = LW_MAX(FEWEST_LANDMARKS, LW_MIN(MOST_LANDMARKS, COMPARISONS / choices));
    landmarks marks;
    marks.count = 0;
    LW_TRY(find_landmarks(previous, most, &marks, error));
    double best = overlap(draft, &marks, 0, -frame.top);
    *corner = lw_cell_at(0, 0);
    for (int down = -SLACK; down <= abs(taller) + SLACK; down++) {
        for (int across = -SLACK; across <= abs(wider) + SLACK; across++) {
            lw_cell tried = lw_cell_at(wider < 0 ? -across : across, taller < 0 ? -down : down);
            bool is_plain = down >= 0 && down <= abs(taller) && across >= 0 && across <= abs(wider);
            double score = overlap(draft, &marks, tried.x, tried.y - frame.top);
            score = is_plain ? score : 0.8 * score - 6;
            *corner = score > best ? tried : *corner;
            best = LW_MAX(best, score);
        }
    }
    return LW_OK;
}

lw_status lw_align_draft(const lw_draft *draft, const lw_draft *previous, lw_draft **copy,
                         lw_cell *shift, lw_error *error) {
    int width = lw_draft_width(draft);
    int height = lw_draft_height(draft);
    extent whole = {0, 0, lw_draft_width(previous), lw_draft_height(previous)};
    extent own = extent_of(draft);
    extent frame = extent_of(previous);
    bool is_trimmed =
        !own.top && own.right == width && own.bottom == height && (frame.bottom || !height);
    frame = is_trimmed ? frame : whole;
    lw_cell corner;
    LW_TRY(find_corner(draft, previous, frame, &corner, error));
    /* A side that had a margin stays where it was, unless the level has grown past it. */
    int above = frame.top ? LW_MAX(0, frame.top - corner.y) : 0;
    *shift = lw_cell_at(corner.x, corner.y + above - frame.top);
    width = LW_MAX(width, frame.right < whole.right ? whole.right + shift->x : 0);
    height = LW_MAX(height + above, frame.bottom < whole.bottom ? whole.bottom + shift->y : 0);
    *copy = lw_draft_copy(draft);
    return *copy ? lw_draft_resize(*copy, width, height, 0, above, error) : lw_fail_memory(error);
}

lw_status lw_text_to_remember(const lw_draft *draft, const lw_draft *previous, char **text,
                              lw_error *error) {
    char *old = lw_draft_write_plain(previous);
    *text = old ? lw_draft_write_plain(draft) : NULL;
    lw_status status = *text ? LW_OK : lw_fail_memory(error);
    if (*text && strcmp(*text, old) == 0) {
        free(*text);
        *text = NULL;
    }
    free(old);
    return status;
}

/* The name of the pair that a piece is one end of, or NULL. */
static const char *pair_of(const lw_piece *piece) {
    for (int i = 0; piece->kind && i < LW_MAX_OPTIONS && piece->kind->options[i].name; i++) {
        if (piece->kind->options[i].type == LW_OPTION_PAIR) {
            return piece->option[i];
        }
    }
    return NULL;
}

static const char *pair_at(const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_draft_stack(draft, cell);
    const char *name = NULL;
    for (int i = 0; !name && i < stack.count; i++) {
        name = pair_of(stack.pieces[i]);
    }
    return name;
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const struct lw_link_end *)a)->name, ((const struct lw_link_end *)b)->name);
}

lw_status lw_links_find(const lw_draft *draft, lw_links *pairs, lw_error *error) {
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            const char *name = pair_at(draft, lw_cell_at(x, y));
            if (!name) {
                continue;
            }
            if (!LW_RESERVE(pairs->items, pairs->capacity, pairs->count + 1)) {
                return lw_fail_memory(error);
            }
            pairs->items[pairs->count++] = (struct lw_link_end){name, lw_cell_at(x, y)};
        }
    }
    if (pairs->count) {
        qsort(pairs->items, pairs->count, sizeof *pairs->items, by_name);
    }
    return LW_OK;
}

lw_cell lw_links_partner(const lw_links *pairs, const lw_draft *draft, lw_cell cell) {
    struct lw_link_end key = {pair_at(draft, cell), cell};
    if (!key.name || !pairs->count) {
        return LW_NOWHERE;
    }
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

/* The level that was to be saved, and the one that was read back. */
typedef struct comparison {
    const lw_draft *wanted, *got;
    lw_cell offset; /* from a cell of the first to the same of the second */
    lw_links pairs[2];
    /* Channels that references make have no names of their own, so only their members count. */
    struct renaming {
        const char *wanted, *got;
    } * channels;
    size_t channel_count, channel_capacity;
} comparison;

static lw_cell moved(const comparison *both, lw_cell cell) {
    return lw_cell_at(cell.x + both->offset.x, cell.y + both->offset.y);
}

static lw_status compare_channels(comparison *both, struct renaming names) {
    for (size_t i = 0; i < both->channel_count; i++) {
        bool has_wanted = strcmp(both->channels[i].wanted, names.wanted) == 0;
        bool has_got = strcmp(both->channels[i].got, names.got) == 0;
        if (has_wanted || has_got) {
            return has_wanted && has_got ? LW_OK : LW_NO;
        }
    }
    if (!LW_RESERVE(both->channels, both->channel_capacity, both->channel_count + 1)) {
        return LW_STOPPED;
    }
    both->channels[both->channel_count++] = names;
    return LW_OK;
}

static lw_status compare_pieces(comparison *both, lw_cell cell, const lw_piece *a,
                                const lw_piece *b) {
    if (!b || a->kind != b->kind) {
        return LW_NO;
    }
    for (int i = 0; a->kind && i < LW_MAX_OPTIONS && a->option[i]; i++) {
        lw_option_type type = a->kind->options[i].type;
        if (type == LW_OPTION_CHANNEL) {
            LW_TRY(compare_channels(both, (struct renaming){a->option[i], b->option[i]}));
        } else if (strcmp(a->option[i], b->option[i]) != 0) {
            /* Nor have pairs that a file links by cell. */
            lw_cell partner = lw_links_partner(&both->pairs[0], both->wanted, cell);
            if (type != LW_OPTION_PAIR || partner.x < 0 ||
                !lw_same_cell(moved(both, partner),
                              lw_links_partner(&both->pairs[1], both->got, moved(both, cell)))) {
                return LW_NO;
            }
        }
    }
    return LW_OK;
}

static lw_status compare_cells(comparison *both, lw_cell cell, lw_error *error) {
    lw_stack wanted = lw_stack_or_void(both->wanted, cell);
    for (int i = wanted.count; i-- > 0;) {
        const lw_piece *piece = wanted.pieces[i];
        lw_status status = compare_pieces(
            both, cell, piece, lw_piece_or_void(both->got, moved(both, cell), piece->layer));
        if (status == LW_STOPPED) {
            return lw_fail_memory(error);
        }
        if (status == LW_NO ||
            (!i && wanted.count != lw_stack_or_void(both->got, moved(both, cell)).count)) {
            return lw_fail(error, LW_E_UNSUPPORTED,
                           "this file has no way to hold '%s' at (%d, %d), so it was left as "
                           "it is; save the level under another name",
                           piece->text, cell.x, cell.y);
        }
    }
    return LW_OK;
}

static lw_status compare_maps(comparison *both, lw_error *error) {
    LW_TRY(lw_links_find(both->wanted, &both->pairs[0], error));
    LW_TRY(lw_links_find(both->got, &both->pairs[1], error));
    int width = LW_MAX(lw_draft_width(both->wanted), lw_draft_width(both->got) - both->offset.x);
    int height = LW_MAX(lw_draft_height(both->wanted), lw_draft_height(both->got) - both->offset.y);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            LW_TRY(compare_cells(both, lw_cell_at(x, y), error));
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

static lw_status line_up(comparison *both, lw_error *error) {
    extent from = extent_of(both->wanted);
    extent to = extent_of(both->got);
    both->offset = lw_cell_at(to.left - from.left, to.top - from.top);
    if (to.right - to.left < from.right - from.left ||
        to.bottom - to.top < from.bottom - from.top) {
        return lw_fail(error, LW_E_UNSUPPORTED,
                       "this file's map ends where its pieces do, so it cannot have a bare row or "
                       "column at its edge, and was left as it is; put a piece there");
    }
    return LW_OK;
}

lw_status lw_check_saved(lw_reader *read, const lw_source *previous, lw_buffer *written,
                         const lw_draft *wanted, bool is_unbounded, char **text, lw_error *error) {
    if (written->failed) {
        return lw_fail_memory(error);
    }
    lw_source source = *previous;
    source.bytes = written->text;
    source.size = written->size;
    source.files.note = NULL;
    source.files.unmatched_rule = NULL;
    lw_draft *got = NULL;
    lw_status status = lw_locate(read(&source, NULL, &got, error), error, 0, 0);
    LW_TRY(lw_explain(status, error, "the file was left as it is, since it would not read back"));
    comparison both = {.wanted = wanted, .got = got};
    status = is_unbounded ? line_up(&both, error) : LW_OK;
    status = status == LW_OK ? compare_maps(&both, error) : status;
    status = status == LW_OK ? compare_keys(wanted, got, error) : status;
    free(both.pairs[0].items);
    free(both.pairs[1].items);
    free(both.channels);
    lw_draft_destroy(got);
    if (status == LW_OK) {
        *text = lw_buffer_take(written);
    }
    return status;
}
