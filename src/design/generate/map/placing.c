#include "design/generate/map/placing.h"

#include "design/change.h"

enum {
    MOST_IN_LONG_LOOP = 3,
    MOST_OF_A_KIND = 8,
    CELLS_FOR_ANOTHER = 12,
    MOST_THAT_MOVE = 3,
    PLACES_TRIED = 12
};

static bool stands_alone(const lw_placer *p, const lw_kind *kind) {
    return !kind || lw_is_wall(p->materials, kind) || lw_counts_as_hero(p->materials, kind) ||
           lw_is_exit(p->materials, kind);
}

bool lw_has_room(const lw_placer *p, lw_cell cell, const lw_kind *kind) {
    if (lw_is_off_map(p->materials, p->draft, cell) ||
        !p->attempt->room.has[lw_cell_number(cell)]) {
        return false;
    }
    lw_stack stack = lw_pieces_at(p->materials, p->draft, cell);
    return !stack.count ||
           (stack.count == 1 && !stands_alone(p, kind) && !stands_alone(p, stack.pieces[0]->kind) &&
            stack.pieces[0]->layer != lw_registry_layer_of(p->recipe->registry, kind));
}

const lw_piece *lw_pick_piece(const lw_placer *p, const lw_kind *kind, lw_cell *cell) {
    const lw_cell_list *room = &p->attempt->room.cells;
    const lw_piece *chosen = NULL;
    for (int i = 0, total = 0; i < room->count; i++) {
        lw_stack stack = lw_pieces_at(p->materials, p->draft, room->items[i]);
        for (int layer = 0; layer < stack.count; layer++) {
            const lw_piece *piece = stack.pieces[layer];
            if ((kind && piece->kind != kind) || lw_is_decoration(piece->kind)) {
                continue;
            }
            bool is_idle = p->old && !p->old->trace.touched[lw_cell_number(room->items[i])];
            int weight = lw_is_wall(p->materials, piece->kind) ? 1 : is_idle ? 6 : 2;
            total += weight;
            if (lw_random_below(p->random, total) < weight) {
                chosen = piece;
                *cell = room->items[i];
            }
        }
    }
    return chosen;
}

/* Most pieces matter only on the solution's trail, and those that are their own companion only in
 * line with another. */
static lw_cell promising_cell(const lw_placer *p, const lw_kind *kind) {
    lw_cell anywhere = lw_any_cell(p, &p->attempt->room.cells);
    lw_cell cell;
    if (kind && lw_companion_of(p->recipe->registry, kind) == kind && lw_chance(p, 60) &&
        lw_pick_piece(p, kind, &cell)) {
        return lw_chance(p, 50) ? lw_cell_at(cell.x, anywhere.y) : lw_cell_at(anywhere.x, cell.y);
    }
    const lw_cell_list *trail = p->old ? &p->old->trace.trail : NULL;
    if (!trail || !trail->count || lw_chance(p, 20)) {
        return anywhere;
    }
    bool is_solid = lw_is_wall(p->materials, kind);
    bool ends_runs = kind && (kind == p->attempt->prize || lw_is_exit(p->materials, kind));
    if (!is_solid && lw_chance(p, ends_runs && !p->old->trace.won ? 60 : 15)) {
        return trail->items[trail->count - 1];
    }
    /* A piece that changes behind the hero matters only where the hero would come back. */
    if (!is_solid && !ends_runs && p->old->trace.returns.count && lw_chance(p, 40)) {
        return lw_any_cell(p, &p->old->trace.returns);
    }
    if (ends_runs && !lw_makes_loops(p->recipe) && lw_chance(p, 70)) {
        return anywhere;
    }
    cell = lw_any_cell(p, trail);
    return lw_chance(p, is_solid ? 40 : 20) ? lw_neighbour(cell, lw_random_below(p->random, 4))
                                            : cell;
}

lw_cell lw_cell_for(const lw_placer *p, const lw_kind *kind) {
    bool stacks = p->old && lw_chance(p, 15);
    for (int tries = 0; tries < 2 * PLACES_TRIED; tries++) {
        lw_cell cell = promising_cell(p, kind);
        /* In some games everything stands on something. */
        if (lw_has_room(p, cell, stacks || tries >= PLACES_TRIED ? kind : NULL)) {
            return cell;
        }
    }
    return LW_NOWHERE;
}

