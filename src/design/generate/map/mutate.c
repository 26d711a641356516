/* The random changes that the search is made of. */
#include "design/generate/map/placing.h"

#include "design/change.h"

#include <stdlib.h>

enum { MOST_STARTS_COMPARED = 12 };

static const lw_kind *any_wanted_piece(lw_attempt *attempt) {
    const lw_recipe *recipe = attempt->recipe;
    int count = recipe->wanted_count;
    const lw_kind *kind =
        count ? recipe->wanted[lw_random_below(&attempt->random, count)].kind : NULL;
    return kind && lw_is_piece_kind(kind) ? kind : NULL;
}

static const lw_kind *inner_wall(const lw_recipe *recipe) {
    return lw_recipe_rules_out(recipe, recipe->materials.wall) ? NULL : recipe->materials.wall;
}

static lw_cell cell_beside(const lw_placer *p, lw_cell cell) {
    return lw_neighbour(cell, lw_random_below(p->random, 4));
}

/* Puts a piece of the kind on the cell: one that is elsewhere, or a new one. */
static lw_status bring(const lw_placer *p, const lw_kind *kind, lw_cell to) {
    lw_cell from;
    const lw_piece *piece = lw_pick_piece(p, kind, &from);
    if (!lw_has_room(p, to, kind)) {
        return LW_NO;
    }
    bool is_full = lw_count_pieces(p->draft, kind, NULL) >= lw_most_of(p, kind);
    return piece && (is_full || lw_chance(p, 65)) ? lw_move_piece(p, piece, from, to)
                                                  : lw_add_set_at(p, kind, to);
}

/* ---- Adding ---- */

/* Walls a room in two, with a doorway for a wanted piece. Single walls would seldom add up to this,
 * because none of them helps until the last. */
static lw_status add_partition(const lw_placer *p) {
    lw_cell doorway = lw_cell_for(p, NULL);
    if (doorway.x < 0) {
        return LW_NO;
    }
    for (int direction = lw_random_below(p->random, 2); direction <= LW_LEFT; direction += 2) {
        for (lw_cell cell = lw_neighbour(doorway, direction); lw_has_room(p, cell, NULL);
             cell = lw_neighbour(cell, direction)) {
            LW_TRY(lw_put_new(p, cell, p->materials->wall, "a"));
        }
    }
    const lw_kind *kind = any_wanted_piece(p->attempt);
    if (kind && lw_works_in_twos(p->recipe, kind)) {
        return lw_put_new(p, doorway, p->materials->wall, "a"); /* they may be the way through */
    }
    return kind ? bring(p, kind, doorway) : LW_OK;
}

/* Shuts a prize in, with wanted tiles for a way in and perhaps another out. */
static lw_status add_nook(const lw_placer *p, const lw_kind *tile) {
    lw_cell cell = lw_any_cell(p, &p->attempt->room.cells);
    if (lw_chance(p, 50) || !lw_pick_piece(p, p->attempt->prize, &cell)) {
        LW_TRY(lw_has_room(p, cell, NULL) ? lw_add_set_at(p, p->attempt->prize, cell) : LW_NO);
    }
    int doorways = 2;
    for (int i = 0, first = lw_random_below(p->random, 4); i < 4; i++) {
        lw_cell beside = lw_neighbour(cell, (first + i) % 4);
        if (lw_has_room(p, beside, NULL)) {
            LW_TRY(doorways-- > 0 ? lw_add_set_at(p, tile, beside)
                                  : lw_put_new(p, beside, p->materials->wall, "a"));
        }
    }
    return LW_OK;
}

static lw_status add_piece(const lw_placer *p) {
    const lw_kind *wall = inner_wall(p->recipe);
    int choice = lw_random_below(p->random, 100);
    if (choice >= 85 && p->attempt->prize) {
        return lw_add_set(p, p->attempt->prize);
    }
    const lw_kind *kind = any_wanted_piece(p->attempt);
    if (kind && kind->category == LW_TILE && wall && p->attempt->prize &&
        !lw_makes_loops(p->recipe) && choice < 15) {
        return add_nook(p, kind);
    }
    if (kind && (choice < 40 || !wall)) {
        LW_TRY(lw_add_set(p, kind));
        /* Rules may keep two kinds in step, as crates and targets, without saying so. */
        const lw_kind *other = any_wanted_piece(p->attempt);
        bool may_match = other && other != kind && !kind->companion &&
                         lw_recipe_wanted(p->recipe, other)->demand == LW_WELCOME;
        return may_match && lw_chance(p, 60) ? lw_add_set(p, other) : LW_OK;
    }
    if (!wall) {
        return LW_NO;
    }
    return choice < (lw_makes_loops(p->recipe) ? 44 : 55) ? add_partition(p) : lw_add_set(p, wall);
}

