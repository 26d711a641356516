#include "formats/mapping/import.h"

#include "base/hash.h"
#include "formats/mapping/keys.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_NOTES = 40, NOTE_SIZE = 400 };

typedef struct lw_note {
    const char *format;
    char subject[64], text[NOTE_SIZE];
    size_t count;
    uint64_t last; /* the hash of the latest text, since one thing may be looked at many times */
} lw_note;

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

lw_status lw_import_start(lw_import *import, const lw_mapping *mapping, const char *remembered) {
    const lw_registry *registry = import->source->registry;
    /* Remembered text that no longer reads costs only its comments, so it is passed over. */
    if (remembered && *remembered &&
        lw_draft_read(registry, remembered, strlen(remembered), &import->draft, NULL) ==
            LW_STOPPED) {
        return lw_fail_memory(import->error);
    }
    import->mapping = mapping;
    import->draft = import->draft ? import->draft : lw_draft_create(registry);
    import->layer_count = lw_registry_layer_count(registry);
    import->planes = calloc((size_t)import->layer_count, sizeof(lw_painted *));
    import->matched = calloc((size_t)mapping->rule_count + 1, sizeof *import->matched);
    if (!import->draft || !import->planes || !import->matched) {
        return lw_fail_memory(import->error);
    }
    forget_lines(import->draft);
    import->fill = import->ground = &lw_void_piece;
    const char *ground = lw_registry_ruleset(registry)->ground;
    return ground ? lw_draft_piece(import->draft, ground, &import->ground, import->error) : LW_OK;
}

static void empty_planes(lw_import *import) {
    for (int layer = 0; import->planes && layer < import->layer_count; layer++) {
        free(import->planes[layer]);
        import->planes[layer] = NULL;
    }
}

void lw_import_release(lw_import *import) {
    lw_draft_destroy(import->draft);
    empty_planes(import);
    free((void *)import->planes);
    free(import->matched);
    free(import->notes);
    free(import->references.items);
    *import = (lw_import){0};
}

lw_draft *lw_import_take(lw_import *import) {
    lw_draft *draft = import->draft;
    import->draft = NULL;
    return draft;
}

const lw_mapping_rule *lw_import_rule(lw_import *import, const lw_mapping_layer *layer,
                                      const lw_names *names) {
    const lw_mapping_rule *rule = lw_rule_find(import->mapping, layer, names);
    rule = rule || !layer ? rule : layer->fallback;
    if (rule) {
        import->matched[rule->index] = true;
    }
    return rule;
}

