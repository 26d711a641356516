/* The outer walls, brought in around a run so that no part of a map is an empty hall. */
#include "design/generate/candidate.h"

#include <stdlib.h>
#include <string.h>

typedef bool cell_set[LW_MAX_CELLS];

static bool is_within(const lw_draft *draft, lw_cell cell) {
    return lw_area_has((lw_area){0, 0, lw_draft_width(draft), lw_draft_height(draft)}, cell);
}

/* Whether any cell of the square around this one is in the set or, for false, is not. */
static bool is_near(const lw_draft *draft, const cell_set set, lw_cell cell, int reach, bool in) {
    for (int y = cell.y - reach; y <= cell.y + reach; y++) {
        for (int x = cell.x - reach; x <= cell.x + reach; x++) {
            lw_cell other = lw_cell_at(x, y);
            if ((is_within(draft, other) && set[lw_cell_number(other)]) == in) {
                return true;
            }
        }
    }
    return false;
}

/* The cells of the run and of the pieces. */
static void find_used(const lw_recipe *recipe, const lw_candidate *old, cell_set used) {
    for (int i = 0; i < lw_map_area(old->draft); i++) {
        lw_cell cell = lw_nth_cell(old->draft, i);
        const lw_piece *piece = lw_top_piece(recipe, old->draft, cell);
        used[lw_cell_number(cell)] |= old->trace.touched[lw_cell_number(cell)] ||
                                      (piece && !lw_is_wall(&recipe->materials, piece->kind));
    }
}

/* The floor that is near those or in one of two rooms, and not only through a wall. */
static void find_floor(const lw_recipe *recipe, const lw_candidate *old, const cell_set used,
                       int margin, cell_set floor) {
    const lw_area *rooms = recipe->options.two_rooms ? old->trace.rooms : NULL;
    memcpy(floor, used, sizeof(cell_set));
    lw_flood_floor(recipe, old->draft, rooms ? LW_MAX_CELLS : 2 * margin, floor);
    for (int i = 0; i < lw_map_area(old->draft); i++) {
        lw_cell cell = lw_nth_cell(old->draft, i);
        floor[lw_cell_number(cell)] &=
            is_near(old->draft, used, cell, margin, true) ||
            (rooms && (lw_area_has(rooms[0], cell) || lw_area_has(rooms[1], cell)));
    }
}

/* Walls up the floor that cannot be reached from any of them. */
static lw_status fill_pockets(lw_attempt *attempt, cell_set used, lw_draft *draft) {
    const lw_recipe *recipe = attempt->recipe;
    lw_flood_floor(recipe, draft, LW_MAX_CELLS, used);
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        if (!used[lw_cell_number(cell)] && !lw_is_off_map(&recipe->materials, draft, cell)) {
            LW_TRY(lw_close_cell(recipe, draft, cell, true, attempt->error));
        }
    }
    return LW_OK;
}

static lw_area bounds_of(const lw_draft *draft, const cell_set set) {
    lw_area bounds = {0};
    for (int i = 0; i < lw_map_area(draft); i++) {
        if (set[lw_cell_number(lw_nth_cell(draft, i))]) {
            lw_area_add(&bounds, lw_nth_cell(draft, i));
        }
    }
    return bounds;
}

/* A map of a stated size has alcoves out to any side that its run stops short of. */
static lw_status reach_sides(lw_attempt *attempt, cell_set floor, lw_draft *draft) {
    const lw_kind *ground = attempt->recipe->materials.ground;
    lw_area inside = {1, 1, lw_draft_width(draft) - 1, lw_draft_height(draft) - 1};
    lw_area bounds = bounds_of(draft, floor);
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        lw_cell nearest = lw_cell_at(LW_MIN(LW_MAX(cell.x, bounds.left), bounds.right - 1),
                                     LW_MIN(LW_MAX(cell.y, bounds.top), bounds.bottom - 1));
        if (lw_area_has(inside, cell) && (nearest.x == cell.x) != (nearest.y == cell.y) &&
            floor[lw_cell_number(nearest)]) {
            floor[lw_cell_number(cell)] = true;
            if (!attempt->room.has[lw_cell_number(cell)]) {
                LW_TRY(
                    lw_draft_put_stack(draft, cell, ground ? ground->name : NULL, attempt->error));
            }
        }
    }
    return LW_OK;
}

static bool same_cells(const lw_draft *a, const lw_draft *b) {
    bool same = lw_draft_width(a) == lw_draft_width(b) && lw_draft_height(a) == lw_draft_height(b);
    for (int i = 0; same && i < lw_map_area(a); i++) {
        same =
            strcmp(lw_draft_glyph(a, lw_nth_cell(a, i)), lw_draft_glyph(b, lw_nth_cell(b, i))) == 0;
    }
    return same;
}

lw_status lw_fit_outline(lw_attempt *attempt, const lw_candidate *old, int margin,
                         lw_draft *fitted) {
    const lw_recipe *recipe = attempt->recipe;
    const lw_draft *draft = old->draft;
    if (recipe->options.sketch || !recipe->materials.wall) {
        return LW_NO;
    }
    cell_set used = {0};
    cell_set floor;
    cell_set built = {0}; /* that floor, and the cells around it */
    LW_TRY(lw_mark_shortcuts(attempt, old, used));
    find_used(recipe, old, used);
    find_floor(recipe, old, used, margin, floor);
    LW_TRY(bounds_of(draft, floor).right ? LW_OK : LW_NO);
    LW_TRY(recipe->keeps_size ? reach_sides(attempt, floor, fitted) : LW_OK);
    for (int i = 0; i < lw_map_area(draft); i++) {
        built[lw_cell_number(lw_nth_cell(draft, i))] =
            is_near(draft, floor, lw_nth_cell(draft, i), 1, true);
    }
    lw_area kept = bounds_of(draft, built);
    lw_room room = {0};
    for (int i = 0; i < lw_map_area(draft); i++) {
        lw_cell cell = lw_nth_cell(draft, i);
        int at = lw_cell_number(cell);
        /* What is too thin to have anything behind it would be an inner wall, and is left be. */
        if (!floor[at] && (is_near(draft, built, cell, 1, false) ||
                           lw_is_off_map(&recipe->materials, draft, cell))) {
            LW_TRY(lw_close_cell(recipe, fitted, cell, built[at], attempt->error));
        } else if (lw_area_has(kept, cell) &&
                   (attempt->room.has[at] || !is_near(draft, built, cell, 1, false))) {
            lw_room_add(&room, lw_cell_at(cell.x - kept.left, cell.y - kept.top));
        }
    }
    LW_TRY(room.cells.count ? LW_OK : LW_NO);
    LW_TRY(fill_pockets(attempt, used, fitted));
    LW_TRY(lw_draft_resize(fitted, kept.right - kept.left, kept.bottom - kept.top, -kept.left,
                           -kept.top, attempt->error));
    attempt->room = room;
    return same_cells(draft, fitted) ? LW_NO : LW_OK;
}