/* ---- Changing what is there ---- */

static lw_status change_piece(const lw_placer *p) {
    lw_cell cell;
    const lw_piece *piece = lw_pick_piece(p, NULL, &cell);
    if (!piece) {
        return LW_NO;
    }
    int choice =
        lw_counts_as_hero(p->materials, piece->kind) ? 100 : lw_random_below(p->random, 100);
    if (choice < 20) {
        lw_change removal = lw_removal(p->draft, cell, piece);
        return lw_change_apply(p->draft, &removal, p->error);
    }
    if (choice < 45 && piece->kind->options[0].name) {
        return lw_put_new(p, cell, piece->kind, lw_link_of(piece));
    }
    if (lw_chance(p, 30)) {
        lw_cell beside = cell_beside(p, cell);
        return lw_has_room(p, beside, piece->kind) ? lw_move_piece(p, piece, cell, beside) : LW_NO;
    }
    return lw_move_piece(p, piece, cell, lw_cell_for(p, piece->kind));
}

static bool may_spread(const lw_placer *p, lw_stack stack) {
    bool may = true;
    for (int i = 0; i < stack.count; i++) {
        const lw_kind *kind = stack.pieces[i]->kind;
        may &= !lw_counts_as_hero(p->materials, kind) && !lw_works_in_twos(p->recipe, kind) &&
               (p->attempt->from_sample ||
                lw_count_pieces(p->draft, kind, NULL) < lw_most_of(p, kind));
    }
    return may;
}

/* Spreads a whole stack to a neighbour, or swaps two. This grows ponds, and keeps to whatever a
 * game needs under its pieces. */
static lw_status change_stacks(const lw_placer *p) {
    lw_cell from;
    if (!lw_pick_piece(p, NULL, &from)) {
        return LW_NO;
    }
    bool spreads = lw_chance(p, 50) && may_spread(p, lw_pieces_at(p->materials, p->draft, from));
    lw_cell to = spreads || lw_chance(p, 50) ? cell_beside(p, from)
                                             : lw_any_cell(p, &p->attempt->room.cells);
    if (lw_is_off_map(p->materials, p->draft, to) || !p->attempt->room.has[lw_cell_number(to)] ||
        (spreads && !may_spread(p, lw_pieces_at(p->materials, p->draft, to)))) {
        return LW_NO;
    }
    const lw_draft *old = p->old->draft;
    LW_TRY(lw_draft_set_stack(p->draft, to, lw_draft_stack(old, from), p->error));
    return spreads ? LW_OK : lw_draft_set_stack(p->draft, from, lw_draft_stack(old, to), p->error);
}

/* A run that is to cross the map does best from far out. */
static lw_status move_start(const lw_placer *p) {
    lw_cell from;
    const lw_piece *hero = lw_pick_piece(p, p->materials->hero, &from);
    lw_cell to = LW_NOWHERE;
    for (int i = lw_random_below(p->random, MOST_STARTS_COMPARED), most = -1; hero && i >= 0; i--) {
        lw_cell cell = lw_any_cell(p, &p->attempt->room.cells);
        int far = abs(2 * cell.x + 1 - lw_draft_width(p->draft)) +
                  abs(2 * cell.y + 1 - lw_draft_height(p->draft));
        if (far > most && lw_has_room(p, cell, NULL)) {
            most = far;
            to = cell;
        }
    }
    return hero ? lw_move_piece(p, hero, from, to) : LW_NO;
}

/* ---- Steering toward the idea ---- */

static const lw_kind *any_piece_of(const lw_placer *p, const lw_kind_list *list) {
    const lw_kind *kind =
        list->count ? list->any_of[lw_random_below(p->random, list->count)] : NULL;
    return lw_recipe_wanted(p->recipe, kind) && lw_is_piece_kind(kind) ? kind : NULL;
}

/* A cell that a piece of this wanted kind enters or, failing that, stands beside. */
static lw_cell cell_in_the_way_of(const lw_placer *p, const lw_kind *kind) {
    const lw_cell_list *room = &p->attempt->room.cells;
    uint32_t bit = 1U << (lw_recipe_wanted(p->recipe, kind) - p->recipe->wanted);
    lw_cell chosen = LW_NOWHERE;
    for (int i = 0, seen = 0; i < room->count; i++) {
        if (p->old->trace.visitors[lw_cell_number(room->items[i])] & bit &&
            !lw_random_below(p->random, ++seen)) {
            chosen = room->items[i];
        }
    }
    if (chosen.x >= 0) {
        return lw_chance(p, 75) ? chosen : cell_beside(p, chosen);
    }
    return lw_pick_piece(p, kind, &chosen) ? cell_beside(p, chosen) : LW_NOWHERE;
}