void lw_import_note(lw_import *import, const char *subject, const char *format, ...) {
    lw_note note = {format, .count = 1};
    snprintf(note.subject, sizeof note.subject, "%s", subject ? subject : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(note.text, sizeof note.text, format, arguments);
    va_end(arguments);
    note.last = lw_hash(note.text, strlen(note.text));
    for (size_t i = 0; i < import->note_count; i++) {
        lw_note *known = &import->notes[i];
        if (known->format == format &&
            (import->note_count >= MOST_NOTES || strcmp(known->subject, note.subject) == 0)) {
            known->count += known->last != note.last;
            known->last = note.last;
            return;
        }
    }
    if (LW_RESERVE(import->notes, import->note_capacity, import->note_count + 1)) {
        import->notes[import->note_count++] = note;
    } else {
        import->failed = true;
    }
}

lw_status lw_import_size(lw_import *import, int64_t width, int64_t height) {
    if (width < 0 || height < 0 || width > LW_MAX_SIDE || height > LW_MAX_SIDE) {
        return lw_fail(import->error, width < 0 || height < 0 ? LW_E_BAD_VALUE : LW_E_TOO_LARGE,
                       "the map is %lld by %lld cells; a side may be from 0 to %d",
                       (long long)width, (long long)height, LW_MAX_SIDE);
    }
    empty_planes(import);
    import->width = (int)width;
    import->height = (int)height;
    return LW_OK;
}

static bool is_inside(const lw_import *import, int64_t x, int64_t y) {
    return x >= 0 && y >= 0 && x < import->width && y < import->height;
}

const lw_piece *lw_import_painted(const lw_import *import, int64_t x, int64_t y, int layer) {
    const lw_painted *plane = import->planes[layer];
    return plane && is_inside(import, x, y) ? plane[y * import->width + x].piece : NULL;
}

static lw_status set(lw_import *import, lw_cell cell, const lw_piece *piece, int source) {
    lw_painted **plane = &import->planes[piece->layer];
    if (!*plane && !(*plane = calloc((size_t)import->width * import->height, sizeof **plane))) {
        return lw_fail_memory(import->error);
    }
    (*plane)[cell.y * import->width + cell.x] = (lw_painted){piece, source};
    return LW_OK;
}

static bool is_solid(const lw_piece *piece) {
    return lw_piece_is(piece, LW_TILE) && piece->kind && piece->kind->flags & LW_SOLID;
}

static bool may_cover(const lw_import *import, const lw_painted *old, lw_paint_source source) {
    lw_overlap overlap = import->mapping->overlap;
    return overlap ? overlap == LW_OVERLAP_COVER : source.covers && source.number != old->source;
}

/* Whether we wrote the file from a level that has both on the cell. */
static bool is_meant(const lw_import *import, lw_cell cell, const lw_piece *a, const lw_piece *b) {
    return lw_draft_piece_on(import->draft, cell, a->layer) == a &&
           lw_draft_piece_on(import->draft, cell, b->layer) == b;
}

/* An item is not on a wall's layer, but a wall hides it, and it cuts into a wall. */
static bool hides(const lw_import *import, lw_cell cell, const lw_piece *old,
                  const lw_piece *piece) {
    bool is_item_and_wall =
        (lw_piece_is(piece, LW_ITEM) && is_solid(old)) ||
        (lw_piece_is(old, LW_ITEM) && (is_solid(piece) || piece == &lw_void_piece));
    return is_item_and_wall && !is_meant(import, cell, old, piece);
}

static void note_covered(lw_import *import, lw_cell cell, const lw_piece *old,
                         const lw_piece *piece) {
    lw_import_note(import, old->kind->name,
                   "'%s' covers '%s' at (%d, %d), so the level is without it; remove one of them%s",
                   piece->text, old->text, cell.x, cell.y,
                   import->mapping->overlap ? "" : ", or say 'overlap: refuse' in a mapping");
}

/* Takes `old` off the cell if `piece` cannot share it. */
static lw_status make_room(lw_import *import, lw_cell cell, lw_painted *old, const lw_piece *piece,
                           lw_paint_source source) {
    if (!old->piece || old->piece == import->ground || old->piece == &lw_void_piece) {
        return LW_OK;
    }
    bool covers = may_cover(import, old, source) && !lw_piece_is(piece, LW_ACTOR);
    /* A tile may be drawn twice, and so may an item by two layers. */
    bool is_repeat =
        old->piece == piece && (lw_piece_is(piece, LW_TILE) ||
                                (lw_piece_is(piece, LW_ITEM) && old->source != source.number));
    if (old->piece->layer == piece->layer ? is_repeat
                                          : !covers || !hides(import, cell, old->piece, piece)) {
        return LW_OK;
    }
    if (!covers && !import->survey) {
        return lw_fail(import->error, LW_E_DUPLICATE, "'%s' and '%s' are both at (%d, %d); %s",
                       old->piece->text, piece->text, cell.x, cell.y,
                       lw_piece_is(piece, LW_ACTOR)
                           ? "a cell holds one actor"
                           : "they cannot share a cell, so remove one, or let the upper one win "
                             "with 'overlap: cover' in a mapping");
    }
    note_covered(import, cell, old->piece, piece);
    old->piece = NULL;
    return LW_OK;
}

static lw_status paint_piece(lw_import *import, lw_cell cell, const lw_piece *piece,
                             lw_paint_source source) {
    const lw_piece *there = lw_import_painted(import, cell.x, cell.y, piece->layer);
    if (piece == import->ground && there && there != &lw_void_piece) {
        if (is_solid(there) && source.covers && !import->mapping->overlap) {
            lw_import_note(import, NULL,
                           "'%s' is drawn over '%s' at (%d, %d), and covers nothing; remove the "
                           "'%s' if the cell is open",
                           piece->text, there->text, cell.x, cell.y, there->text);
        }
        return LW_OK;
    }
    for (int layer = 0; layer < import->layer_count; layer++) {
        lw_painted *plane = import->planes[layer];
        LW_TRY(plane
                   ? make_room(import, cell, &plane[cell.y * import->width + cell.x], piece, source)
                   : LW_OK);
    }
    return set(import, cell, piece, source.number);
}

lw_status lw_import_paint(lw_import *import, int64_t x, int64_t y, lw_stamp stamp,
                          lw_paint_source source) {
    for (int i = 0; i < stamp.count; i++) {
        const lw_piece *piece = stamp.pieces[i];
        if (is_inside(import, x, y)) {
            LW_TRY(paint_piece(import, lw_cell_at((int)x, (int)y), piece, source));
        } else if (!import->survey) {
            return lw_fail(import->error, LW_E_BAD_VALUE,
                           "'%s' at (%lld, %lld) is outside the map, which is %d by %d",
                           lw_stamp_top(stamp)->text, (long long)x, (long long)y, import->width,
                           import->height);
        }
    }
    return LW_OK;
}

/* An actor stands on the fill, but a cell with an item is not empty. Nothing stands on void. */
static const lw_piece *settle(const lw_import *import, const lw_piece *bottom, bool has_item,
                              bool has_more) {
    bottom = bottom ? bottom : has_item ? import->ground : import->fill;
    return bottom == &lw_void_piece && has_more ? import->ground : bottom;
}

const lw_piece *lw_import_under(const lw_import *import, lw_stamp stamp) {
    const lw_piece *bottom = lw_stamp_on(stamp, import->ground->layer);
    return settle(import, bottom, stamp.count && !lw_piece_is(stamp.pieces[0], LW_ACTOR),
                  stamp.count > (bottom != NULL));
}

/* The pieces of a cell as the draft will have them, with lw_void_piece for void. */
static int settled_stack(const lw_import *import, lw_cell cell, const lw_piece **pieces) {
    int count = 1;
    bool has_item = false;
    for (int layer = 0; layer < import->layer_count; layer++) {
        const lw_piece *piece = lw_import_painted(import, cell.x, cell.y, layer);
        if (piece && layer != import->ground->layer) {
            pieces[count++] = piece;
            has_item |= !lw_piece_is(piece, LW_ACTOR);
        }
    }
    pieces[0] = settle(import, lw_import_painted(import, cell.x, cell.y, import->ground->layer),
                       has_item, count > 1);
    if (import->mapping->overlap == LW_OVERLAP_COVER && is_solid(pieces[0]) &&
        lw_piece_is(pieces[count - 1], LW_ACTOR)) {
        pieces[0] = import->ground;
    }
    return count;
}

/* Nothing can reach an actor in a wall, which is seldom what its game makes of the two. */
static lw_status check_footing(lw_import *import, lw_cell cell, const lw_piece *top) {
    const lw_piece *wall = lw_piece_is(top, LW_ACTOR)
                               ? lw_import_painted(import, cell.x, cell.y, import->ground->layer)
                               : NULL;
    lw_overlap overlap = import->mapping->overlap;
    if (!wall || !is_solid(wall)) {
        return LW_OK;
    }
    if (overlap == LW_OVERLAP_COVER) {
        note_covered(import, cell, wall, top);
        return LW_OK;
    }
    if (is_meant(import, cell, wall, top)) {
        return LW_OK;
    }
    static const char doubt[] = "'%s' is inside '%s' at (%d, %d); move it, or leave the wall out "
                                "with 'overlap: cover' in a mapping";
    if (overlap || import->refuses_actors_in_walls) {
        return lw_fail(import->error, LW_E_DUPLICATE, doubt, top->text, wall->text, cell.x, cell.y);
    }
    lw_import_note(import, NULL, doubt, top->text, wall->text, cell.x, cell.y);
    return LW_OK;
}

static void tell_unmatched(const lw_import *import, const lw_mapping_rule *first) {
    const lw_files *host = &import->source->files;
    for (const lw_mapping_rule *rule = first; rule; rule = rule->next) {
        if (!import->matched[rule->index]) {
            host->unmatched_rule(host->user, rule->name, rule->line);
        }
    }
}

static void tell(const lw_import *import) {
    for (size_t i = 0; i < import->note_count; i++) {
        const lw_note *note = &import->notes[i];
        lw_source_note(import->source, note->count > 1 ? "%s (and %zu more like it)" : "%s",
                       note->text, note->count - 1);
    }
    const lw_files *host = &import->source->files;
    if (!host->unmatched_rule || import->mapping != import->source->mapping) {
        return;
    }
    for (const lw_setting *key = import->mapping->keys; key; key = key->next) {
        tell_unmatched(import, key->use);
    }
    tell_unmatched(import, import->mapping->rules);
    for (const lw_mapping_layer *layer = import->mapping->layers; layer; layer = layer->next) {
        tell_unmatched(import, layer->layout == LW_LAYOUT_CELLS ? NULL : layer->rules);
    }
    host->unmatched_rule(host->user, NULL, 0);
}

lw_status lw_import_finish(lw_import *import) {
    lw_draft *draft = import->draft;
    if (!import->survey &&
        (lw_draft_width(draft) != import->width || lw_draft_height(draft) != import->height)) {
        LW_TRY(lw_draft_resize(draft, import->width, import->height, 0, 0, import->error));
    }
    const lw_piece *pieces[LW_MAX_LAYERS + 1];
    for (int y = 0; !import->survey && y < import->height; y++) {
        for (int x = 0; x < import->width; x++) {
            int count = settled_stack(import, lw_cell_at(x, y), pieces);
            LW_TRY(check_footing(import, lw_cell_at(x, y), pieces[count - 1]));
            int voids = pieces[0] == &lw_void_piece;
            LW_TRY(lw_draft_set_stack(draft, lw_cell_at(x, y),
                                      (lw_stack){pieces + voids, count - voids}, import->error));
        }
    }
    const char *key = NULL;
    LW_TRY(import->has_keys_by_name && !import->survey ? lw_key_to_blame(draft, &key, import->error)
                                                       : LW_OK);
    if (key) {
        lw_import_note(import, NULL,
                       "the level's property '%s' is read as the key of that name; if it means "
                       "something else, a bare '%s:' line in a mapping leaves it out",
                       key, key);
    }
    if (!import->survey) {
        tell(import);
    }
    return import->failed ? lw_fail_memory(import->error) : LW_OK;
}

static bool same_but_for_actors(lw_stack a, lw_stack b) {
    for (int i = 0;; i++) {
        const lw_piece *first =
            i < a.count && !lw_piece_is(a.pieces[i], LW_ACTOR) ? a.pieces[i] : NULL;
        const lw_piece *other =
            i < b.count && !lw_piece_is(b.pieces[i], LW_ACTOR) ? b.pieces[i] : NULL;
        if (!first || !lw_same_piece(first, other)) {
            return first == other;
        }
    }
}

static bool has_actor(const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_stack_or_void(draft, cell);
    return lw_piece_is(stack.pieces[stack.count - 1], LW_ACTOR);
}

/* Whether this is a wall that an actor covered, and the actor has left. */
static bool is_uncovered(const lw_import *import, lw_cell was, const lw_draft *target, lw_cell cell,
                         const lw_piece *piece) {
    return is_solid(piece) && has_actor(import->draft, was) && !has_actor(target, cell);
}

bool lw_import_keeps(const lw_import *import, lw_cell was, const lw_draft *target, lw_cell cell,
                     lw_stamp stamp) {
    if (stamp.count && (cell.x < 0 || cell.y < 0 || cell.x >= lw_draft_width(target) ||
                        cell.y >= lw_draft_height(target))) {
        return false;
    }
    for (int i = 0; i < stamp.count; i++) {
        const lw_piece *piece = stamp.pieces[i];
        const lw_piece *wanted = lw_piece_or_void(target, cell, piece->layer);
        /* A piece that another one covers stays for as long as that one does. */
        bool stays =
            lw_same_piece(piece, wanted) ||
            (piece == import->ground
                 ? lw_same_piece(lw_piece_or_void(import->draft, was, piece->layer), wanted)
                 : !lw_piece_is(piece, LW_ACTOR) &&
                       !is_uncovered(import, was, target, cell, piece) &&
                       same_but_for_actors(lw_stack_or_void(import->draft, was),
                                           lw_stack_or_void(target, cell)));
        if (!stays) {
            return false;
        }
    }
    return true;
}

bool lw_import_has(const lw_import *import, lw_cell cell, const lw_piece *piece) {
    const lw_piece *pieces[LW_MAX_LAYERS + 1];
    for (int i = settled_stack(import, cell, pieces); i-- > 0;) {
        if (lw_same_piece(pieces[i], piece)) {
            return true;
        }
    }
    return false;
}

const lw_piece *lw_import_lacks(const lw_import *import, const lw_draft *target, lw_cell cell) {
    lw_stack wanted = lw_stack_or_void(target, cell);
    for (int i = wanted.count; i-- > 0;) {
        if (!lw_import_has(import, cell, wanted.pieces[i])) {
            return wanted.pieces[i];
        }
    }
    return NULL;
}

lw_status lw_import_put(lw_import *import, lw_cell cell, lw_stamp stamp) {
    for (int i = 0; i < stamp.count; i++) {
        LW_TRY(set(import, cell, stamp.pieces[i], 0));
    }
    return LW_OK;
}