/* Each piece that moves multiplies the states that a search may have to visit. In a long loop, more
 * pieces are also more than anyone can foresee. An idea may need one to act on another. */
int lw_most_of(const lw_placer *p, const lw_kind *kind) {
    const lw_wanted *wanted = lw_recipe_wanted(p->recipe, kind);
    bool is_long = lw_has_long_loops(p->recipe);
    if (wanted && wanted->moves && is_long) {
        return 1 + (p->recipe->idea_count > 0);
    }
    if (wanted && wanted->moves) {
        bool is_stowed = lw_stows(p->attempt) && kind->role == LW_OBJECT;
        return MOST_THAT_MOVE - (!lw_makes_loops(p->recipe) && !is_stowed);
    }
    if (lw_is_wall(p->materials, kind)) {
        return LW_MAX_CELLS;
    }
    if (kind == p->attempt->prize) {
        return LW_MIN(2 + p->attempt->horizon / 6, MOST_OF_A_KIND);
    }
    if (lw_is_exit(p->materials, kind) || kind == lw_paint_for_rooms(p->recipe)) {
        return 1;
    }
    int by_size = p->attempt->room.cells.count / CELLS_FOR_ANOTHER;
    return is_long ? LW_MAX(MOST_IN_LONG_LOOP, by_size / 3) : LW_MAX(MOST_OF_A_KIND, by_size);
}

lw_status lw_put_new(const lw_placer *p, lw_cell cell, const lw_kind *kind, const char *link) {
    char text[LW_PIECE_TEXT];
    if (cell.x < 0) {
        return LW_NO;
    }
    lw_invent_piece(p->recipe, p->random, kind, link, text);
    return lw_draft_put_piece(p->draft, cell, text, p->error);
}

lw_status lw_move_piece(const lw_placer *p, const lw_piece *piece, lw_cell from, lw_cell to) {
    lw_change move = {.type = LW_CHANGE_MOVE, .from = from, .to = to, .text = piece->text};
    return to.x < 0 ? LW_NO : lw_change_apply(p->draft, &move, p->error);
}

static lw_status add_companion(const lw_placer *p, const lw_kind *kind, const char *link) {
    const lw_kind *companion = lw_companion_of(p->recipe->registry, kind);
    if (!companion || !lw_is_piece_kind(companion)) {
        return LW_OK;
    }
    bool is_linked = lw_kind_option_of_type(companion, LW_OPTION_CHANNEL) >= 0;
    int present = lw_count_pieces(p->draft, companion, is_linked ? link : NULL);
    bool adds_another = kind->flags & LW_TARGET ? present < lw_count_pieces(p->draft, kind, NULL)
                                                : p->old && lw_chance(p, 30);
    bool adds =
        present == (companion == kind) || (adds_another && present < lw_most_of(p, companion));
    return adds ? lw_put_new(p, lw_cell_for(p, companion), companion, link) : LW_OK;
}

lw_status lw_add_set_at(const lw_placer *p, const lw_kind *kind, lw_cell cell) {
    int present = lw_count_pieces(p->draft, kind, NULL);
    if (present >= lw_most_of(p, kind)) {
        return p->old ? LW_NO : LW_OK;
    }
    char link[2] = {present && lw_chance(p, 40) ? 'b' : 'a', 0};
    bool is_paired = lw_kind_option_of_type(kind, LW_OPTION_PAIR) >= 0;
    if (is_paired) {
        for (link[0] = '1'; link[0] < '9' && lw_count_pieces(p->draft, kind, link);) {
            link[0]++;
        }
    }
    LW_TRY(lw_put_new(p, cell, kind, link));
    LW_TRY(is_paired ? lw_put_new(p, lw_cell_for(p, kind), kind, link) : LW_OK);
    return add_companion(p, kind, link);
}

lw_status lw_add_set(const lw_placer *p, const lw_kind *kind) {
    return lw_add_set_at(p, kind, lw_cell_for(p, kind));
}