/* Brings together the two sides of the happening that the run lacks. */
static lw_status steer(const lw_placer *p, const lw_happening *awaited) {
    const lw_kind *actor = any_piece_of(p, &awaited->actor);
    const lw_kind *other = any_piece_of(p, &awaited->other);
    other = other ? other : any_wanted_piece(p->attempt);
    lw_cell on_trail = lw_any_cell(p, &p->old->trace.trail);
    if (actor && (!other || lw_chance(p, 35))) {
        return bring(p, actor, other && lw_chance(p, 40) ? cell_in_the_way_of(p, other) : on_trail);
    }
    LW_TRY(other ? bring(p, other, actor ? cell_in_the_way_of(p, actor) : on_trail) : LW_NO);
    bool needs_twin = lw_companion_of(p->recipe->registry, other) == other && lw_chance(p, 60);
    return needs_twin ? bring(p, other, lw_cell_for(p, other)) : LW_OK;
}

lw_status lw_mutate(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate) {
    lw_placer p = lw_placer_for(attempt, old, candidate);
    bool has_free_loop = lw_makes_loops(p.recipe) && !p.recipe->kept.count && !old->unwanted_count;
    bool falls_short = has_free_loop && lw_shortfall(attempt, &old->trace);
    if (has_free_loop && lw_chance(&p, falls_short ? 50 : 18)) {
        lw_change_loop(attempt, &candidate->solution);
        return falls_short && lw_chance(&p, 50) ? move_start(&p) : LW_OK;
    }
    if (falls_short && lw_chance(&p, 40)) {
        return move_start(&p);
    }
    if (old->trace.awaited && lw_chance(&p, 30)) {
        return steer(&p, old->trace.awaited);
    }
    if (lw_chance(&p, attempt->from_sample ? 40 : 8)) {
        return change_stacks(&p);
    }
    return lw_chance(&p, 35) ? add_piece(&p) : change_piece(&p);
}

/* ---- Standing in the way of unwanted wins ---- */

const lw_kind *lw_choose_obstacle(lw_attempt *attempt) {
    int choice = lw_random_below(&attempt->random, 100);
    const lw_kind *wanted = any_wanted_piece(attempt);
    if (choice < 30 && wanted) {
        return wanted;
    }
    if (choice < 60 && attempt->prize && lw_makes_loops(attempt->recipe)) {
        return attempt->prize;
    }
    return choice < 85 ? inner_wall(attempt->recipe) : NULL;
}

/* A wall goes where they pass and the run does not, and a prize the other way about. Any other
 * piece may do either job, or trip them where the run passes safely. */
static int wins_told_apart(const lw_placer *p, const lw_kind *kind, lw_cell cell) {
    int crossing = p->old->crossings[lw_cell_number(cell)];
    int missing = p->old->unwanted_count - crossing;
    if (!p->old->trace.touched[lw_cell_number(cell)]) {
        return lw_goal_of(p->recipe->registry, kind) ? 0 : crossing;
    }
    if (lw_is_wall(p->materials, kind)) {
        return 0;
    }
    return lw_goal_of(p->recipe->registry, kind) ? missing : LW_MAX(crossing, missing) / 2 + 1;
}

lw_status lw_add_obstacle(lw_attempt *attempt, const lw_candidate *old, const lw_kind *kind,
                          lw_candidate *candidate) {
    lw_placer p = lw_placer_for(attempt, old, candidate);
    lw_cell chosen = LW_NOWHERE;
    for (int i = 0, total = 0; i < attempt->room.cells.count; i++) {
        lw_cell cell = attempt->room.cells.items[i];
        int wins = wins_told_apart(&p, kind, cell);
        int weight = wins && lw_has_room(&p, cell, NULL) ? wins * wins * wins : 0;
        total += weight;
        chosen = weight && lw_random_below(p.random, total) < weight ? cell : chosen;
    }
    return lw_add_set_at(&p, kind, chosen.x < 0 ? lw_cell_for(&p, kind) : chosen);
}

lw_status lw_wall_in_run(lw_attempt *attempt, const lw_candidate *old, lw_candidate *candidate) {
    lw_placer p = lw_placer_for(attempt, old, candidate);
    const lw_kind *wall = inner_wall(p.recipe);
    for (int i = 0; wall && i < attempt->room.cells.count; i++) {
        lw_cell cell = attempt->room.cells.items[i];
        if (!old->trace.touched[lw_cell_number(cell)] && lw_has_room(&p, cell, NULL)) {
            LW_TRY(lw_put_new(&p, cell, wall, "a"));
        }
    }
    return wall ? LW_OK : LW_NO;
}
