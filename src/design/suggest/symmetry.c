#include "design/suggest/symmetry.h"

#include "base/memory.h"

lw_cell lw_flip_cell(const lw_symmetry *symmetry, int flip, lw_cell cell) {
    if (lw_same_cell(cell, LW_NOWHERE)) {
        return cell;
    }
    return lw_cell_at(flip & 1 ? symmetry->sum.x - cell.x : cell.x,
                      flip & 2 ? symmetry->sum.y - cell.y : cell.y);
}

static bool is_open(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    return !lw_is_off_map(materials, draft, cell) && !lw_has_wall(materials, draft, cell);
}

/* Equal for cells with the same kinds, and 0 for one with none that count. */
static uintptr_t kinds_at(const lw_materials *materials, const lw_draft *draft, lw_cell cell) {
    lw_stack stack = lw_pieces_at(materials, draft, cell);
    uintptr_t kinds = 0;
    for (int i = 0; i < stack.count; i++) {
        const lw_kind *kind = stack.pieces[i]->kind;
        if (!lw_counts_as_hero(materials, kind) && !lw_is_exit(materials, kind) &&
            !lw_is_wall(materials, kind)) {
            kinds = kinds * UINT16_MAX + (uintptr_t)kind;
        }
    }
    return kinds;
}

lw_symmetry lw_find_symmetry(const lw_materials *materials, const lw_draft *draft) {
    lw_cell least = lw_cell_at(LW_MAX_SIDE, LW_MAX_SIDE);
    lw_cell most = LW_NOWHERE;
    for (int y = 0; y < lw_draft_height(draft); y++) {
        for (int x = 0; x < lw_draft_width(draft); x++) {
            if (is_open(materials, draft, lw_cell_at(x, y))) {
                least = lw_cell_at(LW_MIN(least.x, x), LW_MIN(least.y, y));
                most = lw_cell_at(LW_MAX(most.x, x), y);
            }
        }
    }
    lw_symmetry found = {.sum = lw_cell_at(least.x + most.x, least.y + most.y)};
    unsigned walls = (least.x < most.x) << 1 | (least.y < most.y) << 2 | 1 << 3;
    unsigned pieces = walls;
    bool has_walls = false;
    int piece_count = 0;
    for (int y = least.y; walls && y <= most.y; y++) {
        for (int x = least.x; x <= most.x; x++) {
            bool open = is_open(materials, draft, lw_cell_at(x, y));
            uintptr_t kinds = kinds_at(materials, draft, lw_cell_at(x, y));
            has_walls |= !open;
            piece_count += kinds != 0;
            for (int flip = 1; (!open || kinds) && flip <= LW_FLIPS; flip++) {
                lw_cell image = lw_flip_cell(&found, flip, lw_cell_at(x, y));
                walls &= ~((unsigned)(is_open(materials, draft, image) != open) << flip);
                pieces &= ~((unsigned)(kinds_at(materials, draft, image) != kinds) << flip);
            }
        }
    }
    /* A lone piece in a bare room lies on an axis as often by chance. */
    found.of_pieces = piece_count + has_walls > 1 ? pieces & walls : 0;
    found.of_walls = found.of_pieces ? found.of_pieces : has_walls ? walls : 0;
    return found;
}
