#include "rules/crates/board.h"

#include "rules/world_data.h"

#include <string.h>

#define UNREACHED UINT16_MAX

/* The part of the map that the hero's room lies in. */
typedef struct room {
    lw_cell cells[LW_BOARD_CELLS];
    int count, left, top, width, height;
} room;

static bool is_plain_puzzle(const lw_layout *layout) {
    const unsigned crate_flags = LW_PUSHED_BY_HERO | LW_INTERCHANGEABLE;
    bool is_plain = true;
    for (int i = 0; i < layout->info->goal_count; i++) {
        is_plain &= (layout->info->goals[i]->flags & LW_TARGET) != 0;
    }
    for (int i = 0; i < lw_player_of(layout); i++) {
        const lw_kind *kind = layout->actors[i].part.kind;
        is_plain &=
            kind->role == LW_OBJECT && kind->push && (kind->flags & crate_flags) == crate_flags;
    }
    for (size_t i = 1; is_plain && i < layout->tile_count; i++) {
        const lw_kind *kind = layout->tiles[i].part.kind;
        is_plain = !kind->blocks && !kind->enter && !kind->leave;
    }
    return is_plain;
}

static bool is_open(const lw_layout *layout, lw_cell cell) {
    const lw_part *tile = lw_tile_part(layout, cell);
    return tile && !(tile->kind->flags & LW_SOLID);
}

static bool is_target(const lw_layout *layout, lw_cell cell) {
    const lw_part *tile = lw_tile_part(layout, cell);
    return tile && tile->kind->flags & LW_TARGET;
}

static bool find_room(room *found, const lw_layout *layout, lw_cell hero) {
    enum { REACH = 62, SIDE = 2 * REACH + 1 };
    bool seen[SIDE][SIDE] = {{false}};
    int right = found->left = hero.x;
    int bottom = found->top = hero.y;
    found->cells[0] = hero;
    found->count = 1;
    seen[REACH][REACH] = true;
    for (int i = 0; i < found->count; i++) {
        lw_cell cell = found->cells[i];
        found->left = LW_MIN(found->left, cell.x);
        found->top = LW_MIN(found->top, cell.y);
        right = LW_MAX(right, cell.x);
        bottom = LW_MAX(bottom, cell.y);
        found->width = right - found->left + 1;
        found->height = bottom - found->top + 1;
        if (LW_MAX(found->width, found->height) > REACH || found->count + 4 > LW_BOARD_CELLS) {
            return false;
        }
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            lw_cell next = lw_neighbour(cell, direction);
            bool *is_seen = &seen[next.y - hero.y + REACH][next.x - hero.x + REACH];
            if (!*is_seen && is_open(layout, next)) {
                *is_seen = true;
                found->cells[found->count++] = next;
            }
        }
    }
    return is_open(layout, hero) && (found->width + 1) * found->height <= LW_BOARD_CELLS;
}

/* -1 outside the room's bounds. */
static int cell_in(const lw_crate_board *board, int x, int y) {
    return x >= 0 && x < board->stride - 1 && y >= 0 && y < board->height ? y * board->stride + x
                                                                          : -1;
}

static int cell_for(const lw_crate_board *board, lw_cell in_map) {
    return cell_in(board, in_map.x - board->left, in_map.y - board->top);
}

static lw_cell place_of(const lw_crate_board *board, const uint32_t *state, int actor) {
    return lw_unpack_cell(lw_place_of(board->layout, state, actor));
}

static void add_if_symmetry(lw_crate_board *board, unsigned turn) {
    uint16_t *image = board->images[board->symmetry_count];
    LW_EACH_CELL(cell, &board->floor, board->words) {
        int x = (int)cell % board->stride;
        int y = (int)cell / board->stride;
        x = turn & 1 ? board->stride - 2 - x : x;
        y = turn & 2 ? board->height - 1 - y : y;
        int to = turn & 4 ? cell_in(board, y, x) : cell_in(board, x, y);
        if (!lw_is_floor(board, to) ||
            lw_has_cell(&board->targets, cell) != lw_has_cell(&board->targets, (uint64_t)to)) {
            return;
        }
        image[cell] = (uint16_t)to;
    }
    board->symmetry_count++;
}

