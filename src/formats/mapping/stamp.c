#include "formats/mapping/stamp.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const lw_piece lw_void_piece = {.text = "void"};

lw_stamp lw_stamp_of(const lw_piece *piece) {
    return (lw_stamp){{piece}, 1};
}

void lw_stamp_add(lw_stamp *stamp, const lw_piece *piece) {
    int at = stamp->count++;
    for (; at > 0 && stamp->pieces[at - 1]->layer > piece->layer; at--) {
        stamp->pieces[at] = stamp->pieces[at - 1];
    }
    stamp->pieces[at] = piece;
}

lw_status lw_stamp_parse(lw_draft *draft, const char *text, lw_stamp *stamp, lw_error *error) {
    const lw_piece *piece = &lw_void_piece;
    if (!lw_span_is(lw_span_trim(lw_span_of(text)), piece->text)) {
        LW_TRY(lw_draft_piece(draft, text, &piece, error));
    }
    lw_stamp_add(stamp, piece);
    return LW_OK;
}

const lw_piece *lw_stamp_top(lw_stamp stamp) {
    return stamp.count ? stamp.pieces[stamp.count - 1] : NULL;
}

const lw_piece *lw_stamp_on(lw_stamp stamp, int layer) {
    while (stamp.count && lw_stamp_top(stamp)->layer != layer) {
        stamp.count--;
    }
    return lw_stamp_top(stamp);
}

const lw_piece *lw_stamp_find(lw_stamp stamp, const lw_kind *kind) {
    while (stamp.count && lw_stamp_top(stamp)->kind != kind) {
        stamp.count--;
    }
    return lw_stamp_top(stamp);
}

bool lw_kind_is_hero(const lw_kind *kind) {
    return kind && kind->category == LW_ACTOR && kind->role == LW_PLAYER;
}

bool lw_same_piece(const lw_piece *a, const lw_piece *b) {
    return a == b || (a && b && a->kind == b->kind && strcmp(a->text, b->text) == 0);
}

bool lw_same_stamp(lw_stamp a, lw_stamp b) {
    bool same = a.count == b.count;
    for (int i = 0; same && i < a.count; i++) {
        same = lw_same_piece(a.pieces[i], b.pieces[i]);
    }
    return same;
}

bool lw_piece_is(const lw_piece *piece, lw_category category) {
    return piece && (piece->kind ? piece->kind->category : LW_TILE) == category;
}

const lw_kind *lw_piece_kind(const lw_registry *registry, lw_span name) {
    char word[64];
    snprintf(word, sizeof word, "%.*s", LW_SHOWN(name));
    const lw_kind *kind = lw_registry_find(registry, word);
    return kind && kind->category != LW_COMMAND && kind->category != LW_GOAL ? kind : NULL;
}

lw_stack lw_stack_or_void(const lw_draft *draft, lw_cell cell) {
    static const lw_piece *const only_void[] = {&lw_void_piece};
    lw_stack stack = lw_draft_stack(draft, cell);
    return stack.count ? stack : (lw_stack){only_void, 1};
}

const lw_piece *lw_piece_or_void(const lw_draft *draft, lw_cell cell, int layer) {
    lw_stack stack = lw_stack_or_void(draft, cell);
    for (int i = 0; i < stack.count; i++) {
        if (stack.pieces[i]->layer == layer) {
            return stack.pieces[i];
        }
    }
    return NULL;
}

lw_turn lw_turn_of(unsigned flips, int quarters) {
    /* Any flips are the same as mirroring, for an odd number, and then turning so far. */
    static const int turns[LW_FLIP_COMBINATIONS] = {0, 3, 2, 3, 0, 1, 2, 1};
    return (lw_turn){(turns[flips] + quarters) % 4, (flips ^ flips >> 1 ^ flips >> 2) & 1};
}

lw_turn lw_turn_undone(lw_turn turn) {
    return turn.mirror ? turn : (lw_turn){(4 - turn.quarters) % 4, false};
}

/* An actor that faces no way is often flipped only to look right, so its loop is left alone. */
static bool turns_with_picture(const lw_kind *kind) {
    bool turns = kind->category != LW_ACTOR;
    for (int i = 0; i < LW_MAX_OPTIONS && kind->options[i].name; i++) {
        turns |= kind->options[i].type == LW_OPTION_DIRECTION;
    }
    return turns;
}

lw_status lw_stamp_turn(lw_draft *draft, lw_turn turn, lw_stamp *stamp, lw_error *error) {
    for (int i = 0; (turn.quarters || turn.mirror) && i < stamp->count; i++) {
        const lw_piece **piece = &stamp->pieces[i];
        if ((*piece)->kind && turns_with_picture((*piece)->kind)) {
            char *text =
                lw_piece_transform(lw_draft_registry(draft), *piece, turn.quarters, turn.mirror);
            lw_status status =
                text ? lw_draft_piece(draft, text, piece, error) : lw_fail_memory(error);
            free(text);
            LW_TRY(status);
        }
    }
    return LW_OK;
}