static void count_pushes(lw_crate_board *board, int end) {
    uint16_t *pushes = memset(board->pushes[end], 0xff, sizeof board->pushes[end]);
    uint16_t queue[LW_BOARD_CELLS];
    int count = 0;
    for (int symmetry = 0; symmetry < board->symmetry_count; symmetry++) {
        LW_EACH_CELL(cell, end == LW_TO_TARGETS ? &board->targets : &board->start, board->words) {
            uint16_t image = board->images[symmetry][cell];
            if (pushes[image]) {
                pushes[image] = 0;
                queue[count++] = image;
            }
        }
    }
    for (int i = 0; i < count; i++) {
        for (int direction = LW_UP; direction <= LW_LEFT; direction++) {
            int step = board->steps[direction];
            int to = queue[i] + step;
            int hero = end == LW_TO_TARGETS ? to + step : queue[i] - step;
            if (lw_is_floor(board, to) && lw_is_floor(board, hero) && pushes[to] == UNREACHED) {
                pushes[to] = (uint16_t)(pushes[queue[i]] + 1);
                queue[count++] = (uint16_t)to;
            }
        }
    }
}

uint32_t lw_crate_board_locate(const lw_crate_board *board, const uint32_t *state,
                               lw_bitboard *crates) {
    for (int actor = 0; actor < lw_player_of(board->layout); actor++) {
        int cell = cell_for(board, place_of(board, state, actor));
        if (lw_is_floor(board, cell)) {
            lw_toggle_cell(crates, (uint64_t)cell, board->words);
        }
    }
    return (uint32_t)cell_for(board, place_of(board, state, lw_player_of(board->layout)));
}

/* A crate that is shut away on a target is left out. */
static bool count_crates(lw_crate_board *board, const uint32_t *state) {
    for (int actor = 0; actor < lw_player_of(board->layout); actor++) {
        lw_cell at = place_of(board, state, actor);
        if (lw_is_floor(board, cell_for(board, at))) {
            board->crate_count++;
        } else if (!is_target(board->layout, at)) {
            return false;
        }
    }
    return board->crate_count <= LW_MIN(board->target_count, LW_MOST_CRATES);
}

bool lw_crate_board_read(lw_crate_board *board, const lw_layout *layout, const uint32_t *state,
                         bool seeks_symmetry) {
    room in;
    lw_cell hero = lw_unpack_cell(lw_place_of(layout, state, lw_player_of(layout)));
    if (!is_plain_puzzle(layout) || !find_room(&in, layout, hero)) {
        return false;
    }
    board->layout = layout;
    board->left = in.left;
    board->top = in.top;
    board->height = in.height;
    int stride = board->stride = in.width + 1;
    board->words = (stride * in.height - 1 + 63) / 64;
    memcpy(board->steps, (int[]){-stride, 1, stride, -1}, sizeof board->steps);
    for (int i = 0; i < in.count; i++) {
        uint64_t cell = (uint64_t)cell_for(board, in.cells[i]);
        lw_toggle_cell(&board->floor, cell, board->words);
        if (is_target(layout, in.cells[i])) {
            lw_toggle_cell(&board->targets, cell, board->words);
            board->target_count++;
        }
    }
    board->hero = (uint16_t)lw_crate_board_locate(board, state, &board->start);
    if (!count_crates(board, state)) {
        return false;
    }
    for (unsigned turn = 0; turn < (seeks_symmetry ? LW_MOST_SYMMETRIES : 1); turn++) {
        add_if_symmetry(board, turn);
    }
    count_pushes(board, LW_TO_TARGETS);
    count_pushes(board, LW_FROM_START);
    LW_EACH_CELL(cell, &board->floor, board->words) {
        if (board->pushes[LW_TO_TARGETS][cell] != UNREACHED &&
            board->pushes[LW_FROM_START][cell] != UNREACHED) {
            lw_toggle_cell(&board->live, cell, board->words);
            board->numbers[cell] = (uint16_t)board->live_count++;
        }
    }
    board->floor_count = board->live_count;
    LW_EACH_CELL(cell, &board->floor, board->words) {
        if (!lw_has_cell(&board->live, cell)) {
            board->numbers[cell] = (uint16_t)board->floor_count++;
        }
    }
    uint64_t stranded = 0;
    for (int i = 0; i < board->words; i++) {
        stranded |= board->start.words[i] & ~board->live.words[i];
    }
    return !stranded;
}
